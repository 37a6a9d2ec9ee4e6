// The rules of JXA's Objective-C bridge. Where the real one answers a mistake with undefined, a wrong value or a
// crash, this one throws.

const natives = new WeakMap();
export const misuses: string[] = [];

export function misuse(message: string): never {
  misuses.push(message);
  throw new TypeError(message);
}

/** Lets a script read, call or set only the members that are listed. */
export function strict(label, members) {
  return new Proxy(members, {
    get: (target, name) =>
      name in target || typeof name === 'symbol' ? target[name] : misuse(`${label} has no ${name}`),
    set: (target, name, value) =>
      name in target ? Reflect.set(target, name, value) : misuse(`${label} has no ${name}`),
  });
}

/**
 * An Objective-C object. `classes` runs from its own class upwards, and `methods` is keyed by real selectors.
 * As in JXA, a method without arguments runs when it is named, and setting `x` calls `setX:`.
 */
export function object(classes, methods, native = undefined) {
  const all = {
    'isKindOfClass:': (other) => classes.includes(nativeOf(other, 'Class')),
    'isEqual:': (other) => identityOf(other) === identityOf(self),
    'respondsToSelector:': (selector) => selector in all,
    ...methods,
  };
  const selectorFor = (name) =>
    Object.keys(all).find((selector) => selector.replace(/:(.?)/g, (_, next) => next.toUpperCase()) === name) ??
    misuse(`-[${classes[0]} ${name}]: unrecognized selector`);
  // typeof gives "function" for a real bridged object too, so JSON.stringify drops it.
  const self = new Proxy(() => {}, {
    apply: () => misuse(`a ${classes[0]} is not a function; a method without arguments takes no parentheses`),
    get(_, name) {
      if (name === 'isNil') return () => classes[0] === 'nil';
      if (name === 'js') return unwrap(self);
      const selector = selectorFor(String(name));
      const arity = selector.split(':').length - 1;
      if (arity === 0) return all[selector]();
      return (...args) =>
        args.length === arity ? all[selector](...args) : misuse(`${selector} takes ${arity} arguments`);
    },
    set(_, name: string, value) {
      all[selectorFor(`set${name[0].toUpperCase()}${name.slice(1)}`)](value);
      return true;
    },
  });
  natives.set(self, { classes, native });
  return self;
}

export const classObject = (name, methods) => object(['Class'], methods, name);
export const nil = () => object(['nil'], {});
export const isNil = (value) => value === null || natives.get(value)?.classes[0] === 'nil';
/** A C pointer, which scripts can only pass on. */
export const pointer = (type, native) => object([type, 'pointer'], {}, native);
/** NSInteger and NSUInteger reach scripts as strings. */
export const integer64 = String;
/** Equal for objects that isEqual: calls equal; never the wrapper itself, which is new each time. */
export const identityOf = (value) => natives.get(value)?.native;

/** What an argument holds, having checked its class. Methods wrap plain JavaScript values by themselves. */
export function nativeOf(value, className) {
  const found = natives.get(natives.has(value) ? value : wrap(value));
  return found.classes.includes(className)
    ? found.native
    : misuse(`expected a ${className}, got a ${found.classes[0]}`);
}

export function typed(value, type) {
  return typeof value === type ? value : misuse(`expected a ${type}, got a ${typeof value}`);
}

/** Fills an NSError ** argument, for which a script passes $(). */
export function fillError(slot, description) {
  if (!isNil(slot)) misuse('an NSError ** argument must be $()');
  if (slot && description) errors.set(slot, description);
}
const errors = new WeakMap();

function errorSlot() {
  const empty = nil();
  const slot = new Proxy(empty, {
    get: (_, name) =>
      (errors.has(slot) ? object(['NSError'], { localizedDescription: () => wrap(errors.get(slot)) }) : empty)[name],
  });
  natives.set(slot, natives.get(empty));
  return slot;
}

export function data(bytes: Buffer, mutable = false) {
  const methods = {
    length: () => integer64(bytes.length),
    bytes: () => pointer('void *', bytes),
    'base64EncodedStringWithOptions:': () => wrap(bytes.toString('base64')),
    ...(mutable && { mutableBytes: () => pointer('void *', bytes) }),
  };
  return object(['NSData'], methods, bytes);
}

export function wrap(value) {
  if (natives.has(value)) return value;
  if (value === undefined || value === null) return nil();
  if (typeof value === 'string') {
    const encodings = { 4: 'utf8', 2483028224: 'utf16le' };
    const encode = (encoding) => data(Buffer.from(value, encodings[encoding] ?? misuse(`encoding ${encoding}`)));
    return object(['NSString'], { 'dataUsingEncoding:': encode }, value);
  }
  if (typeof value !== 'object') return object(['NSNumber'], {}, value);
  if (Array.isArray(value)) {
    const methods = {
      count: () => integer64(value.length),
      'objectAtIndex:': (index) => (index in value ? wrap(value[index]) : misuse(`index ${index} is beyond bounds`)),
      'containsObject:': (item) => value.some((own) => identityOf(wrap(own)) === identityOf(wrap(item))),
    };
    return object(['NSArray'], methods, value);
  }
  return object(['NSDictionary'], { 'objectForKey:': (key) => wrap(value[nativeOf(key, 'NSString')]) }, value);
}

function unwrap(value, inner = wrap) {
  const { classes, native } = natives.get(value) ?? { classes: ['plain'] };
  if (classes.includes('pointer')) misuse('a CoreFoundation reference needs ObjC.castRefToObject first');
  if (classes[0] === 'nil') return undefined;
  if (classes[0] === 'NSArray') return native.map((item) => inner(item));
  if (classes[0] === 'NSDictionary')
    return Object.fromEntries(Object.entries(native).map(([key, item]) => [key, inner(item)]));
  return ['NSString', 'NSNumber'].includes(classes[0]) ? native : value;
}

const deepUnwrap = (value) => unwrap(value, (item) => deepUnwrap(wrap(item)));

const UMBRELLAS = {
  AppKit: ['Foundation'],
  Cocoa: ['AppKit', 'Foundation'],
  ApplicationServices: ['CoreGraphics'],
  Vision: ['Foundation'],
};

const slots = new WeakSet();
const ARGUMENT_CHECKS = {
  // A bound C function does not wrap JavaScript strings.
  id: (value) => natives.has(value) && !natives.get(value).classes.includes('pointer'),
  'id *': (value) => slots.has(value),
  'unsigned int *': (value) => slots.has(value),
  'void *': (value) => natives.get(value)?.classes.includes('pointer'),
  nullable: isNil,
  bool: (value) => typeof value === 'boolean',
  float: Number.isFinite,
  CGPoint: (value) => Object.keys(value).join() === 'x,y',
};

/**
 * Each framework is { name, classes, functions }, and a function is { returns, takes, call }. `bridged` marks one
 * that works unbound; any other must first be bound with exactly these types.
 */
export function createBridge(frameworks, scene) {
  misuses.length = 0;
  const imported = new Set(['Foundation']);
  const bound = new Set();
  const find = (kind, name) => frameworks.find((each) => imported.has(each.name) && each[kind]?.[name])?.[kind][name];
  const signature = (returns, takes) => JSON.stringify([returns, takes]).replaceAll(' *', '*');

  const $ = new Proxy((...args) => (args.length === 0 ? errorSlot() : wrap(args[0])), {
    get(_, name: string) {
      const [methods, entry] = [find('classes', name), find('functions', name)];
      if (methods) return classObject(name, methods);
      if (!entry) misuse(`$.${name} is undefined; is its framework imported?`);
      if (!entry.bridged && !bound.has(name)) misuse(`$.${name} needs ObjC.bindFunction`);
      return (...args) => {
        if (args.length !== entry.takes.length) misuse(`${name} takes ${entry.takes.length} arguments`);
        for (const [index, type] of entry.takes.entries()) {
          const fits = ARGUMENT_CHECKS[type] ?? Number.isInteger;
          if (!fits(args[index])) misuse(`argument ${index + 1} of ${name} must be ${type}`);
        }
        if (scene.crashing?.includes(name)) process.kill(process.pid, 'SIGKILL');
        return entry.call(...args);
      };
    },
  });
  const ObjC = strict('ObjC', {
    import(name) {
      if (name !== 'Cocoa' && !frameworks.some((each) => each.name === name))
        misuse(`nothing found to import: ${name}`);
      for (const each of [name, ...(UMBRELLAS[name] ?? [])]) imported.add(each);
    },
    bindFunction(name, [returns, takes]) {
      const entry = find('functions', name) ?? misuse(`there is no function ${name} to bind`);
      if (scene.unbindable?.includes(name)) throw new Error(`symbol not found: ${name}`);
      if (signature(returns, takes) !== signature(entry.returns, entry.takes))
        misuse(`${name} is bound with wrong types`);
      bound.add(name);
    },
    castRefToObject: (reference) => wrap(nativeOf(reference, 'pointer')),
    unwrap: (value) => unwrap(value),
    deepUnwrap,
  });
  const Ref = () => {
    const slot = { 0: undefined };
    slots.add(slot);
    return slot;
  };
  return { $, ObjC, Ref };
}
