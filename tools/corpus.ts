import { parseArgs } from 'node:util';
import type { Point } from '../helpers/base/geometry.ts';
import { openSession } from '../helpers/base/session.ts';
import { backendOf } from '../helpers/desktop/registry.ts';
import { hashOf, outcomeOf } from '../tests/corpus/outcome.ts';
import type { Case, Readings, Recorded } from '../tests/corpus/store.ts';
import {
  formatCase,
  hasView,
  KINDS,
  nameOf,
  readCases,
  readReadings,
  writeCases,
  writeReadings,
  writeView,
} from '../tests/corpus/store.ts';
import { importView, recordViews } from './corpus-views.ts';

const USAGE = `Adds a case to tests/corpus, with what Seer says of it now. Read that against the pictures before you commit it.

  make corpus ARGS='change BEFORE AFTER'
  make corpus ARGS='change|act BEFORE AFTER --step STEP...'   AFTER is a new name for the same app after the steps
  make corpus ARGS='audit VIEW'
  make corpus ARGS='assert VIEW --text TEXT... --text-absent TEXT...'
  make corpus-update                                          takes what Seer says now as right, in every case

A view is the NAME of one in tests/corpus/views, or a new one: NAME=FILE.png, such as a baseline or a run's picture
with its elements beside it, or NAME=COMMAND, which is started with --clean. --at STEP... first takes it to a screen.`;

const session = openSession();
const repeated = { type: 'string', multiple: true } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { at: repeated, step: repeated, text: repeated, 'text-absent': repeated },
});
const [verb, ...sources] = positionals;
const kind = KINDS.find((known) => known === verb);

if (verb === 'update') {
  const cases: Case[] = [];
  for (const one of readCases()) cases.push(await accepted(one));
  writeCases(cases);
} else if (kind && sources.length === (kind === 'audit' || kind === 'assert' ? 1 : 2)) {
  const added = await accepted(await record(kind));
  writeCases([...readCases().filter((one) => nameOf(one) !== nameOf(added)), added]);
} else {
  console.error(USAGE);
  process.exitCode = 2;
}

async function record(kind: Case['kind']): Promise<Case> {
  const named = sources.map((source) => source.split(/=(.*)/s) as [name: string, from?: string]);
  const views = named.map(([name]) => name);
  const taken = new Map<string, Recorded>();
  let pointers: Point[] = [];
  for (const [index, [name, from]] of named.entries()) {
    if (!/^[a-z\d-]+$/.test(name)) throw new Error(`"${name}" is no name for a view; use a-z, digits and hyphens`);
    if (from?.endsWith('.png')) taken.set(name, await importView(from));
    else if (from) {
      const live = await recordViews(session, from, values.at ?? [], values.step ?? [], kind === 'audit');
      for (const [offset, view] of live.views.entries()) taken.set(views[index + offset]!, view);
      pointers = kind === 'act' ? live.pointers : [];
    } else if (!taken.has(name) && !hasView(name)) throw new Error(`there is no view "${name}"; give ${name}=COMMAND`);
  }
  const clash = [...taken.keys()].find((name) => hasView(name));
  if (clash) throw new Error(`there is a view "${clash}" already; choose another name, or delete its files`);
  for (const [name, view] of taken) writeView(name, view);
  const questions = [
    ...(values.text ?? []).map((text) => `text ${JSON.stringify(text)}`),
    ...(values['text-absent'] ?? []).map((text) => `text_absent ${JSON.stringify(text)}`),
  ];
  return { kind, views, pointers, expected: questions };
}

/** The case with what Seer says of it now, which is printed if it is new. */
async function accepted(one: Case): Promise<Case> {
  const known = readReadings(one);
  const used: Readings = new Map();
  const expected = await outcomeOf(one, async (image) => {
    const hash = hashOf(image);
    used.set(hash, known.get(hash) ?? (await backendOf(session).readText(session, image, { languages: [], scale: 1 })));
    return used.get(hash)!;
  });
  writeReadings(one, used);
  const now = { ...one, expected };
  if (verb !== 'update' || formatCase(now) !== formatCase(one)) console.log(formatCase(now));
  return now;
}
