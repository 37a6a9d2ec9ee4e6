import type { CaptureArtifacts, ElementsFile, Sidecar } from '../../base/contracts/capture.ts';
import { jsonText, removeEarlier, sha256, writeTogether } from '../../base/files.ts';
import { sizeOf } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { assertSchema } from '../../base/validate.ts';
import { openImage } from '../../core/image/decode.ts';
import { onlyShown, pictured } from '../../core/view/view.ts';
import { COMPANIONS, pixelsSha256 } from '../evidence/companions.ts';
import type { Subject } from '../evidence/subject.ts';
import type { LiveView } from '../observe/watched.ts';

/** A view as it is stored. One of a window alone says nothing of layers. */
export async function subjectOf(view: LiveView, extras: Partial<ElementsFile> = {}): Promise<Subject> {
  const {
    windows: [window],
    picture,
    tree,
  } = view;
  const png = await picture.png();
  const hash = sha256(png);
  const sidecar: Sidecar = {
    schema_version: 1,
    source: 'seer.capture',
    image_sha256: hash,
    capture_started_at: view.startedAt.toISOString(),
    captured_at: view.capturedAt.toISOString(),
    window_id: window.id,
    process: window.process || null,
    size: sizeOf(picture.size),
    dpi: picture.dpi && [picture.dpi.x, picture.dpi.y],
    ...(picture.rim?.length && { rim: picture.rim }),
  };
  const elements: ElementsFile | null = tree && {
    schema_version: 1,
    source: 'seer.elements',
    image_sha256: hash,
    scale: view.scale,
    window_title: window.title,
    complete: tree.issues.length === 0,
    elements: pictured(onlyShown(view)),
    layers: view.isAlone ? undefined : view.layers,
    afterwards: view.afterwards,
    pixels_sha256: pixelsSha256(picture.image),
    ...extras,
  };
  if (elements) assertSchema('elements', elements);
  const image = { ...(await openImage(png, 'the capture')), decode: picture.decode, check: picture.check };
  return { image, sha256: hash, sourcePath: null, capture: { sidecar, reason: null }, elements, stale: [] };
}

/** Replaces the image at `path` and its companions, the image last. */
export async function publishView(
  session: Session,
  view: LiveView,
  path: string,
): Promise<{ artifacts: CaptureArtifacts; capture: Sidecar }> {
  const { image, capture, elements } = await subjectOf(view);
  const artifacts: CaptureArtifacts = { current: path, metadata: path + COMPANIONS.sidecar };
  const files = new Map<string, Uint8Array | string>([[artifacts.metadata, jsonText(capture.sidecar)]]);
  if (elements) {
    artifacts.elements = path + COMPANIONS.elements;
    files.set(artifacts.elements, jsonText(elements));
  }
  writeTogether(files.set(path, image.bytes));
  if (!elements) removeEarlier(path + COMPANIONS.elements, 'companion');
  session.onPicture?.(image);
  return { artifacts, capture: capture.sidecar! };
}
