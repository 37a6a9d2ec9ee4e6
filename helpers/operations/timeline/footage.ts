import { hasCode } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { grow, intersect, translate } from '../../base/geometry.ts';
import type { Image } from '../../core/image/image.ts';
import { crop } from '../../core/image/image.ts';
import { withCovers } from '../../core/secrets/cover.ts';
import { resembles } from '../../core/secrets/secret.ts';
import type { Pane, Shot } from '../../core/timeline/film.ts';
import { imageOf, scaleOf } from '../../core/timeline/film.ts';
import type { Stage } from '../../core/timeline/scene.ts';
import { sceneOf } from '../../core/timeline/scene.ts';
import type { Read, Writing } from '../../core/timeline/writing.ts';
import { readWriting, WritingFinder } from '../../core/timeline/writing.ts';
import { SURE_READING } from '../../desktop/common/without-secrets.ts';
import { secretsOn } from '../../desktop/processes/secrets.ts';
import type { AppSession, LiveView } from '../observe/watched.ts';
import type { Recorder } from './recorder.ts';

/** An app has drawn the last key of a text by this long after it. */
const ECHO_MS = 300;
const COVER_MARGIN_PX = 3;
const COVERED: Read = { text: '', confidence: 0 };

/** A finished film, and the only way to its words and pictures, so that no secret leaves it. */
export class Footage {
  readonly recorder: Recorder;
  readonly finder: WritingFinder = new WritingFinder();
  /** The views that were observed with their trees. */
  readonly views: LiveView[];
  private readonly session: AppSession;
  private readonly secretSteps: number[];
  private readonly readings: Map<string, Read> = new Map();
  private typed?: Set<string>;
  private vouched?: Set<string>;

  /** `secretSteps` are the numbers of the steps that type a secret. */
  constructor(session: AppSession, recorder: Recorder, views: LiveView[], secretSteps: number[]) {
    this.session = session;
    this.recorder = recorder;
    this.views = views;
    this.secretSteps = secretSteps;
  }

  /** Null if there is no OCR. What may be part of a secret is read as nothing. */
  async read(pieces: Writing[]): Promise<Map<string, Read> | null> {
    const { desktop, signal } = this.session;
    const scale = scaleOf(this.recorder.film.shots.flatMap(({ panes }) => panes)[0]!);
    const fresh = await readWriting(
      pieces.filter(({ key }) => !this.readings.has(key)),
      (page) => desktop.readText(page, { languages: [], scale }, signal),
    ).catch((error) => (hasCode(error, 'dependency_missing', 'ocr_failed') ? null : Promise.reject(error)));
    for (const [key, read] of fresh ?? []) this.readings.set(key, read);
    return fresh && new Map(pieces.map(({ key }) => [key, this.isSecret(key) ? COVERED : this.readings.get(key)!]));
  }

  /** Call it for the shots that are going to be drawn. */
  async prepare(shots: Shot[]): Promise<void> {
    if (secretsOn(this.session).length === 0) return;
    await this.read(shots.flatMap(({ panes }) => panes.flatMap(({ sheet }) => this.finder.in(sheet))));
  }

  draw(stage: Stage, shot: Shot): Image {
    return sceneOf(stage, shot, (pane) => {
      const image = imageOf(pane.sheet);
      if (secretsOn(this.session).length === 0) return image;
      const known = this.coversOn(pane);
      const pieces = this.finder.in(pane.sheet);
      const hidden = pieces.filter(
        ({ key, box }) => this.isSecret(key) || known.some((cover) => intersect(cover, box)),
      );
      return withCovers(
        image,
        hidden.map(({ box }) => ({ box: grow(box, COVER_MARGIN_PX), layer: 0, text: '' })),
      );
    });
  }

  /** The writing of the observed views, which their trees have told of. */
  vouchedFor(): Set<string> {
    const told = this.views.filter(({ tree }) => tree && !tree.advice && !tree.failure);
    const pictures = told.flatMap((view) => view.pictures.map(({ image }) => image));
    const sheets = this.recorder.film.shots.flatMap(({ panes }) => panes.map(({ sheet }) => sheet));
    // A view's own picture may have stripes on it, so the sheets are searched for the writing that it has as it is.
    const pieces = [...new Set(sheets)].flatMap((sheet) => this.finder.in(sheet));
    const isIn = ({ image, box }: Writing): boolean => pictures.some((picture) => holds(picture, image, grow(box, 1)));
    return new Set([...new Map(pieces.map((piece) => [piece.key, piece])).values()].filter(isIn).map(({ key }) => key));
  }

  /** In doubt, it is one: what came while a secret was typed, what reads like one, and what cannot be read. */
  private isSecret(key: string): boolean {
    const secrets = secretsOn(this.session);
    if (secrets.length === 0) return false;
    this.vouched ??= this.vouchedFor();
    if (this.vouched.has(key)) return false;
    this.typed ??= this.typedWithSecrets();
    const { text, confidence } = this.readings.get(key) ?? COVERED;
    return (
      this.typed.has(key) ||
      confidence < SURE_READING ||
      secrets.some((secret) => text.includes(secret.marker) || (secret.text && resembles(text, secret.text)))
    );
  }

  private typedWithSecrets(): Set<string> {
    const { film, inputs } = this.recorder;
    const keysOf = ({ panes }: Shot): string[] =>
      panes.flatMap(({ sheet }) => this.finder.in(sheet).map(({ key }) => key));
    const typings = inputs.filter(({ step, at }) => !at && this.secretSteps.includes(step));
    return new Set(
      typings.flatMap(({ startMs, endMs }) => {
        const before = new Set(keysOf(film.at(startMs)));
        const during = film.shots.filter(({ atMs }) => atMs > startMs && atMs <= endMs + ECHO_MS);
        return during.flatMap(keysOf).filter((key) => !before.has(key));
      }),
    );
  }

  /** Where an observed view has stripes on this window. */
  private coversOn({ id }: Pane): Box[] {
    return this.views.flatMap(({ windows, layers, covers = [] }) => {
      const layer = layers[windows.findIndex((window) => window.id === id)]?.bounds;
      return layer ? covers.map((cover) => translate(cover, -layer.x, -layer.y)) : [];
    });
  }
}

function holds(picture: Image, part: Image, at: Box): boolean {
  return Buffer.compare(crop(picture, { ...at, width: part.width, height: part.height }).data, part.data) === 0;
}
