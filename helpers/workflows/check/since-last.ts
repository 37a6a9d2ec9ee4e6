import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { SinceLast } from '../../base/contracts/verify.ts';
import { SeerError, systemCode } from '../../base/errors.ts';
import { changeOf } from '../../core/explain/sentences.ts';
import { decide } from '../../core/view/decide.ts';
import type { View } from '../../core/view/view.ts';
import { readManifest } from '../../operations/evidence/bundle-read.ts';
import { runStem } from '../../operations/evidence/names.ts';
import { stemOfRun } from '../../operations/evidence/run-finder.ts';
import { loadSubject, viewOf } from '../../operations/evidence/subject.ts';
import { masksOf } from '../../operations/verify/verdict.ts';
import type { Check } from './plan.ts';

function previousRun(loop: string, name: string): string | null {
  const runs = join(loop, 'runs');
  const own = (existsSync(runs) ? readdirSync(runs) : []).filter((id) => stemOfRun(id) === runStem(name));
  const dated = own.map((id) => ({ id, atMs: statSync(join(runs, id), { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
  const [latest] = dated.sort((a, b) => b.atMs - a.atMs);
  return latest ? join(runs, latest.id) : null;
}

/** What this edit changed. It never alters the verdict, so a run that cannot be read gives nothing. */
export async function sinceLast(request: Check, current: View): Promise<SinceLast | undefined> {
  const {
    store: { loop },
    name,
    settings,
  } = request;
  try {
    const folder = previousRun(loop, name);
    if (!folder || (await readManifest(folder)).manifest.approval?.name.normalize() !== name.normalize())
      return undefined;
    const decision = await decide(viewOf(await loadSubject(join(folder, 'current.png'))), current, {
      settings,
      masks: masksOf(request),
      carets: 'known',
      skipDiff: true,
    });
    if (decision.error && decision.changes.length === 0) return undefined;
    return {
      run_id: basename(folder),
      changes: (decision.causes ?? []).map((found, index) => changeOf(found, index, 'event')),
    };
  } catch (error) {
    if (error instanceof SeerError || systemCode(error)) return undefined;
    throw error;
  }
}
