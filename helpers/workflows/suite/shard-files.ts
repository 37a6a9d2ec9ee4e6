import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Shard, SuiteResult } from '../../base/contracts/suite.ts';
import { nullIfUnreadable, SeerError } from '../../base/errors.ts';
import { isRecord, readJson } from '../../base/input.ts';
import { pathIn } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { schemaErrors } from '../../base/validate.ts';
import { LAST_SUITE_NAME } from '../../operations/evidence/loop.ts';
import { SUITE_LIMITS } from './limits.ts';
import { walkFiles } from './walk.ts';

/** These hold much JSON and no results. */
const SKIPPED_FOLDERS = ['runs', 'baselines', 'node_modules', '.git'];

export interface ShardFile {
  path: string;
  result: SuiteResult;
  shard: Shard;
}

/** The shards in these result files and folders; at least one. */
export async function readShards(session: Session, operands: string[]): Promise<ShardFile[]> {
  const shards: ShardFile[] = [];
  for (const path of operands.map((operand) => pathIn(session, operand))) {
    if (!existsSync(path)) throw new SeerError('shard_missing', `a shard's result is missing: ${path} does not exist`);
    shards.push(...(statSync(path).isDirectory() ? await findShards(path) : [await readShard(path)]));
  }
  if (shards.length > 0) return shards;
  throw new SeerError('shard_missing', `there is no shard's result in ${operands.join(', ')}`, {
    nextAction: `Keep each shard's loop folder, which holds ${LAST_SUITE_NAME} and runs/. CI systems often leave out hidden folders such as .seer.`,
  });
}

export async function holdsShard(path: string): Promise<boolean> {
  const value = await readJson(path, SUITE_LIMITS.resultBytes).catch(nullIfUnreadable);
  return isRecord(value) && value.operation === 'suite' && isRecord(value.shard);
}

async function findShards(folder: string): Promise<ShardFile[]> {
  const files = [...walkFiles(folder, (name) => !SKIPPED_FOLDERS.includes(name))].filter((file) =>
    /\.json$/i.test(file),
  );
  const found = new Map<string, ShardFile>();
  for (const path of files.sort().map((file) => join(folder, file))) {
    if (!(await holdsShard(path))) continue;
    const file = await readShard(path);
    // A job often keeps both its printed result and its loop folder. The copy beside the runs is the better one.
    const content = JSON.stringify(file.result);
    if (!found.has(content) || basename(path) === LAST_SUITE_NAME) found.set(content, file);
  }
  return [...found.values()];
}

async function readShard(path: string): Promise<ShardFile> {
  const value = await readJson(path, SUITE_LIMITS.resultBytes);
  const refuse = (problem: string): SeerError =>
    new SeerError('invalid_input', `${path} ${problem}`, {
      nextAction: `Give what "seer suite --shard I/N" printed, its ${LAST_SUITE_NAME}, or a folder of those.`,
    });
  if (!isRecord(value) || value.operation !== 'suite') throw refuse('is not the result of "seer suite"');
  if (value.schema_version !== 1)
    throw new SeerError('unsupported_schema', `${path} comes from another version of Seer`);
  if (!('checks' in value) && isRecord(value.error))
    throw new SeerError('shard_missing', `the shard of ${path} did not run: ${value.error.message}`);
  // As a pass, since any object with an error would do as the schema's other alternative.
  const [problem] = schemaErrors('suite', { ...value, status: 'pass' });
  if (problem) throw refuse(`is damaged: ${problem.instancePath || 'it'} ${problem.message}`);
  const result = value as SuiteResult;
  if (!result.shard) throw refuse('is the result of a whole suite, not of a shard');
  return { path, result, shard: result.shard };
}
