import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const readRecording = (folder) => JSON.parse(readFileSync(join(folder, 'answers.json'), 'utf8')).answers;

/** What makes two requests the same question. */
const gist = ({ window, windowId, engine, action, path }) =>
  String([window?.id, windowId, engine, action, Boolean(path)]);

/** What the recorded Mac first answered once the self-test's window was up. */
function answerTo(folder, call, request) {
  const fitting = readRecording(folder).filter((each) => each.call === call && gist(each.request) === gist(request));
  const none = { exitCode: 1, stdout: '', stderr: `the recording has no answer to this ${call}` };
  return fitting.find(({ stdout }) => !stdout.includes('"windows":[]')) ?? fitting[0] ?? none;
}

export function replayLine(folder, script, request) {
  const { exitCode, stdout, stderr } = answerTo(folder, script, request);
  return exitCode === 0 ? stdout : JSON.stringify({ thrown: stderr });
}

export function replayStill(folder, request, file) {
  const answer = answerTo(folder, 'screencapture', request);
  if (answer.file) copyFileSync(join(folder, answer.file), file);
  process.stderr.write(answer.stderr);
  process.exitCode = answer.exitCode ?? 1;
}
