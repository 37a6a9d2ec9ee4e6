import { lstatSync } from 'node:fs';
import { visit } from 'jsonc-parser';
import { type Envelope, EXIT_CODES } from '../../base/envelope.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { readHead } from '../../base/file-kinds.ts';
import type { Input } from '../../base/input.ts';
import { decodeText, describeInput, isRecord, parseJson, readBytes } from '../../base/input.ts';
import { LIMITS } from '../../base/limits.ts';

/** A suite's result grows with its checks, so it may pass the limit on other JSON. */
const SUITE_HEAD = /"operation"\s*:\s*"(suite|merge)"/;

/** What a command printed, read back from a file. Only the envelope is checked. */
export type SavedResult = Envelope & Record<string, unknown>;

export async function readSavedResult(input: Input): Promise<SavedResult> {
  const label = describeInput(input);
  const limit = typeof input === 'string' && isSuiteResult(input) ? LIMITS.suiteResultBytes : LIMITS.jsonBytes;
  const value = parseEvidence(await readEvidenceBytes(input, limit), label);
  if ('files' in value && 'paths' in value)
    throw new SeerError('invalid_evidence', `${label} is a bundle's manifest; give the folder that holds it`);
  return checkEnvelope(value, label);
}

export async function readEvidenceBytes(path: Input, maxBytes: number = LIMITS.jsonBytes): Promise<Buffer> {
  if (typeof path === 'string' && !lstatSync(path).isFile())
    throw new SeerError('unsafe_path', `${path} is a symbolic link or not a regular file`);
  return readBytes(path, maxBytes).catch((error) => {
    throw asInvalidEvidence(error);
  });
}

/** One JSON object of format version 1. */
export function parseEvidence(bytes: Buffer, label: string): Record<string, unknown> {
  let value: unknown;
  try {
    const text = decodeText(bytes, label);
    value = parseJson(text, label);
    refuseRepeatedKeys(text, label);
  } catch (error) {
    throw asInvalidEvidence(error);
  }
  if (!isRecord(value)) throw new SeerError('invalid_evidence', `${label} is not a JSON object`);
  if (value.schema_version === 1) return value;
  if (Number.isInteger(value.schema_version))
    throw new SeerError('unsupported_schema', `${label} has schema_version ${value.schema_version}; this Seer reads 1`);
  throw new SeerError('invalid_evidence', `${label} was not written by Seer: it has no whole-number schema_version`);
}

export function checkEnvelope(value: Record<string, unknown>, label: string): SavedResult {
  const { status, operation, error } = value;
  const broken = (problem: string): SeerError =>
    new SeerError('invalid_evidence', `${label} is not a Seer result: ${problem}`);
  if (typeof status !== 'string' || !Object.hasOwn(EXIT_CODES, status))
    throw broken(`"status" must be one of ${Object.keys(EXIT_CODES).join(', ')}`);
  if (operation !== null && typeof operation !== 'string') throw broken('"operation" must be text or null');
  const hasError = isRecord(error) && typeof error.code === 'string' && typeof error.message === 'string';
  if (status === 'error' && !hasError) throw broken('its "error" needs a code and a message');
  if (status !== 'error' && error) throw broken(`it has an "error" though its status is ${status}`);
  return value as SavedResult;
}

/** JSON.parse keeps the last of two equal keys, while a person reading the file sees the first. */
function refuseRepeatedKeys(text: string, label: string): void {
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key) {
      const keys = open.at(-1)!;
      if (keys.has(key)) throw new SeerError('invalid_evidence', `${label} repeats the key ${JSON.stringify(key)}`);
      keys.add(key);
    },
  });
}

function isSuiteResult(path: string): boolean {
  return lstatSync(path).isFile() && SUITE_HEAD.test(readHead(path, 256).toString());
}

function asInvalidEvidence(error: unknown): unknown {
  return hasCode(error, 'invalid_input', 'input_too_large') ? new SeerError('invalid_evidence', error.message) : error;
}
