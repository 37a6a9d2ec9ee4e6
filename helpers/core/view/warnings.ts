import type { Box } from '../../base/geometry.ts';
import { intersect } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { treeOnlyChanges } from '../compare/tree-changes.ts';
import type { AlignedViews } from '../compare/views.ts';
import { hasSameLayers } from '../compare/views.ts';
import type { ChangeMap } from '../image/compare.ts';
import { countChanged } from '../image/compare.ts';
import type { View } from './view.ts';

export function viewWarnings(before: View, after: View): string[] {
  const [was, is] = [before.title?.normalize(), after.title?.normalize()];
  const isUnpictured = ({ title }: { title: string }): boolean =>
    !before.layers ||
    (before.others?.includes(title) === true && before.layers.every((layer) => layer.title !== title));
  return [
    was !== undefined &&
      is !== undefined &&
      was !== is &&
      `The window's title changed from ${quoted(was)} to ${quoted(is)}.`,
    after.layers?.slice(1).some(isUnpictured) &&
      'The baseline has no picture of a popup or window that is open now. If that belongs there, approve this run.',
  ].filter((warning) => typeof warning === 'string');
}

export function treeWarnings(
  views: [View, View],
  { before, after }: AlignedViews,
  map: ChangeMap,
  masks: Box[],
): string[] {
  if (!before.elements || !views[1].tree) return [];
  if (!after.elements)
    return ['The window gave no elements, though the baseline has them, so only its pixels were compared.'];
  const isStill = (box: Box): boolean => !masks.some((mask) => intersect(mask, box)) && countChanged(map, box) === 0;
  const areWhole = views.every(({ tree }) => tree!.issues.length === 0) && hasSameLayers(before.layers, after.layers);
  return treeOnlyChanges(before.elements, after.elements, isStill, areWhole);
}
