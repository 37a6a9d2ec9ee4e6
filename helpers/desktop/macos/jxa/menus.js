// The items of a closed menu can be read, but say what they did when it was last open. So each menu is opened first.
const MAX_MENU_ITEMS = 2000;
const MENU_SECONDS = 1;
const MENU_LAYER = 101;
const ESCAPE = { code: 53, flags: 0 };

function titleOf(item) {
  return String(scalar(item, 'AXTitle').value ?? '').normalize();
}

function isEnabled(item) {
  const enabled = scalar(item, 'AXEnabled').value;
  return enabled !== false && enabled !== 0;
}

function isOpen(menu) {
  return Boolean(menu) && frameOf(menu).value?.width > 0;
}

/** An app may not answer until the menu or the modal dialog that this opens has closed. */
function perform(element, action) {
  const seconds = patience.timeoutMs / 1000;
  setTimeLimit(MENU_SECONDS / 2);
  const error = callC('AXUIElementPerformAction', element, $(action));
  setTimeLimit(seconds);
  return error === 0 || error === AX_CANNOT_COMPLETE;
}

function openMenuOf(item) {
  perform(item, 'AXPress');
  return comesTrue(() => isOpen(childrenOf(item)[0]), MENU_SECONDS);
}

function closeMenuOf(barItem, request) {
  const [menu] = childrenOf(barItem);
  if (!isOpen(menu)) return;
  perform(menu, 'AXCancel');
  const isClosed = () =>
    !windowsOnScreen()?.some(
      (window) => window.kCGWindowOwnerPID === request.pid && window.kCGWindowLayer === MENU_LAYER,
    );
  // Some menus ignore that. Escape closes one level, and must not go to the window instead.
  for (let level = 0; level < 5 && !comesTrue(isClosed, MENU_SECONDS); level++)
    pressKeys({ ...request, before: 0 }, [ESCAPE]);
}

/** A separator has no title. The Apple menu, which holds Shut Down, and Services are the system's. */
function listMenus(request) {
  const app = appElement(request.pid, request.timeoutSeconds);
  const items = [];
  // Where menus do not open, no item is known to be disabled.
  let opens = isFrontmost(app);
  const walk = (menu, above) => {
    for (const item of childrenOf(menu)) {
      const path = [...above, titleOf(item)];
      if (!path.at(-1) || path[0] === 'Apple' || items.length >= MAX_MENU_ITEMS) continue;
      const enabled = !opens || isEnabled(item);
      if (enabled && path.at(-1) !== 'Services' && childrenOf(item).length > 0) {
        opens &&= openMenuOf(item);
        walk(childrenOf(item)[0], path);
        if (above.length === 0) closeMenuOf(item, request);
      } else items.push({ path, enabled });
    }
  };
  walk(attribute(app, 'AXMenuBar').value, []);
  return { outcome: 'done', items };
}

function chooseMenu(request) {
  const bare = (title) => title.replace(/(…|\.\.\.)$/, '').trim();
  let items = childrenOf(attribute(appElement(request.pid, request.timeoutSeconds), 'AXMenuBar').value);
  let barItem;
  const leave = (answer) => {
    closeMenuOf(barItem, request);
    return answer;
  };
  for (const [level, wanted] of request.path.entries()) {
    const titles = items.map(titleOf);
    const exact = titles.indexOf(wanted.normalize());
    const item = items[exact >= 0 ? exact : titles.findIndex((title) => bare(title) === bare(wanted.normalize()))];
    barItem ??= item;
    if (!item) return leave({ outcome: 'missed', level, titles: titles.filter(Boolean) });
    // Pressing a disabled item reports success.
    if (!isEnabled(item)) return leave({ outcome: 'missed', level, titles: null });
    if (level === request.path.length - 1)
      return perform(item, 'AXPress') ? { outcome: 'done' } : leave({ outcome: 'missed', level, titles: null });
    if (childrenOf(item).length > 0 && !openMenuOf(item)) return leave({ outcome: 'shut', title: wanted });
    items = childrenOf(childrenOf(item)[0]);
  }
}
