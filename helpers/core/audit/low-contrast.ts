import { grow, intersect, sameBox, union } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { bare, captionOf } from '../elements/lookup.ts';
import type { Node } from '../elements/nodes.ts';
import { labelOf, sharesRow } from '../elements/nodes.ts';
import { hasTrait, isControl } from '../elements/roles.ts';
import type { Ink } from '../writing/ink.ts';
import { inkIn, spreadOf } from '../writing/ink.ts';
import type { Evidence, Flaw, Rule, Shown } from './evidence.ts';
import { isInList, lettersOf } from './evidence.ts';

/** Stock themes dim the lesser texts of a list to about 2.8:1, and column headers to 2.2:1. */
const LIMIT = { any: 3, small: 4.5, listed: 2.5, header: 2 };
/** Smoothing can only make ink look paler than it is, so a near miss is let go. */
const DOUBT = 1.04;
/** The capitals of WCAG's large text, 24 px. */
const LARGE_LETTER_POINTS = 17;
const MIN_GROUND_SHARE = 0.35;
/** Between the strongest and the weakest channel of a colour that nobody would call grey. */
const ACCENT_SPREAD = 96;

export const lowContrast: Rule = {
  needsTree: false,
  find: (evidence) =>
    evidence.texts.flatMap((shown): Flaw[] => {
      const { node, item, text, box, rows } = shown;
      const measured =
        !isDisabled(node) && lettersOf(text).length >= 2 && sameBox(box, node.extent)
          ? contrastOf(evidence, shown)
          : null;
      if (!measured) return [];
      const { ratio, ink } = measured;
      const isLarge = rows.some(({ letterHeight }) => letterHeight >= LARGE_LETTER_POINTS * evidence.scale);
      const limit = isHeader(item) ? LIMIT.header : isInList(item) ? LIMIT.listed : LIMIT.any;
      const mayBeStock = limit < LIMIT.any || isOnAccent(ink);
      if (ratio * DOUBT >= (isLarge || mayBeStock ? limit : LIMIT.small)) return [];
      if (labelsDisabled(shown, evidence) || isNamedByLabel(shown, evidence)) return [];
      // Without a tree it may be disabled; text that draws nothing may be hidden on purpose; stock themes dim shortcuts.
      const isSure = evidence.hasTree && evidence.isActive && ratio > 1 && (node === item || labelOf(item) === text);
      const summary = `${quoted(text)} is ${Math.floor(ratio * 10) / 10}:1 (${hexOf(ink.colour)} on ${hexOf(ink.ground)})`;
      return [
        {
          severity: isSure && ratio * DOUBT < limit ? 'error' : 'warning',
          summary,
          element: item,
          box: rows.length > 0 ? rows.map((row) => row.box).reduce(union) : box,
        },
      ];
    }),
};

/** Stock themes draw the selection and the default button on their accent colour, at 3.6:1 or so. */
function isOnAccent({ ground }: Ink): boolean {
  return spreadOf(ground) >= ACCENT_SPREAD;
}

function isDisabled(node: Node): boolean {
  return [node, ...node.ancestors].some(
    ({ enabled, role }) => enabled === false && role !== 'AXWebArea' && role !== 'AXScrollArea',
  );
}

/** WCAG exempts the label of a disabled control along with it. */
function labelsDisabled({ item, text }: Shown, { nodes }: Evidence): boolean {
  if (isControl(item)) return false;
  const own = nodes.filter((node) => node.layer === item.layer && hasTrait(node, 'field', 'labelledElsewhere'));
  const named = own.filter(({ name }) => name && bare(name) === bare(text));
  const labelled = named.length > 0 ? named : own.filter((field) => !field.name && captionOf(field, nodes) === text);
  return labelled.length > 0 && labelled.every(isDisabled);
}

/** A switch draws no words; what was measured in it is its knob. */
function isNamedByLabel({ node, text }: Shown, { nodes }: Evidence): boolean {
  const isItsLabel = (other: Node): boolean =>
    other.role === 'AXStaticText' &&
    other.name === text &&
    sharesRow(other.box, node.box) &&
    !intersect(other.box, node.box);
  return hasTrait(node, 'marked') && nodes.some(isItsLabel);
}

/** WCAG 2's ratio for the text's widest row, or a menu item's first. Null where no plain ground can be told, or the control draws only an icon. */
function contrastOf({ image, scale }: Evidence, { node, text, box, rows }: Shown): { ratio: number; ink: Ink } | null {
  const [row] = rows.toSorted((a, b) => (node.role === 'AXMenuItem' ? a.box.x - b.box.x : b.box.width - a.box.width));
  const isWord =
    row && row.box.width >= Math.min(text.length, 4) * 0.45 * row.letterHeight && (row.letters > 1 || !isControl(node));
  // Text that is too faint to be found as letters is measured in its whole box.
  if (!isWord && (row || node.role !== 'AXStaticText' || Math.min(box.width, box.height) < 8 * scale)) return null;
  const ink = inkIn(image, row ? intersect(grow(row.box, 1), box)! : box);
  const [darker, lighter] = [ink.colour, ink.ground].map(luminance).sort((a, b) => a - b);
  return ink.groundShare < MIN_GROUND_SHARE ? null : { ratio: (lighter! + 0.05) / (darker! + 0.05), ink };
}

/** A table may give its headers as plain buttons, and nothing else of itself. */
function isHeader(item: Node): boolean {
  const buttons = item.parent?.children ?? [];
  return (
    /column header$/.test(item.native_role ?? '') ||
    isHeadRow([item, ...item.ancestors].find(({ role }) => role === 'AXRow')) ||
    (buttons.length > 1 &&
      buttons.every(({ role, box }) => role === 'AXButton' && sharesRow(box, item.box)) &&
      item.box.y - item.parent!.box.y < item.box.height / 2 &&
      item.parent!.box.height > 2 * item.box.height)
  );
}

/** The one row of a table that has no cells. */
function isHeadRow(row: Node | undefined): boolean {
  const hasCells = ({ descendants }: Node): boolean => descendants.some(({ role }) => role === 'AXCell');
  return row?.parent?.children[0] === row && row !== undefined && !hasCells(row) && hasCells(row.parent!);
}

function luminance(channels: number[]): number {
  const [red, green, blue] = channels.map((value) =>
    value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
}

function hexOf(channels: number[]): string {
  return `#${Buffer.from(channels).toString('hex')}`;
}
