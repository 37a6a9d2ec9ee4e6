import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from './open.ts';
import { osascript } from './osascript.ts';
import { changeScene, readScene } from './scene.ts';
import { screencapture } from './screencapture.ts';
import { ffmpeg } from './video.ts';

/** Runs a stand-in on the Mac that this folder holds. It returns what the program prints, and throws its error. */
export function runStandIn([folder, realFfmpeg, program, ...args]: string[]): string | undefined {
  const machine = {
    folder,
    realFfmpeg,
    scene: readScene(folder),
    /** Counts the times that it has looked at the scene anew. */
    moment: 0,
    /** The sum of a script's own pauses, which no load on this machine adds to. */
    pausedMs: 0,
    /** For each element, the Accessibility calls of the request that is being served. */
    axCalls: new Map(),
    log: (...call) => appendFileSync(join(folder, 'calls.jsonl'), `${JSON.stringify(call)}\n`),
    refresh() {
      for (const key of Object.keys(machine.scene)) delete machine.scene[key];
      Object.assign(machine.scene, readScene(folder));
      machine.moment++;
    },
    change(edit) {
      edit(machine.scene);
      changeScene(folder, edit);
    },
  };
  machine.log(program, ...args.map((word) => (word.includes('function run(') ? word.split('\n')[0] : word)));
  const printed = { osascript, screencapture, ffmpeg, open }[program](args, machine);
  return program === 'osascript' ? printed : undefined;
}
