import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { findRoots, openApp } from '../../helpers/desktop/atspi/app.ts';
import { Refusal } from '../../helpers/desktop/atspi/bus.ts';
import { chooseFrame, frameCandidates } from '../../helpers/desktop/atspi/frame.ts';
import { walk } from '../../helpers/desktop/atspi/walk.ts';
import { ROOT } from '../support/cli.ts';

export const recordingPath = (name) => join(ROOT, `tests/atspi/recordings/${name}.json.gz`);

/** A bus that passes each question, as a line of text, to `answer`. `ask` puts it to another bus. */
export function busOf(answer) {
  const line = (object, ...rest) => [...object, ...rest].join(' ');
  return {
    call: async (...question) => answer(line(...question), (bus) => bus.call(...question)),
    property: async (...question) => answer(line(...question), (bus) => bus.property(...question)),
  };
}

export async function readTree(bus, target, { mappedFiles = '', ...options }) {
  const { roots } = await findRoots(bus, target.window.pid);
  const candidates = await frameCandidates(
    await openApp(bus, { remembered: (_, ask) => ask() }, roots[0], mappedFiles),
    target,
  );
  const frame = chooseFrame(candidates, target.window, true);
  return frame && walk(frame, target.window.bounds, options);
}

/**
 * Reads a recording's tree; a question that it has no answer to is refused. `edit` may change the recording first,
 * where `pathOf` gives the object that has a name. `asked` lists the questions.
 */
export async function replay(name, { edit = () => {}, ...options } = {}) {
  const recording = JSON.parse(gunzipSync(readFileSync(recordingPath(name))));
  const { target, popups, answers } = recording;
  const pathOf = (wanted) =>
    /^\S+ \S+/.exec(Object.keys(answers).find((key) => (answers[key]?.Name ?? answers[key]) === wanted))[0];
  edit({ ...recording, pathOf });
  const asked = [];
  const bus = busOf((question) => {
    asked.push(question);
    if (!(question in answers)) throw new Refusal(question);
    if (answers[question] instanceof Error) throw answers[question];
    return answers[question];
  });
  return { ...(await readTree(bus, target, { popups, ...options })), asked, popups, target };
}
