const FRAME = ['AXPosition', 'AXSize'];
/** These say whether an element shows and whether it may hold a password, and so which others may be read. */
const FIRST_BATCH = ['AXHidden', 'AXRole', 'AXSubrole', ...FRAME];
const NAMES = ['AXTitle', 'AXDescription', 'AXIdentifier', 'AXDOMIdentifier', 'AXPlaceholderValue'];
const SECOND_BATCH = [...NAMES, 'AXEnabled', 'AXSelected', 'AXFocused', 'AXChildren'];

function gather(request) {
  if (!isTrusted()) return { outcome: 'untrusted' };
  const app = appElement(request.pid, request.timeoutSeconds);
  // Being asked for the app's role is what tells Chrome and Firefox to build their trees.
  scalar(app, 'AXRole');
  const woken = request.wake && turnOn(app, 'AXManualAccessibility');
  const found = findWindows(app, request.window);
  if (found.error) return { outcome: 'failed', error: found.error };
  if (found.value.length !== 1) return { outcome: 'unmatched', candidates: found.value.length };
  const walk = { request, nodes: [], gaps: new Set(), visits: 0, seen: elementSet(), path: elementSet() };
  walk.endMs = Date.now() + 1000 * (request.limits.seconds ?? Infinity);
  prefetch(found.value[0], FRAME);
  const frameBefore = frameOf(found.value[0]);
  // A menu may also hang under its button, where it would be cut to the window.
  const popups = request.popups.map(({ bounds }) => popupAt(app, bounds, request.limits.depth));
  for (const popup of popups) if (popup) walk.seen.add(popup);
  visit(walk, found.value[0], { parent: null, depth: 0, view: request.window.bounds });
  for (const [index, popup] of popups.entries()) {
    if (!popup) continue;
    walk.seen.delete(popup);
    visit(walk, popup, { parent: 0, depth: 1, view: request.popups[index].bounds, layer: index + 1 });
  }
  prefetch(found.value[0], FRAME);
  const frameAfter = frameOf(found.value[0]);
  if (patience.hung) return { outcome: 'failed', error: AX_CANNOT_COMPLETE };
  return { outcome: 'read', woken, nodes: walk.nodes, gaps: [...walk.gaps], frameBefore, frameAfter };
}

/** Pruning happens here because every call is a round trip to the app. */
function visit(walk, element, { parent, depth, view, layer }) {
  const { limits } = walk.request;
  if (walk.path.has(element)) return walk.gaps.add('accessibility_cycle_detected');
  // A table offers each cell twice, under its row and under its column.
  if (walk.seen.has(element)) return;
  if (depth > limits.depth) return walk.gaps.add('depth_limit_reached');
  if (++walk.visits > limits.visits) return walk.gaps.add('node_limit_reached');
  if (Date.now() > walk.endMs) return walk.gaps.add('time_limit_reached');
  walk.seen.add(element);

  prefetch(element, FIRST_BATCH);
  const hidden = scalar(element, 'AXHidden');
  if (hidden.value === true || hidden.value === 1) return;
  const node = { parent, layer, hidden, role: scalar(element, 'AXRole'), frame: frameOf(element) };
  const shown = depth > 0 && node.frame.value ? overlap(node.frame.value, view) : view;
  const inside =
    shown !== null ||
    walk.request.live === 'all' ||
    (walk.request.live === 'keyboard' && node.role.value !== 'AXRow') ||
    (walk.request.live === 'outside' && view === walk.request.window.bounds);
  if (inside && !shown) node.away = true;
  // A row holds its cells, whereas any other container's children may lie outside it.
  if (!inside && node.role.value === 'AXRow') return;
  if (inside && walk.nodes.length >= limits.nodes) return walk.gaps.add('node_limit_reached');
  node.subrole = scalar(element, 'AXSubrole');
  const secure = [node.role.value, node.subrole.value].includes('AXSecureTextField');
  const index = inside ? walk.nodes.push({ ...node, ...describe(walk, element, node, secure) }) - 1 : parent;
  if (secure) return;

  const children = elementList(element, 'AXChildren');
  if (children.error) walk.gaps.add('children_unavailable');
  if (children.value === null) walk.gaps.add('children_invalid');
  // What is scrolled out of sight can still lie within the window, behind a toolbar.
  const inner = { parent: index, layer, depth: depth + 1, view: (node.role.value === 'AXScrollArea' && shown) || view };
  walk.path.add(element);
  for (const child of children.value ?? []) {
    if (patience.hung || walk.gaps.has('node_limit_reached') || walk.gaps.has('time_limit_reached')) break;
    visit(walk, child, inner);
  }
  walk.path.delete(element);
}

function describe(walk, element, { role, subrole }, secure) {
  // An element that will not say what it is could be a password field.
  const mayBeSecret = secure || !role.value || Boolean(subrole.error);
  prefetch(element, mayBeSecret ? SECOND_BATCH : [...SECOND_BATCH, 'AXValue']);
  const value = mayBeSecret ? {} : scalar(element, 'AXValue');
  const { valueCharacters } = walk.request.limits;
  if (value.value?.length > valueCharacters) {
    value.value = value.value.slice(0, valueCharacters);
    walk.gaps.add('value_truncated');
  }
  const title = scalar(element, 'AXTitle');
  return {
    title,
    description: String(title.value ?? '').trim() ? {} : scalar(element, 'AXDescription'),
    value,
    identifier: scalar(element, 'AXIdentifier').value || scalar(element, 'AXDOMIdentifier').value,
    placeholder:
      value.value === '' && /^AX(TextField|TextArea|ComboBox)$/.test(role.value)
        ? scalar(element, 'AXPlaceholderValue').value
        : undefined,
    enabled: scalar(element, 'AXEnabled'),
    selected: scalar(element, 'AXSelected'),
    focused: scalar(element, 'AXFocused'),
  };
}

function overlap(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return right > x && bottom > y ? { x, y, width: right - x, height: bottom - y } : null;
}
