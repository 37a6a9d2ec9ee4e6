import { isDeepStrictEqual } from 'node:util';
import type { ElementsFile, Sidecar } from '../../base/contracts/capture.ts';
import type { Masks } from '../../base/contracts/verify.ts';
import { SeerError } from '../../base/errors.ts';
import { isRecord } from '../../base/input.ts';
import { schemaErrors } from '../../base/validate.ts';
import { masksToStore } from '../../core/compare/masks.ts';
import { openImage } from '../../core/image/decode.ts';
import type { NewBaseline } from '../../operations/evidence/baseline-install.ts';
import { type Bundle, readBundle, tampered } from '../../operations/evidence/bundle-read.ts';
import { stemOfRun } from '../../operations/evidence/run-finder.ts';
import { parseEvidence } from '../../operations/evidence/saved-result.ts';
import { usableMasks } from './masks.ts';
import type { ChosenRun } from './select.ts';

/** A run that has been verified and could become a baseline. It holds no image, as there may be thousands. */
export interface Candidate {
  bundle: Bundle;
  name: string;
  /** False for a Seer 0.9 run whose ID could stand for several names. */
  isNameCertain: boolean;
  masks: Masks;
  warnings: string[];
}

export async function openCandidate(run: ChosenRun): Promise<Candidate> {
  const bundle = await readBundle(run.folder);
  const { manifest } = bundle;
  if (manifest.run_id.normalize() !== run.id.normalize())
    throw tampered(run.folder, `it holds the run ${manifest.run_id}`);
  // Reviewers see the file of this name, whatever the manifest calls the current image.
  if (manifest.files.current!.path !== 'current.png')
    throw tampered(run.folder, 'its current image is not current.png');
  const name = nameOf(run, bundle);
  const isNameCertain = manifest.approval !== undefined || run.name !== undefined || !name.includes('_');

  const { png, elements } = await readContent(bundle);
  const image = await openImage(png, `the current image of ${run.id}`);
  if (image.format !== 'png') throw new SeerError('invalid_image', `the current image of ${run.id} is not a PNG`);
  await image.check();
  const { masks, warnings } = usableMasks(masksOf(bundle), { image, elements }, manifest.images.baseline?.size ?? null);
  return { bundle, name, isNameCertain, masks, warnings };
}

/** The bytes to install, checked against the manifest as they are read. */
export async function readContent(bundle: Bundle): Promise<Omit<NewBaseline, 'masks'>> {
  const companion = async <T>(role: string, schema: string): Promise<T | null> => {
    const bytes = await bundle.read(role);
    const value = bytes && parseEvidence(bytes, `${role} of ${bundle.folder}`);
    if (
      value &&
      (schemaErrors(schema, value).length > 0 || value.image_sha256 !== bundle.manifest.files.current!.sha256)
    )
      throw new SeerError('invalid_evidence', `${role} of ${bundle.folder} does not describe the run's image`);
    return value as T | null;
  };
  return {
    png: (await bundle.read('current'))!,
    sidecar: await companion<Sidecar>('current_capture_metadata', 'sidecar'),
    elements: await companion<ElementsFile>('current_elements', 'elements'),
  };
}

function nameOf(run: ChosenRun, { manifest, folder }: Bundle): string {
  const name = manifest.approval?.name ?? run.name ?? stemOfRun(run.id);
  if (name === undefined) throw new SeerError('invalid_evidence', `${folder} does not say which check it belongs to`);
  if (run.name === undefined || run.name.normalize() === name.normalize()) return name;
  throw new SeerError(
    'name_collision',
    `${run.id} is a run of ${JSON.stringify(name)}, not of ${JSON.stringify(run.name)}`,
    {
      nextAction: 'Use the name as the check spelled it, or pick a run with --run ID alone.',
    },
  );
}

/** Those that the report shows to a reviewer must be those that are stored. */
function masksOf({ manifest, report, folder }: Bundle): Masks {
  const { approval, comparison_options: options } = manifest;
  const masks = {
    ignore_rects: approval?.masks.ignore_rects ?? options.ignore_rects,
    ignore_elements: approval?.masks.ignore_elements ?? [],
  };
  const shown = approval
    ? Array.isArray(report.masks) && report.masks.every(isRecord) && masksToStore(report.masks)
    : { ignore_rects: report.comparison_options?.ignore_rects, ignore_elements: [] };
  if (!isDeepStrictEqual(masks, shown)) throw tampered(folder, 'the manifest and the report differ in their masks');
  return masks;
}
