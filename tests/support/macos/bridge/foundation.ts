import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { readPreferences, setPreference } from '../preferences.ts';
import { standardStreams } from '../serving.ts';
import { classObject, data, identityOf, misuse, misuses, nativeOf, object, typed, wrap } from './runtime.ts';

export const fileUrl = (path) =>
  object(['NSURL'], { lastPathComponent: () => wrap(basename(path)), path: () => wrap(path) }, path);
export const AX_VALUE_TYPE = 77;
const heardOf = ({ frontmost, layout }) => ({ frontmost, layout });
export const rect = ([x, y, width, height]) => ({ origin: { x, y }, size: { width, height } });

export function foundation(machine) {
  const { receive, send } = standardStreams(machine, misuses);
  machine.heard = heardOf(machine.scene);
  const decode = (bytes, encoding) =>
    encoding === 4 ? wrap(nativeOf(bytes, 'NSData').toString()) : misuse(`encoding ${encoding}`);
  return {
    name: 'Foundation',
    classes: {
      NSArray: {},
      NSAttributedString: {},
      NSString: { alloc: () => object(['NSString'], { 'initWithData:encoding:': decode }) },
      NSNumber: { 'numberWithBool:': (value) => wrap(typed(value, 'boolean')) },
      NSData: {
        alloc: () =>
          object(['NSData'], {
            'initWithBase64EncodedString:options:': (text, _options) =>
              data(Buffer.from(nativeOf(text, 'NSString'), 'base64')),
          }),
      },
      NSMutableData: { 'dataWithLength:': (length) => data(Buffer.alloc(length), true) },
      NSURL: { 'fileURLWithPath:': (path) => fileUrl(nativeOf(path, 'NSString')) },
      NSFileHandle: {
        fileHandleWithStandardInput: () => object(['NSFileHandle'], { availableData: () => data(receive()) }),
        fileHandleWithStandardOutput: () =>
          object(['NSFileHandle'], { 'writeData:': (bytes) => send(nativeOf(bytes, 'NSData')) }),
      },
      NSNull: {},
      NSBundle: {
        'bundleWithPath:'(path) {
          const list = `${nativeOf(path, 'NSString')}/Contents/Info.plist`;
          if (existsSync(list))
            return object(['NSBundle'], { bundleIdentifier: () => wrap(readFileSync(list, 'utf8').split('=')[1]) });
          const app = machine.scene.installed?.find(({ name }) => list.startsWith(`/System/Applications/${name}.app/`));
          return app ? object(['NSBundle'], { bundleIdentifier: () => wrap(app.bundleId) }) : wrap(null);
        },
      },
      NSUserDefaults: {
        // Whatever HOME says, these are the user's own.
        standardUserDefaults: () =>
          object(['NSUserDefaults'], {
            'integerForKey:': (key) => readPreferences(machine.folder, 'osascript')[key] ?? '0',
            'setInteger:forKey:': (value, key) => setPreference(machine.folder, 'osascript', key, value),
          }),
        alloc: () =>
          object(['NSUserDefaults'], {
            'initWithSuiteName:': (suite) =>
              object(['NSUserDefaults'], {
                'stringForKey:': (key) =>
                  `${suite} ${key}` === 'com.apple.HIToolbox AppleCurrentKeyboardLayoutInputSourceID'
                    ? wrap(`com.apple.keylayout.${machine.scene.layout ?? 'US'}`)
                    : misuse(`${suite} has no ${key}`),
              }),
          }),
      },
      NSDate: { 'dateWithTimeIntervalSinceNow:': (seconds) => object(['NSDate'], {}, typed(seconds, 'number')) },
      NSRunLoop: {
        currentRunLoop: () =>
          object(['NSRunLoop'], {
            // What AppKit and the input sources have cached is brought up to date only here.
            'runUntilDate:'(date) {
              if (nativeOf(date, 'NSDate') > 0) machine.heard = structuredClone(heardOf(machine.scene));
            },
          }),
      },
      NSValue: {
        'valueWithBytes:objCType:'(source, type) {
          const bytes = nativeOf(source, 'void *');
          const pointValue = () =>
            type === '{CGPoint=dd}'
              ? { x: bytes.readDoubleLE(0), y: bytes.readDoubleLE(8) }
              : misuse(`${type} is no point`);
          return object(['NSValue'], { pointValue });
        },
      },
      NSMutableSet: {
        set() {
          const members = new Set();
          return object(['NSMutableSet'], {
            'addObject:': (item) => void members.add(identityOf(item)),
            'removeObject:': (item) => void members.delete(identityOf(item)),
            'containsObject:': (item) => members.has(identityOf(item)),
          });
        },
      },
    },
    functions: {
      CFGetTypeID: {
        returns: 'unsigned long',
        takes: ['id'],
        call: (value) => String(value.isKindOfClass(classObject('AXValue', {})) ? AX_VALUE_TYPE : 1),
      },
      NSMakeRect: { bridged: true, takes: ['float', 'float', 'float', 'float'], call: (...parts) => rect(parts) },
    },
  };
}
