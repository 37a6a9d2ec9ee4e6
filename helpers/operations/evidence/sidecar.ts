import { existsSync } from 'node:fs';
import type { Sidecar } from '../../base/contracts/capture.ts';
import { nullIfUnreadable } from '../../base/errors.ts';
import { type Size, sameSize } from '../../base/geometry.ts';
import { isRecord, readJson } from '../../base/input.ts';
import { schemaErrors } from '../../base/validate.ts';
import { COMPANIONS } from './companions.ts';

export type SidecarState = { sidecar: Sidecar; reason: null } | { sidecar: null; reason: string };

/** A bad sidecar never fails a run; the reason says why it was set aside. */
export async function readSidecar(imagePath: string, image: { sha256: string; size: Size }): Promise<SidecarState> {
  const unknown = (reason: string): SidecarState => ({ sidecar: null, reason });
  const path = imagePath + COMPANIONS.sidecar;
  if (!existsSync(path)) return unknown('missing_sidecar');
  const value = await readJson(path).catch(nullIfUnreadable);
  if (!isRecord(value)) return unknown('invalid_sidecar');
  if (value.schema_version !== 1 || value.source !== 'seer.capture') return unknown('unrecognized_sidecar');
  if (value.image_sha256 !== image.sha256) return unknown('image_sha256_mismatch');
  if (!isRecord(value.size) || !sameSize(value.size as unknown as Size, image.size)) return unknown('size_mismatch');
  const sidecar = value as Sidecar;
  const valid = schemaErrors('sidecar', value).length === 0 && !Number.isNaN(Date.parse(sidecar.captured_at));
  return valid ? { sidecar, reason: null } : unknown('invalid_capture_metadata');
}
