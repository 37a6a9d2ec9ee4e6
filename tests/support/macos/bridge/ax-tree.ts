const ELECTRON_WAKE_MS = 400;
const [FLOATING_LAYER, MODAL_LAYER, MENU_LAYER] = [3, 8, 101];

/** The app's element, with its windows as AppKit presents them: content first, then the title bar. */
export function buildTree(pid, scene) {
  const app = scene.apps.find((candidate) => candidate.pid === pid);
  const root = { pid, role: 'AXApplication', children: [], allWindows: [], menus: [] };
  const asleep = app?.electron && !(Date.now() - app.wokenAtMs > ELECTRON_WAKE_MS);
  const named = new Map();
  const adopt = (source, parent, origin) => {
    if (source.same) return named.get(source.same);
    const node = { ...source, pid, parent, origin };
    named.set(source.key, node);
    // The titles that lead to a menu of the menu bar, or to an item.
    if (parent.trail) node.trail = parent.isMenu ? [...parent.trail, node.title] : parent.trail;
    if (parent.trail) node.isMenu = !parent.isMenu;
    if (Array.isArray(source.children)) node.children = source.children.map((child) => adopt(child, node, origin));
    return node;
  };
  root.menuBar = adopt({ role: 'AXMenuBar', trail: [], isMenu: true, children: app?.menus ?? [] }, root, [0, 0]);
  const known = (app?.windows ?? []).filter((window) => window.elements !== null);
  const depthOf = ({ sheetOf }) => (sheetOf ? 1 + depthOf(known.find(({ id }) => id === sheetOf) ?? {}) : 0);
  for (const window of known.toSorted((a, b) => depthOf(a) - depthOf(b))) {
    const bounds = [0, 0, ...window.bounds.slice(2)];
    const content = asleep
      ? [{ role: 'AXGroup', title: window.title, bounds, children: [{ role: 'AXGroup', bounds }] }]
      : (window.elements ?? []);
    if (window.layer === MENU_LAYER) {
      root.menus.push(adopt({ role: 'AXMenu', children: content, bounds, window }, root, window.bounds));
      continue;
    }
    const parent = root.allWindows.find((node) => node.window.id === window.sheetOf) ?? root;
    const source =
      parent === root
        ? {
            role: 'AXWindow',
            subrole: window.layer === FLOATING_LAYER ? 'AXFloatingWindow' : 'AXStandardWindow',
            modal: window.layer === MODAL_LAYER,
            title: window.title ?? '',
            children: [...content, ...titleBar(window)],
          }
        : { role: 'AXSheet', children: content };
    const node = adopt({ ...source, bounds, window, ...window.ax }, parent, window.bounds);
    parent.children.push(node);
    root.allWindows.push(node);
  }
  return root;
}

function titleBar({ title }) {
  const button = (subrole, x, children) => ({
    role: 'AXButton',
    subrole,
    enabled: true,
    bounds: [x, 6, 14, 16],
    children,
  });
  return [
    button('AXCloseButton', 7),
    button('AXFullScreenButton', 47, [{ role: 'AXGroup', bounds: [47, 6, 14, 16] }]),
    button('AXMinimizeButton', 27),
    ...(title ? [{ role: 'AXStaticText', value: title, bounds: [70, 6, 100, 16] }] : []),
  ];
}

/** A panel becomes the key window only when it needs to. */
const takesKeys = ({ layer = 0 }) => layer !== FLOATING_LAYER && layer < MENU_LAYER;

export const isOpen = ({ trail }, app) => trail?.every((title, level) => app.openMenus?.[level] === title);

/** Every attribute the model knows: undefined where the element lacks it, null where it has no value. */
export function attributesOf(node, app, scene) {
  // A closed menu has no size, and its items say what they did when it was last open.
  const bounds = node.isMenu ? [0, 0, ...(isOpen(node, app) ? [200, 100] : [0, 0])] : node.bounds;
  const isStale = node.trail && !isOpen(node.parent, app);
  const [x, y, width, height] = bounds ?? [];
  const isApp = node.role === 'AXApplication';
  return {
    AXRole: node.role,
    AXSubrole: node.subrole,
    AXTitle: node.title,
    AXDescription: node.description,
    AXIdentifier: node.identifier,
    AXDOMIdentifier: undefined,
    AXValue: node.value,
    AXPlaceholderValue: node.placeholder,
    AXEnabled: (isStale ? node.enabledWhenLastOpen : undefined) ?? node.enabled,
    AXModal: node.modal,
    AXSelected: node.selected,
    AXFocused: node.focused,
    AXHidden: node.hidden,
    AXChildren: node.children,
    AXParent: node.parent,
    AXPosition: bounds && { type: 1, pair: [node.origin[0] + x, node.origin[1] + y] },
    AXSize: bounds && { type: 2, pair: [width, height] },
    AXWindows: isApp ? node.children : undefined,
    AXMenuBar: isApp ? node.menuBar : undefined,
    AXFrontmost: isApp ? scene.frontmost === app.pid : undefined,
    AXFocusedWindow: isApp
      ? (node.allWindows.find(({ window }) => window.id === app.windows.find(takesKeys)?.id) ?? null)
      : undefined,
  };
}
