import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, tempDir } from '../support/cli.ts';
import { seerInProcess } from '../support/in-process.ts';
import { CONTROLS } from './controls.ts';
import { TOOLKITS } from './toolkits.ts';

// Holds controls to the contract. Each departure is { control, aspect, kind, detail }. Its kind is "wrong" if Seer did or
// said something untrue, and "unable" if it only refused or left something out.

export const MODES = ['plain', 'dark', 'disabled', 'covered', 'modal'];
const REASONS = {
  disabled: /disabled|did not scroll/,
  covered: /cover|nothing of it|did not scroll/,
  modal: /in the way/,
};
/** An app's log is a pipe, which may lag behind its window. */
const LOG_MS = 100;

async function openGallery(desktop, toolkit, mode, controls) {
  const cwd = tempDir();
  const [program, ...args] = await TOOLKITS[toolkit]([mode, ...controls]);
  const { child, done } = desktop.start(program, args, { env: { HOME: tempDir() } });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const run = async (...words) => (await seerInProcess(words, { cwd, env: desktop.env })).json;
  const { window_id } = await eventually(
    async () => {
      if ((child.exitCode ?? child.signalCode) !== null) throw new Error(`the gallery exited: ${(await done).stderr}`);
      return (await run('windows')).windows.find(({ title }) => title === 'Gallery');
    },
    `the ${toolkit} gallery`,
    30_000,
  );
  const seer = (name, ...words) => run(name, '--window-id', window_id, ...words);
  await seer('wait', '--text', mode === 'modal' ? 'Apply the changes?' : 'Ready', '--timeout', 20);
  await seer('wait', '--stable', '--stable-for', 0.3, '--timeout', 3);
  return {
    toolkit,
    seer,
    /** What the app has received since the last call. */
    async received() {
      await sleep(LOG_MS);
      const lines = [...log.matchAll(/<<(\S+) (.*?)>>/g)].map(([, control, value]) => ({ control, value }));
      log = '';
      return lines;
    },
    async close() {
      child.kill('SIGKILL');
      await eventually(async () => (await run('windows')).windows.length === 0, 'the gallery to close');
    },
  };
}

function stepsOf(control) {
  const folder = tempDir();
  for (const name of ['plan a.txt', 'plan b.txt', 'plan b.txt.bak']) writeFileSync(join(folder, name), 'text');
  return CONTROLS[control].steps.map((step) => step.replace('FOLDER', folder));
}

const inWords = (lines) => lines.map(({ control, value }) => `${control} ${value}`).join(', ') || 'nothing';
const reasonOf = (result) => result.summary ?? result.error?.message ?? result.reason;

async function* use({ seer, received, toolkit }, control, outline) {
  const { shows, gets, says, holds, after, leaves } = { ...CONTROLS[control], ...CONTROLS[control][toolkit] };
  if (!new RegExp(shows).test(outline)) yield ['outline', 'unable', `no ${shows} in\n${outline}`];
  if (holds && (await seer('assert', ...holds)).status === 'pass') yield ['assertion', 'wrong', 'it held beforehand'];

  const acted = await seer('act', '--timeout', 8, ...stepsOf(control));
  const lines = await received();
  const isExact = lines.at(-1)?.value === gets && lines.every((line) => line.control === control);
  if (acted.status !== 'pass' || !isExact) {
    const kind = acted.status === 'pass' || lines.some((line) => line.control !== control) ? 'wrong' : 'unable';
    yield ['step', kind, `${reasonOf(acted)} The app received ${inWords(lines)}.`];
    await seer('act', 'key Escape');
    await received();
    return;
  }
  const told = [acted.summary, ...acted.changes.map(({ summary }) => summary), acted.outline].join('\n');
  if (told.startsWith('Nothing changed')) yield ['act', 'wrong', told];
  else if (!new RegExp(says).test(told)) yield ['act', 'unable', told];
  const verdict = holds && (await seer('assert', ...holds));
  if (verdict && verdict.status !== 'pass')
    yield ['assertion', verdict.status === 'fail' ? 'wrong' : 'unable', reasonOf(verdict)];
  const now = after && (await seer('look')).outline;
  if (after && !new RegExp(after).test(now)) yield ['outline', 'unable', `no ${after} in\n${now}`];
  if (leaves) await seer('act', leaves);
}

async function* refuse({ seer, received }, control, mode) {
  const acted = await seer('act', '--timeout', 1, ...stepsOf(control));
  const lines = await received();
  if (acted.status === 'pass' || lines.length > 0)
    yield [mode, 'wrong', `${reasonOf(acted)} The app received ${inWords(lines)}.`];
  else if (!REASONS[mode].test(reasonOf(acted))) yield [mode, 'unable', reasonOf(acted)];
}

/** Tries these controls in one window. `lacks` are those that the toolkit does not have. */
export async function tryControls(desktop, toolkit, mode, asked) {
  const gallery = await openGallery(desktop, toolkit, mode, asked);
  try {
    const lacks = (await gallery.received()).flatMap(({ control, value }) => (control === 'lacks' ? value : []));
    const controls = asked.filter((control) => !lacks.includes(control));
    const departures = [];
    if (mode === 'plain' || mode === 'dark') {
      const audit = await gallery.seer('audit');
      const detail = audit.findings?.map(({ summary }) => summary).join('\n') || reasonOf(audit);
      if (audit.status !== 'pass' || audit.findings.length > 0)
        departures.push({
          control: controls[0],
          aspect: 'audit',
          kind: audit.findings?.length ? 'wrong' : 'unable',
          detail,
        });
    }
    const { outline } = mode === 'plain' ? await gallery.seer('look') : {};
    for (const control of mode === 'dark' ? [] : controls) {
      const found = mode === 'plain' ? use(gallery, control, outline) : refuse(gallery, control, mode);
      for await (const [aspect, kind, detail] of found) departures.push({ control, aspect, kind, detail });
    }
    return { lacks, departures };
  } finally {
    await gallery.close();
  }
}
