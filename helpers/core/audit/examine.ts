import type { AuditReport, Finding } from '../../base/contracts/finding.ts';
import type { RuleName, ViewRule } from '../../base/contracts/rule-names.ts';
import { VIEW_RULES } from '../../base/contracts/rule-names.ts';
import { hasCode } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { boxOf, boxToArray, containsBox, grow, sameBox } from '../../base/geometry.ts';
import { isMisplaced, MISPLACED_IN_WORDS } from '../compare/misplaced.ts';
import type { Placed } from '../elements/placed.ts';
import { hasRole } from '../elements/roles.ts';
import { kinOf } from '../elements/tree.ts';
import type { Line } from '../explain/readings.ts';
import type { Image, Rgba } from '../image/image.ts';
import { createImage, crop, fillBox, paste } from '../image/image.ts';
import type { View } from '../view/view.ts';
import { placedIn } from '../view/view.ts';
import { inkIn } from '../writing/ink.ts';
import { lineElement } from '../writing/lines.ts';
import { couldSpell } from '../writing/shapes.ts';
import { findUnaccounted } from '../writing/unaccounted.ts';
import type { RuleChoice } from './choice.ts';
import { gatherEvidence } from './evidence.ts';
import { applyRules, errorsFirst, RULES } from './rules.ts';
import { showsMissingGlyphs, signOfCut } from './unlisted.ts';

const MIN_CONFIDENCE = 0.7;
/** A weaker reading is too poor to quote, but enough to show a placeholder. */
const MIN_HINT = 0.3;
/** OCR reads boxes as noughts, but never this well. */
const CERTAIN = 0.9;
const PLACEHOLDER = '%s';
/** Stands for characters that are drawn as boxes. */
const UNKNOWN_GLYPHS = '⍰⍰';
/** Room around a part that is read, so that its edge is not taken for a letter. */
const PART_MARGIN_PX = 4;
/** These hide only the text of lists and menus, of which the rules that need a tree say nothing. */
const HARMLESS_GAPS = ['text_not_exposed', 'value_truncated', 'overlay_not_exposed'];

export interface Examination extends Pick<AuditReport, 'findings' | 'rules_not_run'> {
  /** Why finding no error is no pass. */
  lack?: { message: string; nextAction?: string };
}

/** Applies the rules to a view whose tree was read with what lies outside. Text that the tree lacks is examined by its pixels. */
export async function examine(
  view: View,
  isActive: boolean,
  chosen: RuleChoice,
  read: (image: Image) => Promise<Line[]>,
): Promise<Examination> {
  const choice = { ...chosen, rules: VIEW_RULES.filter((rule) => chosen.rules.includes(rule)) };
  if (choice.rules.length === 0) return { findings: [], rules_not_run: [] };
  const image = await view.picture.decode();
  const { scale, tree } = view;
  const layers = view.layers!;
  const elements = placedIn(view);
  const isAstray = layers.some((_, layer) => isMisplaced(image, { elements, layers, scale }, layer));
  const hasTree = !tree?.advice && elements.length > 1 && !isAstray;
  const given = { image, scale, layers, isActive, lines: [] };
  const ofTree = hasTree ? gatherEvidence({ ...given, hasTree }, elements) : undefined;
  const suspects = ofTree ? choice.rules.flatMap((rule) => RULES[rule].wantsRead?.(ofTree) ?? []) : [];
  const pixelRules = choice.rules.filter((rule) => !RULES[rule].needsTree && (rule !== 'blank' || !hasTree));
  const unlisted = findUnaccounted(image, { elements: hasTree ? elements : [], layers, scale });
  const toRead = pixelRules.some((rule) => rule !== 'blank') ? unlisted : [];

  let ocrProblem: string | undefined;
  const readIn = (boxes?: Box[]): Promise<Line[] | null> =>
    boxes?.length === 0
      ? Promise.resolve([])
      : read(boxes ? onlyParts(image, boxes) : image).catch((error) => {
          if (!hasCode(error, 'dependency_missing', 'ocr_failed')) throw error;
          ocrProblem = `OCR is not available (${error.message})`;
          return null;
        });
  const seeksBroken = choice.rules.includes('broken_text');
  // Two characters are enough for a placeholder. Most such marks are icons, so nothing else is asked of them.
  const marks = (
    hasTree && seeksBroken ? findUnaccounted(image, { elements, layers, scale }, PLACEHOLDER.length) : []
  ).filter((mark) => !unlisted.some((row) => sameBox(row, mark)) && couldSpell(image, mark, PLACEHOLDER));
  const [confirmed, drawn, short] = await Promise.all([
    readIn(suspects),
    readIn(hasTree ? toRead.map((box) => grow(box, 1)) : undefined),
    readIn(marks.map((box) => grow(box, 1))),
  ]);
  const sure = (drawn ?? []).filter(({ confidence }) => confidence >= MIN_CONFIDENCE);
  const boxed = (seeksBroken ? unlisted : []).filter(
    (row) =>
      !sure.some(({ bounds, confidence }) => confidence >= CERTAIN && containsBox(grow(bounds, 2), row)) &&
      showsMissingGlyphs(image, row, elements),
  );
  const doubtful = [
    ...[...(drawn ?? []), ...(short ?? [])].filter((line) => !sure.includes(line) && line.confidence >= MIN_HINT),
    ...boxed.map(({ layer: _, ...bounds }) => ({ text: UNKNOWN_GLYPHS, confidence: 0, bounds: grow(bounds, 1) })),
  ];
  // The lines belong to no layer, so the first must hold them all.
  const anywhere = layers.map((layer, index) =>
    index === 0 && layers.length > 1 ? { ...layer, bounds: boxOf(image) } : layer,
  );
  const findIn = (lines: Line[], rules: RuleName[]): Finding[] =>
    applyRules(gatherEvidence({ ...given, layers: anywhere, hasTree: false }, lines.map(labelOf)), {
      ...choice,
      rules,
    });
  const fromPixels = [
    ...findIn(sure, pixelRules),
    ...(seeksBroken && doubtful.length > 0 ? findIn(doubtful, ['broken_text']) : []),
  ];
  const fromTree = ofTree ? applyRules({ ...ofTree, lines: confirmed }, choice) : [];

  // A dialog's buttons say nothing of its message.
  const tellsOfLayer = (element: Placed): boolean =>
    Boolean(element.name || element.value) &&
    !hasRole(element, 'AXWindow') &&
    ![element, ...kinOf(element, elements).ancestors].some((outer) => hasRole(outer, 'AXButton'));
  const exposed = new Set(elements.filter(tellsOfLayer).map(({ layer = 0 }) => layer));
  const gaps = (tree?.issues ?? []).filter((issue) => !HARMLESS_GAPS.includes(issue));
  const unread = unlisted.find(
    ({ layer }) => layers[layer]!.kind !== 'popup' && (gaps.length > 0 || (layer > 0 && !exposed.has(layer))),
  );
  const noTree = !hasTree
    ? isAstray
      ? MISPLACED_IN_WORDS
      : 'the window has no accessibility tree'
    : unread &&
      `the tree leaves out the text at ${boxToArray(unread).join(',')} (${gaps.join(', ') || 'its window gives no elements for it'})`;
  const cut = unlisted.map((row) => signOfCut(image, row, elements, layers[row.layer]!)).find(Boolean);
  const reasonAgainst = (rule: ViewRule): string | undefined => {
    if (RULES[rule].needsTree && noTree) return noTree;
    if (rule === 'text_clipped' && cut) return cut;
    const needsOcr = RULES[rule].needsTree
      ? confirmed === null && RULES[rule].wantsRead
      : drawn === null && rule !== 'blank';
    return needsOcr ? ocrProblem : undefined;
  };
  const notRun = choice.rules.flatMap((rule) => (reasonAgainst(rule) ? { rule, reason: reasonAgainst(rule)! } : []));
  return {
    findings: [...fromTree, ...fromPixels].sort(errorsFirst),
    rules_not_run: notRun,
    lack: lackOf(notRun, fromPixels, choice, tree?.advice),
  };
}

function labelOf(line: Line, index: number): Placed {
  // OCR cannot tell the case of a lone "s".
  const text = line.text.replace(/%S\b/g, '%s');
  return {
    ...lineElement({ ...line, text }, index + 1),
    parent_id: 0,
    role: 'AXStaticText',
    box: line.bounds,
    extent: line.bounds,
  };
}

function lackOf(
  notRun: AuditReport['rules_not_run'],
  fromPixels: Finding[],
  { rules }: RuleChoice,
  advice?: string,
): Examination['lack'] {
  const broken = fromPixels.find(({ rule }) => rule === 'broken_text');
  if (broken)
    return {
      message: `${broken.summary}, and no element says whether that is the app's own text`,
      nextAction: "Look at the picture. If that is the user's text, leave it out with --ignore broken_text:TEXT.",
    };
  // An unnamed control is never an error, so a pass does not rest on that rule.
  const missed = notRun.filter(({ rule }) => rule !== 'unnamed_control' || rules.length === 1);
  if (missed.length === 0) return undefined;
  const rest = rules.filter((rule) => !notRun.some((other) => other.rule === rule));
  return {
    message: `${missed.map(({ rule }) => rule).join(', ')} could not examine the whole view: ${missed[0]!.reason}`,
    nextAction:
      [advice, rest.length > 0 && `To ask only what can be told here, add --rule ${rest.join(',')}.`]
        .filter(Boolean)
        .join(' ') || undefined,
  };
}

/** Reading only these parts is several times as quick. Each stands on its own ground. */
function onlyParts(image: Image, boxes: Box[]): Image {
  const parts = createImage(image, [255, 255, 255, 255]);
  for (const box of boxes)
    fillBox(parts, grow(box, PART_MARGIN_PX), [...inkIn(image, box).ground, 255] as unknown as Rgba);
  for (const box of boxes) paste(parts, crop(image, box), box);
  return parts;
}
