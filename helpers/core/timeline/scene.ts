import type { Box } from '../../base/geometry.ts';
import { boxOf, grow, intersect, roundOutward, scaleBox, translate, union } from '../../base/geometry.ts';
import type { Image, Rgba } from '../image/image.ts';
import { blend, createImage, crop, strokeBox } from '../image/image.ts';
import type { Pane, Shot } from './film.ts';
import { scaleOf } from './film.ts';

const BACKDROP: Rgba = [58, 61, 70, 255];
/** A capture has no frame or shadow, without which a dialog would melt into its window. */
const DIALOG_EDGE: Rgba = [96, 100, 112, 255];

/** The part of the screen that holds every window of some shots. */
export interface Stage {
  /** In screen points. */
  area: Box;
  scale: number;
}

/** Undefined if none of them has a window. */
export function stageOf(shots: Shot[]): Stage | undefined {
  const panes = shots.flatMap((shot) => shot.panes);
  return panes[0] && { area: panes.map(({ bounds }) => bounds).reduce(union), scale: scaleOf(panes[0]) };
}

/** A box of the screen in the stage's pixels. */
export function onStage({ area, scale }: Stage, box: Box): Box {
  return roundOutward(scaleBox(translate(box, -area.x, -area.y), scale));
}

/** A shot's windows as they lay on the screen, and nothing of any other app. */
export function sceneOf(stage: Stage, { panes }: Shot, pictureOf: (pane: Pane) => Image): Image {
  const scene = createImage(onStage(stage, stage.area), BACKDROP);
  for (const pane of panes) {
    const image = pictureOf(pane);
    const place = { ...onStage(stage, pane.bounds), width: image.width, height: image.height };
    const seen = intersect(place, boxOf(scene));
    if (pane.kind === 'dialog') strokeBox(scene, grow(place, 2), DIALOG_EDGE, 2);
    if (seen) blend(scene, crop(image, translate(seen, -place.x, -place.y)), seen);
  }
  return scene;
}
