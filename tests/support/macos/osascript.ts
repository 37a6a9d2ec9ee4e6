import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { accessibility } from './bridge/accessibility.ts';
import { appKit } from './bridge/app-kit.ts';
import { coreGraphics } from './bridge/core-graphics.ts';
import { foundation } from './bridge/foundation.ts';
import { createBridge, misuses } from './bridge/runtime.ts';
import { appleEvents, application } from './bridge/system-events.ts';
import { views } from './bridge/views.ts';
import { vision } from './bridge/vision.ts';
import { block } from './scene.ts';

/** osascript -l JavaScript (-e SOURCE... | FILE) [--] ARG... */
export function osascript(args, machine) {
  const options = { l: [], e: [] };
  while (args[0]?.startsWith('-')) {
    const flag = args.shift();
    if (flag === '--') break;
    if (!options[flag.slice(1)]) throw new Error(`osascript: illegal option -- ${flag[1]}`);
    options[flag.slice(1)].push(args.shift());
  }
  if (options.l[0] !== 'JavaScript') throw new Error('osascript: the stand-in runs only -l JavaScript');
  const source = options.e.length > 0 ? options.e.join('\n') : readFileSync(args.shift(), 'utf8');

  const frameworks = [foundation, appKit, views, coreGraphics, accessibility, vision, appleEvents];
  const globals = createBridge(
    frameworks.map((framework) => framework(machine)),
    machine.scene,
  );
  const context = {
    ...globals,
    Application: (name) => application(name, machine),
    delay(seconds) {
      machine.pausedMs += seconds * 1000;
      block(seconds * 1000);
    },
    console: { log: console.error },
  };
  let result;
  try {
    runInNewContext(source, context);
    result = context.run(args);
  } catch (error) {
    throw new Error(`execution error: Error: ${error.name}: ${error.message} (${error.errorNumber ?? -2700})`);
  }
  // A script's own try/catch must not hide a wrong call.
  if (misuses.length > 0) throw new Error(`execution error: Error: ${misuses[0]} (-2700)`);
  return result === undefined ? undefined : String(result);
}
