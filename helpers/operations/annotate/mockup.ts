import { parse } from 'node:path';
import type { ElementsFile } from '../../base/contracts/capture.ts';
import type { MockupResult } from '../../base/contracts/media.ts';
import type { MockupRequest } from '../../base/contracts/media-requests.ts';
import { toSeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import { jsonText, writeTogether } from '../../base/files.ts';
import { outputPath, pathIn, runStamp, slug } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { assertSchema } from '../../base/validate.ts';
import type { EncodedImage } from '../../core/image/decode.ts';
import { COMPANIONS } from '../evidence/companions.ts';
import { openImageFile } from '../evidence/image-file.ts';
import { pipedFile } from '../evidence/piped-file.ts';
import { annotateImage, outputFormat, readSpecFile } from './annotate-file.ts';
import { namesElements, savedElements } from './elements.ts';

interface Subject {
  image: EncodedImage;
  tree: ElementsFile | null;
  appName: string | undefined;
  /** Absent for a fresh capture. */
  path?: string;
}

const EXTENSIONS = { png: 'png', jpeg: 'jpg', webp: 'webp' } as const;

export async function mockup(session: Session, request: MockupRequest): Promise<MockupResult> {
  checkRequest('mockup', request);
  refuseTogether(request, 'window_id', 'process');
  refuseTogether(request, 'input', 'window_id');
  refuseTogether(request, 'input', 'title');
  const { out, input } = request;
  const format = out === undefined ? 'png' : outputFormat(out);
  const { text, spec } = await readSpecFile(session, request);
  const withElements = namesElements(spec);
  const subject = await (input === undefined
    ? capture(session, request, withElements)
    : open(session, input, request.process, withElements));
  const { bytes, warnings } = await annotateImage(session, subject.image, subject.tree, spec, format);

  // Feeding latest-capture-APP.png back in continues APP's series.
  const stem = parse(subject.path ?? '').name.replace(/^latest-capture-/, '');
  const appSlug = slug(subject.appName ?? stem);
  const runId = runStamp();
  const thisRun = (kind: string, extension: string): string =>
    outputPath(session, 'mockup', `${kind}-${appSlug}-${runId}.${extension}`);
  const latest = (kind: string, extension: string): string =>
    outputPath(session, 'mockup', `latest-${kind}-${appSlug}.${extension}`);
  const json: MockupResult = {
    app_name: subject.appName ?? null,
    app_slug: appSlug,
    run_id: runId,
    capture_path: subject.path ?? thisRun('capture', 'png'),
    spec_path: thisRun('spec', 'json'),
    output_path: pathIn(session, out ?? thisRun('mockup', 'png')),
    warnings,
  };
  assertSchema('mockup', json);
  const latestCapture = latest('capture', EXTENSIONS[subject.image.format]);
  const files = new Map<string, Uint8Array | string>([
    [json.output_path, bytes],
    [json.spec_path, text],
    [thisRun('mockup', 'json'), jsonText(json)],
    [latestCapture, subject.image.bytes],
    [latest('spec', 'json'), text],
    [latest('mockup', EXTENSIONS[format]), bytes],
    [latest('mockup', 'json'), jsonText(json)],
  ]);
  if (!subject.path) files.set(json.capture_path, subject.image.bytes);
  if (subject.tree) {
    for (const path of [latestCapture, json.capture_path].filter((path) => files.has(path)))
      files.set(path + COMPANIONS.elements, jsonText(subject.tree));
  }
  writeTogether(files);
  return json;
}

async function open(
  session: Session,
  operand: string,
  appName: string | undefined,
  withElements: boolean,
): Promise<Subject> {
  const image = await openImageFile((await pipedFile(session, operand, 'image')).path);
  return { image, tree: withElements ? await savedElements(image) : null, appName, path: image.path };
}

async function capture(session: Session, request: MockupRequest, withElements: boolean): Promise<Subject> {
  const target = { windowId: request.window_id, app: request.process, title: request.title };
  const { shoot } = await import('../capture/capture.ts');
  const { subjectOf } = await import('../capture/files.ts');
  const shot = await shoot(session, target, { elements: withElements }).catch((error) => {
    throw toSeerError(error).with({ exitCode: 2 });
  });
  if (shot.tree?.advice) session.warn(shot.tree.advice);
  const { image, elements } = await subjectOf(shot);
  return { image, tree: elements, appName: target.app ?? shot.windows[0].process };
}
