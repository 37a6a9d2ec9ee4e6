// How the scene's controls answer input. A field's selection is a number of characters at its end.
import { COMMAND, SHIFT, textOfKey } from './layouts.ts';
import { windowAt } from './scene.ts';

const [MENU_LAYER, TOOLTIP_LAYER, LINE_POINTS, LETTER_POINTS] = [101, 200, 10, 9];
const CONTROL = 0x40000;

const frontApp = (scene) => scene.apps.find((app) => app.pid === scene.frontmost);
const focusedField = (app) => app?.windows.find(({ layer }) => !layer)?.elements?.find((node) => node.focused);

/** A window that has a sheet takes no input. */
function hitAt(scene, { x, y }) {
  const holds = ([left, top, width, height] = [0, 0, 0, 0], across, down) =>
    across >= left && across < left + width && down >= top && down < top + height;
  const hit = windowAt(scene, { x, y });
  const window = hit?.app.windows.some(({ sheetOf }) => sheetOf === hit.window.id) ? undefined : hit?.window;
  return {
    window,
    node: window?.elements?.find(({ bounds }) => holds(bounds, x - window.bounds[0], y - window.bounds[1])),
  };
}

function openPopup(app, layer, { x, y }, titles) {
  const boxes = titles.map((_, index) => [0, 20 * index, 100, 20]);
  app.windows.unshift({
    id: 9000 + layer,
    layer,
    clickThrough: layer === TOOLTIP_LAYER,
    bounds: [x + 4, y + 4, 100, 20 * titles.length],
    text: titles.map((text, index) => ({ text, bounds: boxes[index] })),
    elements:
      layer === MENU_LAYER
        ? titles.map((title, index) => ({ role: 'AXMenuItem', title, enabled: true, bounds: boxes[index] }))
        : null,
  });
}

function closePopups(app, layer) {
  if (app) app.windows = app.windows.filter((window) => window.layer !== layer);
}

export function hover(scene, point) {
  const app = frontApp(scene);
  closePopups(app, TOOLTIP_LAYER);
  const tooltip = hitAt(scene, point).node?.tooltip;
  if (tooltip) openPopup(app, TOOLTIP_LAYER, point, [tooltip]);
}

export function click(scene, { point, from, clicks, isRight }) {
  scene.clicks.push([point.x, point.y]);
  const app = frontApp(scene);
  const { window, node } = hitAt(scene, from);
  closePopups(app, MENU_LAYER);
  if (node?.role === 'AXCheckBox') node.value = 1 - node.value;
  if (node?.role === 'AXPopUpButton') openPopup(app, MENU_LAYER, point, node.options);
  if (node?.role === 'AXMenuItem')
    for (const owner of app.windows[0].elements.filter(({ options }) => options?.includes(node.title)))
      owner.value = node.title;
  if (node?.role !== 'AXTextField') return;
  for (const other of window.elements) other.focused = other === node;
  node.selection = clicks === 2 ? node.value.length : Math.round(Math.abs(point.x - from.x) / LETTER_POINTS);
  if (isRight) openPopup(app, MENU_LAYER, point, ['Cut', 'Copy']);
}

export function turnWheel(scene, point, lines) {
  const { node } = hitAt(scene, point);
  if (node?.role !== 'AXScrollArea') return;
  const hiddenAbove = node.bounds[1] - Math.min(...node.children.map(({ bounds }) => bounds[1]));
  for (const { bounds } of node.children) bounds[1] += Math.max(0, Math.min(lines * LINE_POINTS, hiddenAbove));
}

export function runAction(app, action) {
  const field = focusedField(app);
  if (action === 'selectAll:' && field) field.selection = field.value.length;
  app.chosen = action;
}

/** An open panel takes a path only in its "Go to" sheet. Return there selects the file, and another opens it. */
function answerPanel(app, text, flags) {
  const [front] = app?.windows ?? [];
  const panel = app?.windows.find(({ ax }) => ax?.identifier === 'open-panel');
  if (panel && front === panel && text === 'g' && flags & COMMAND && flags & SHIFT) {
    const field = {
      role: 'AXTextField',
      value: '/Users/ann/',
      enabled: true,
      focused: true,
      bounds: [10, 30, 300, 22],
    };
    const bounds = [panel.bounds[0] + 50, panel.bounds[1] + 80, 320, 120];
    for (const node of panel.elements) node.focused = false;
    return app.windows.unshift({ id: panel.id + 1, sheetOf: panel.id, bounds, elements: [field] });
  }
  if (!panel || text !== '\n') return false;
  if (front !== panel) panel.selected = app.windows.shift().elements[0].value;
  else if (panel.selected) Object.assign(app, { opened: panel.selected, windows: [] });
  return true;
}

/** A text view takes Tab as text, and lets go of the focus with Control. */
function followTab(app, flags) {
  const stops = app.windows
    .find(({ layer }) => !layer)
    .elements.filter(
      ({ role, enabled, refusesFocus }) => /Text[FA]|Button|CheckBox/.test(role) && enabled !== false && !refusesFocus,
    );
  const at = stops.findIndex(({ focused }) => focused);
  if (stops[at]?.role === 'AXTextArea' && !(flags & CONTROL)) {
    stops[at].value += '\t';
    return;
  }
  const next = stops.at((at + (flags & SHIFT ? -1 : 1)) % stops.length);
  for (const stop of stops) stop.focused = stop === next;
}

export function pressKey(scene, { code, flags, carried }) {
  const pid = scene.frontmost;
  const app = frontApp(scene);
  const text = (!(flags & COMMAND || app?.readsKeyCodes) && carried) || textOfKey(scene.layout, code, flags);
  scene.lastKey = [code, flags];
  if (text === '\x1b') scene.escapes = (scene.escapes ?? 0) + 1;
  if (answerPanel(app, text, flags)) return;
  if (flags & COMMAND)
    return runAction(
      app,
      app.menus?.flatMap(({ children }) => children[0].children).find(({ key }) => key === text)?.action,
    );
  if (text === '\x1b' && app?.openMenus?.length) return app.openMenus.pop();
  if (text === '\x1b') return closePopups(app, MENU_LAYER);
  scene.typed[pid] = (scene.typed[pid] ?? '') + text;
  if (text === '\t' && scene.keyboardNavigation) return followTab(app, flags);
  const field = focusedField(app);
  if (field && (text >= ' ' || text === '\b')) {
    const removed = field.selection || Number(text === '\b');
    field.value = field.value.slice(0, Math.max(0, field.value.length - removed)) + text.replace('\b', '');
    field.selection = 0;
  }
  if (scene.typed[pid].length >= scene.locksAfter) scene.session = 'locked';
  if (scene.stealFocus && [...scene.typed[pid]].length >= scene.stealFocus.after)
    scene.frontmost = scene.stealFocus.pid;
}
