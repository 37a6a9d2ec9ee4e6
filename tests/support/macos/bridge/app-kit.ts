import { textOfKey } from '../layouts.ts';
import { fileUrl } from './foundation.ts';
import { nativeOf, nil, object, typed, wrap } from './runtime.ts';

export function appKit(machine) {
  const { scene } = machine;
  const runningApp = (pid) => {
    const app = scene.apps.find((candidate) => candidate.pid === pid);
    if (!app) return nil();
    const bundle = `/Applications/${app.name.normalize('NFD')}.app`;
    return object(['NSRunningApplication'], {
      processIdentifier: () => app.pid,
      localizedName: () => wrap(app.name),
      bundleIdentifier: () => wrap(app.bundleId),
      bundleURL: () => (app.bundleId ? fileUrl(bundle) : nil()),
      executableURL: () => fileUrl(`${bundle}/Contents/MacOS/${app.executable ?? app.name}`),
      isHidden: () => Boolean(app.hidden),
    });
  };
  // NSScreen keeps the displays that it first saw.
  const { displays } = scene;
  const screen = ({ id, name, scale }) =>
    object(['NSScreen'], {
      deviceDescription: () => wrap({ NSScreenNumber: id }),
      localizedName: () => wrap(name),
      backingScaleFactor: () => scale,
    });
  return {
    name: 'AppKit',
    classes: {
      NSWorkspace: {
        sharedWorkspace: () =>
          object(['NSWorkspace'], {
            frontmostApplication: () => runningApp(machine.heard.frontmost),
            'fullPathForApplication:'(wanted) {
              const app = scene.installed?.find(
                ({ name }) => `${name}.app`.toLowerCase() === nativeOf(wanted, 'NSString').toLowerCase(),
              );
              return wrap(app && `/System/Applications/${app.name}.app`);
            },
            'URLForApplicationWithBundleIdentifier:'(id) {
              const app = scene.installed?.find(({ bundleId }) => bundleId === nativeOf(id, 'NSString'));
              return app ? fileUrl(`/System/Applications/${app.name}.app`) : nil();
            },
          }),
      },
      NSRunningApplication: { 'runningApplicationWithProcessIdentifier:': (pid) => runningApp(typed(pid, 'number')) },
      NSEvent: {
        'eventWithCGEvent:'(event) {
          const { code, flags } = nativeOf(event, 'CGEventRef');
          const characters = () => wrap(scene.muteKeyEvents ? '' : textOfKey(machine.heard.layout, code, flags));
          return object(['NSEvent'], { characters });
        },
      },
      NSScreen: { screens: () => wrap(scene.session === 'none' ? [] : displays.map(screen)) },
    },
  };
}
