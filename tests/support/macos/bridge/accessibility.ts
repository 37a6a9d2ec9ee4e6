import { runAction } from '../controls.ts';
import { block } from '../scene.ts';
import { attributesOf, buildTree, isOpen } from './ax-tree.ts';
import { AX_VALUE_TYPE } from './foundation.ts';
import { misuse, nativeOf, object, wrap } from './runtime.ts';

const ILLEGAL_ARGUMENT = -25201;
const CANNOT_COMPLETE = -25204;
const ATTRIBUTE_UNSUPPORTED = -25205;
const NOT_IMPLEMENTED = -25208;
const NO_VALUE = -25212;
const API_DISABLED = -25211;
const ERROR_TYPE = 5;
const SYSTEM_WIDE = {};

export function accessibility(machine) {
  const { scene } = machine;
  const trees = new Map();
  let timeoutSeconds = 6;
  let calls = 0;
  const element = (node) => object(['AXUIElement'], {}, node);
  const toObject = (value) => {
    if (Array.isArray(value)) return wrap(value.map(toObject));
    if (value?.pair) return object(['AXValue'], {}, value);
    if (value?.attributed) return object(['NSAttributedString'], { string: () => wrap(value.attributed) });
    return value?.pid ? element(value) : wrap(value);
  };
  const changeApp = (pid, edit) => machine.change((now) => edit(now.apps.find((app) => app.pid === pid)));

  /** A function that sends the app a message, and so can fail in all the ways that an app can. */
  const message = (takes, answer) => ({
    returns: 'int',
    takes: ['id', ...takes],
    call(target, ...rest) {
      const node = nativeOf(target, 'AXUIElement');
      const app = scene.apps.find(({ pid }) => pid === node.pid);
      machine.axCalls.set(node, (machine.axCalls.get(node) ?? 0) + 1);
      if (!scene.accessibility) return API_DISABLED;
      if (app && ++calls > app.quitsAfterCalls) {
        machine.change((now) => Object.assign(now, { apps: now.apps.filter(({ pid }) => pid !== app.pid) }));
        return CANNOT_COMPLETE;
      }
      if (app?.frozen) block(timeoutSeconds * 1000);
      return !app || app.frozen ? CANNOT_COMPLETE : (app.axError ?? answer(node, app, ...rest));
    },
  });
  const fill = (slot, value) => {
    slot[0] = value;
    return 0;
  };

  const read = (node, app, name, slot) => {
    const attributes = attributesOf(node, app, scene);
    if (!(name in attributes)) misuse(`${name} is not an attribute that the model knows`);
    if (name === 'AXValue' && node.subrole === 'AXSecureTextField') {
      machine.change((now) => now.passwordReads.push(node.description));
    }
    if (node.errors?.[name]) return node.errors[name];
    if (attributes[name] === undefined) return ATTRIBUTE_UNSUPPORTED;
    return attributes[name] === null ? NO_VALUE : fill(slot, toObject(attributes[name]));
  };

  const functions = {
    AXIsProcessTrusted: { returns: 'bool', takes: [], call: () => scene.accessibility },
    AXUIElementCreateSystemWide: { returns: 'id', takes: [], call: () => element(SYSTEM_WIDE) },
    AXUIElementCreateApplication: {
      returns: 'id',
      takes: ['int'],
      call(pid) {
        if (trees.get(pid)?.moment !== machine.moment)
          trees.set(pid, { moment: machine.moment, root: buildTree(pid, scene) });
        return element(trees.get(pid).root);
      },
    },
    AXUIElementSetMessagingTimeout: {
      returns: 'int',
      takes: ['id', 'float'],
      call(target, seconds) {
        if (nativeOf(target, 'AXUIElement') === SYSTEM_WIDE) timeoutSeconds = seconds;
        return 0;
      },
    },
    AXUIElementCopyAttributeValue: message(['id', 'id *'], (node, app, key, slot) =>
      read(node, app, nativeOf(key, 'NSString'), slot),
    ),
    // With no options, a place that failed holds an AXValue with its error, or a null.
    AXUIElementCopyMultipleAttributeValues: message(
      ['id', 'unsigned int', 'id *'],
      (node, app, keys, options, slot) => {
        if (options !== 0) misuse('only a batch that goes on after an error is modelled');
        if (app.refusesBatches) return NOT_IMPLEMENTED;
        const values = nativeOf(keys, 'NSArray').map((name) => {
          const own = [];
          const error = read(node, app, name, own);
          if (error === NO_VALUE) return object(['NSNull'], {});
          return error ? object(['AXValue'], {}, { type: ERROR_TYPE, error }) : own[0];
        });
        return fill(slot, wrap(values));
      },
    ),
    AXUIElementCopyAttributeNames: message(['id *'], (node, app, slot) => {
      const offered = Object.entries(attributesOf(node, app, scene)).filter(([, value]) => value !== undefined);
      return fill(slot, wrap(offered.map(([name]) => name)));
    }),
    AXUIElementCopyElementAtPosition: message(['float', 'float', 'id *'], (root, _, x, y, slot) => {
      const isHit = ({ origin, bounds: [left, top, width, height] = [] }) =>
        x >= origin[0] + left && x < origin[0] + left + width && y >= origin[1] + top && y < origin[1] + top + height;
      const deepest = (nodes) => {
        const hit = Array.isArray(nodes) && nodes.find(isHit);
        return hit && (deepest(hit.children) || hit);
      };
      const found = deepest([...root.menus, ...root.allWindows]);
      return found ? fill(slot, element(found)) : NO_VALUE;
    }),
    AXUIElementSetAttributeValue: message(['id', 'id'], (node, app, key, value) => {
      const name = nativeOf(key, 'NSString');
      if (name === 'AXSize' && node.window) {
        changeApp(app.pid, (now) =>
          now.windows.find(({ id }) => id === node.window.id).bounds.splice(2, 2, ...nativeOf(value, 'AXValue').pair),
        );
        return 0;
      }
      if (nativeOf(value, 'NSNumber') !== true) return ILLEGAL_ARGUMENT;
      if (name === 'AXMain' && node.window) return 0;
      if (name === 'AXFrontmost' && node.role === 'AXApplication') {
        if (app.ignoresAxFrontmost) return CANNOT_COMPLETE;
        if (!app.refusesFocus) machine.change((now) => Object.assign(now, { frontmost: app.pid }));
        return 0;
      }
      if (name !== 'AXManualAccessibility' || node.role !== 'AXApplication')
        misuse(`${name} cannot be set on ${node.role}`);
      if (!app.electron) return ATTRIBUTE_UNSUPPORTED;
      changeApp(app.pid, (now) => Object.assign(now, { wokenAtMs: now.wokenAtMs ?? Date.now() }));
      return 0;
    }),
    AXUIElementPerformAction: message(['id'], (node, app, action) => {
      if (node.trail) {
        changeApp(app.pid, (now) => useMenu(now, node, nativeOf(action, 'NSString')));
        return 0;
      }
      if (nativeOf(action, 'NSString') !== 'AXRaise' || !node.window)
        misuse('only AXRaise on a window and actions in the menu bar are modelled');
      const raised = (window) => Number(window.id === node.window.id);
      changeApp(app.pid, (now) => now.windows.sort((a, b) => raised(b) - raised(a)));
      return 0;
    }),
    _AXUIElementGetWindow: message(['unsigned int *'], (node, _, slot) =>
      node.window ? fill(slot, node.window.id) : ILLEGAL_ARGUMENT,
    ),
    AXValueCreate: {
      returns: 'id',
      takes: ['int', 'void *'],
      call: (type, bytes) => toObject({ type, pair: [0, 8].map((at) => nativeOf(bytes, 'void *').readDoubleLE(at)) }),
    },
    AXValueGetTypeID: { returns: 'unsigned long', takes: [], call: () => String(AX_VALUE_TYPE) },
    AXValueGetType: { returns: 'int', takes: ['id'], call: (value) => nativeOf(value, 'AXValue').type },
    AXValueGetValue: {
      returns: 'bool',
      takes: ['id', 'int', 'void *'],
      call(source, type, target) {
        const value = nativeOf(source, 'AXValue');
        if (value.type !== type) return false;
        if (scene.emptyStructs) return true;
        if (type === ERROR_TYPE) return Boolean(nativeOf(target, 'void *').writeInt32LE(value.error));
        for (const [index, part] of value.pair.entries()) nativeOf(target, 'void *').writeDoubleLE(part, 8 * index);
        return true;
      },
    },
  };
  return { name: 'ApplicationServices', functions };
}

/** Pressing an item that is disabled reports success too. */
function useMenu(app, node, action) {
  if (action !== (node.isMenu ? 'AXCancel' : 'AXPress')) misuse(`${node.role} has no ${action}`);
  if (node.isMenu) app.openMenus = app.ignoresCancel ? app.openMenus : [];
  else if (node.enabled === false) return;
  else if (node.children) {
    if (!app.keepsMenusShut && isOpen(node.parent, app)) app.openMenus = [...node.trail];
  } else {
    app.openMenus = [];
    runAction(app, node.action);
  }
}
