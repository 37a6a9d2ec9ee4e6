import { block, readScene, windowAt } from '../scene.ts';
import { fileUrl } from './foundation.ts';
import { isNil, misuse, nativeOf, object, typed } from './runtime.ts';

const TITLE_BAR = 28;

/** Enough of AppKit to show a window: running the app adds it to the scene. */
export function views(machine) {
  const window = { title: '', size: null, nodes: [], shown: false };
  let lifetimeSeconds = Infinity;
  const focus = (chosen) => {
    for (const node of window.nodes) node.focused = node === chosen;
  };
  const view = (className, node, frame) => {
    const state = { node, frame };
    const setTitle = (title) => Object.assign(node, { title: nativeOf(title, 'NSString') });
    const methods = {
      'setFrame:': (rect) => Object.assign(state, { frame: rect }),
      'setFont:': (font) => nativeOf(font, 'NSFont'),
      ...(className === 'NSButton' && {
        'setTitle:': setTitle,
        'setToolTip:': (text) => Object.assign(node, { tooltip: nativeOf(text, 'NSString') }),
        'setButtonType:': (type) =>
          type === 3 ? Object.assign(node, { role: 'AXCheckBox', value: 0 }) : misuse(`button type ${type}`),
      }),
      ...(className === 'NSPopUpButton' && {
        'addItemWithTitle:'(title) {
          node.options.push(nativeOf(title, 'NSString'));
          node.value = node.options[0];
        },
      }),
      ...(className === 'NSView' && { 'addSubview:': (child) => node.children.push(nativeOf(child, 'NSView')) }),
      ...(className === 'NSScrollView' && {
        'setDocumentView:': (page) => Object.assign(node, { children: nativeOf(page, 'NSView').node.children }),
      }),
    };
    return object([className, 'NSView'], methods, state);
  };
  const allocView = (className, node) => () =>
    object([className], { 'initWithFrame:': (frame) => view(className, structuredClone(node), frame) });
  const menu = (title) => {
    const node = { title: nativeOf(title, 'NSString'), children: [] };
    let validates = true;
    const methods = {
      'addItem:': (item) => node.children.push(nativeOf(item, 'NSMenuItem')),
      'setAutoenablesItems:'(flag) {
        validates = typed(flag, 'boolean');
      },
      // With no field focused, nothing in the sample answers any action.
      'addItemWithTitle:action:keyEquivalent:': (name, action, key) =>
        node.children.push({
          ...{ title: nativeOf(name, 'NSString'), action, key: nativeOf(key, 'NSString') },
          ...{ enabled: !validates, enabledWhenLastOpen: true },
        }),
    };
    return object(['NSMenu'], methods, node);
  };
  const menuItem = (node = {}) =>
    object(
      ['NSMenuItem'],
      {
        'setTitle:': (title) => Object.assign(node, { title: nativeOf(title, 'NSString') }),
        'setSubmenu:': (submenu) => Object.assign(node, { children: [nativeOf(submenu, 'NSMenu')] }),
      },
      node,
    );
  let menus = [];
  let isConnected = false;

  const over = [];
  const secondWindow = ({ width, height }) => {
    const second = { id: 5_000_000 + process.pid, bounds: [260, 140, width, height + TITLE_BAR], elements: [] };
    const methods = {
      'setTitle:': (title) => Object.assign(second, { title: nativeOf(title, 'NSString') }),
      'setLevel:': (layer) =>
        Object.assign(second, { layer: typed(layer, 'number'), ax: { subrole: 'AXStandardWindow' } }),
      'setIgnoresMouseEvents:': (flag) => Object.assign(second, { clickThrough: typed(flag, 'boolean') }),
      center: () => {},
      'orderFront:': (sender) => isNil(sender) && over.push(second),
    };
    return object(['NSWindow'], methods, second);
  };

  const initWindow = (content, style, backing, defer) => {
    if (style !== 9 || backing !== 2 || typed(defer, 'boolean'))
      misuse('only a titled, resizable, buffered window is modelled');
    if (window.size) return secondWindow(content.size);
    window.size = content.size;
    const place = ({ node, frame: { origin, size } }, left, bottom) => {
      const [x, y] = [left + origin.x, bottom - origin.y - size.height];
      const children = node.children?.map((child) => place(child, x, y + size.height));
      return Object.assign(node, { bounds: [x, y, size.width, size.height], children });
    };
    const addSubview = (child) =>
      window.nodes.push(place(nativeOf(child, 'NSView'), 0, TITLE_BAR + content.size.height));
    return object(['NSWindow'], {
      'setTitle:': (title) => Object.assign(window, { title: nativeOf(title, 'NSString') }),
      contentView: () => object(['NSView'], { 'addSubview:': addSubview }),
      center: () => {},
      'beginSheet:completionHandler:'(sheet, handler) {
        typed(handler, 'function');
        over.push(Object.assign(nativeOf(sheet, 'NSWindow'), { sheetOf: 10_000 + process.pid }));
      },
      'makeKeyAndOrderFront:'(sender) {
        window.shown = isNil(sender);
        focus(window.nodes.find(({ role }) => role === 'AXTextField'));
      },
      'makeFirstResponder:': (child) => focus(isNil(child) ? undefined : nativeOf(child, 'NSView').node),
    });
  };

  const run = () => {
    const { title, size, nodes, shown } = window;
    const text = nodes.flatMap(({ value, title, bounds }) =>
      value || title ? [{ text: value || title, bounds }] : [],
    );
    const windows = [
      ...over,
      {
        id: 10_000 + process.pid,
        launch: process.pid,
        showsFocus: true,
        patches: machine.scene.launchesVary
          ? [[200, 4, 4, 4, [process.pid & 255, (process.pid >> 8) & 255, 0, 255]]]
          : [],
        title,
        bounds: [150, 100, size.width, size.height + TITLE_BAR],
        elements: nodes,
        text,
      },
    ];
    const dyld = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('DYLD_')));
    machine.change((scene) => {
      scene.apps.push({ pid: process.pid, name: 'osascript', real: true, menus, windows: shown ? windows : [] });
      scene.dyld = dyld;
      if (!scene.launchesInactive) scene.frontmost = process.pid;
    });
    block(lifetimeSeconds * 1000);
  };

  const openPanel = () => {
    const ax = { subrole: 'AXDialog', identifier: 'open-panel' };
    const search = { role: 'AXTextField', value: '', enabled: true, focused: true, bounds: [260, 40, 140, 22] };
    const panel = { id: 10_000 + process.pid, bounds: [120, 60, 420, 300], ax, elements: [search] };
    let path;
    return object(['NSOpenPanel'], {
      'setTitle:': (title) => Object.assign(panel, { title: nativeOf(title, 'NSString') }),
      runModal() {
        machine.change((scene) =>
          scene.apps.push({ pid: process.pid, name: 'osascript', real: true, menus, windows: [panel] }),
        );
        for (; path === undefined; block(100))
          path = readScene(machine.folder).apps.find(({ pid }) => pid === process.pid).opened;
        return 1;
      },
      URL: () => fileUrl(path),
    });
  };

  return {
    name: 'AppKit',
    classes: {
      NSApplication: {
        sharedApplication() {
          isConnected = true;
          return object(['NSApplication'], {
            'setMainMenu:'(bar) {
              menus = nativeOf(bar, 'NSMenu').children;
            },
            'setActivationPolicy:': (policy) => typed(policy, 'number') >= 0,
            'activateIgnoringOtherApps:': (flag) => void typed(flag, 'boolean'),
            'performSelector:withObject:afterDelay:'(selector, sender, seconds) {
              if (selector !== 'terminate:' || !isNil(sender)) misuse('only a delayed terminate: is modelled');
              lifetimeSeconds = typed(seconds, 'number');
            },
            run,
          });
        },
      },
      NSWindow: {
        alloc: () => object(['NSWindow'], { 'initWithContentRect:styleMask:backing:defer:': initWindow }),
        // From the bottom left of the main display. It gives 0 until NSApplication has connected to the window server.
        'windowNumberAtPoint:belowWindowWithWindowNumber:'({ x, y }, below) {
          if (below !== 0) misuse('only a hit test from the front is modelled');
          const { scene } = machine;
          const hit = isConnected && !scene.lacksHitTest && windowAt(scene, { x, y: scene.displays[0].bounds[3] - y });
          return String(hit ? hit.window.id : 0);
        },
      },
      NSOpenPanel: { openPanel },
      NSFont: { 'systemFontOfSize:': (size) => object(['NSFont'], {}, typed(size, 'number')) },
      NSButton: { alloc: allocView('NSButton', { role: 'AXButton', enabled: true }) },
      NSView: { alloc: allocView('NSView', { children: [] }) },
      NSScrollView: { alloc: allocView('NSScrollView', { role: 'AXScrollArea' }) },
      NSPopUpButton: {
        alloc: () =>
          object(['NSPopUpButton'], {
            'initWithFrame:pullsDown:': (frame, pullsDown) =>
              typed(pullsDown, 'boolean')
                ? misuse('only a pop-up is modelled')
                : view('NSPopUpButton', { role: 'AXPopUpButton', enabled: true, options: [] }, frame),
          }),
      },
      NSMenu: { alloc: () => object(['NSMenu'], { 'initWithTitle:': menu }) },
      NSMenuItem: { alloc: () => object(['NSMenuItem'], { init: () => menuItem() }) },
      NSTextField: {
        alloc: allocView('NSTextField', { role: 'AXTextField', value: '', enabled: true }),
        'labelWithString:': (text) => view('NSTextField', { role: 'AXStaticText', value: nativeOf(text, 'NSString') }),
      },
    },
  };
}
