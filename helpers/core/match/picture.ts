import type { Box } from '../../base/geometry.ts';
import { area, boxOf, centre, containsPoint, roundOutward, scaleBox, translate } from '../../base/geometry.ts';
import { countOf, namesInWords, quoted } from '../../base/words.ts';
import type { Node } from '../elements/nodes.ts';
import { hasTrait, isControl } from '../elements/roles.ts';
import { crop, fillBox, type Rgba } from '../image/image.ts';
import { gatherArtwork } from './artwork.ts';
import { completeField } from './fields.ts';
import { borderOf, inPoints, type Read } from './framing.ts';
import { layoutDifferences } from './layout.ts';
import { colourDifferences, styleDifferences, type Viewing } from './looks.ts';
import { attachNodes, nameOf } from './naming.ts';
import { pairParts, placesOf } from './pairing.ts';
import { type Difference, isText, type Judgement, type Part, type Side, shareInside } from './part.ts';
import { absences } from './presence.ts';
import { completeReadings } from './readings.ts';
import { dataLists, markAppSamples, markMockSamples, unpairRunOnCells } from './samples.ts';
import { findShapes } from './shapes.ts';
import { ICON_LETTERS, keyOf, readAlike, wordsOf } from './texts.ts';
import { windowButtons } from './window-buttons.ts';

/** With fewer texts in common, two screens cannot be told from each other. */
const MIN_SHARED_TEXTS = 2;
/** The share of the mock-up's texts that may go unread in a pass. */
const MAX_UNREAD = 0.2;
/** With less of its text in the app, a mock-up is of another screen. */
const MIN_SAME_SCREEN = 0.2;
const MAX_NAMED = 8;

/** The window in a picture, with its parts. */
export function sideOf({ image, texts }: Read, window: Box, scale: number, isLossy: boolean): Side {
  const small = inPoints(image, window, scale);
  const own = texts
    .filter(({ box }) => containsPoint(window, centre(box)))
    .map((text) => ({ ...text, box: scaleBox(translate(text.box, -window.x, -window.y), 1 / scale) }));
  const boxes = own.map(({ box }) => roundOutward(box));
  // A text as high as its field would cut the field in two.
  const unwritten = crop(small, boxOf(small));
  for (const [at, box] of boxes.entries())
    fillBox(unwritten, { ...box, x: box.x - 1, width: box.width + 2 }, [...own[at]!.ground, 255] as unknown as Rgba);
  return { image: small, parts: [...own, ...findShapes(unwritten, boxes, isLossy)] };
}

/** Holds the app against a picture. `ignored` are places of the window that may differ. */
export function judgePicture(mock: Side, app: Side, nodes: Node[], ignored: Box[], viewing: Viewing): Judgement {
  for (const side of [mock, app])
    side.parts = side.parts.filter(({ box }) => !ignored.some((place) => shareInside(box, place) > 0.5));
  attachNodes(app, nodes);
  gatherArtwork(mock, app, nodes);
  const lists = dataLists(nodes, mock, app);
  markAppSamples(app, lists);
  const buttons = windowButtons(mock, app);
  for (const side of [mock, app]) side.parts = side.parts.filter((part) => !buttons.includes(part));
  pairParts(mock, app);
  const paired = mock.parts.filter(({ twin }) => twin);
  for (const part of paired) {
    completeReadings(part, mock, app);
    completeField(part, mock, app);
  }
  markMockSamples(mock, app, lists, nodes, (box) => placesOf(box, paired)[0]!);
  unpairRunOnCells(mock, app);

  const texts = mock.parts.filter(isText);
  const same = texts.filter(({ writing, twin }) => twin?.writing && readAlike(writing!, twin.writing));
  const counts = { texts: same.length, shapes: paired.filter((part) => !isText(part)).length };
  const labels = texts.filter(
    ({ writing, isSample }) => writing!.isSure && !isSample && keyOf(writing!.text).length > ICON_LETTERS,
  );
  if (labels.length >= 4 && labels.filter((part) => same.includes(part)).length < MIN_SAME_SCREEN * labels.length) {
    const lacking = labels.filter((part) => !same.includes(part)).map((part) => quoted(wordsOf(part), 30));
    const summary = `the app shows another screen: it lacks ${namesInWords(lacking, 5)}`;
    return {
      differences: [{ kind: 'missing', summary, mock: boxOf(mock.image), app: null, weight: 0 }],
      notCompared: [],
      paired: counts,
    };
  }

  const hasOtherData = texts.some((part) => part.isSample && !same.includes(part) && lists.length > 0);
  const reworded: Difference[] = [];
  const unread: Part[] = [];
  for (const part of texts.filter((text) => text.twin && !text.isSample && !same.includes(text))) {
    const twin = part.twin!;
    const [own, theirs] = [part, twin].map(wordsOf) as [string, string];
    const isShort = Math.min(keyOf(own).length, keyOf(theirs).length) <= ICON_LETTERS && !twin.writing?.told;
    // A count of the rows is data too.
    const isCount =
      own.replace(/\d+/g, '0') === theirs.replace(/\d+/g, '0') &&
      /\p{L}/u.test(own) &&
      !(twin.node && isControl(twin.node));
    if (isCount && hasOtherData) part.isSample = true;
    else if (!part.writing!.isSure || !twin.writing?.isSure || isShort) unread.push(part);
    else {
      const summary = `${nameOf(twin, app)} reads ${quoted(own)} in the mock-up`;
      reworded.push({ kind: 'text', summary, mock: part.box, app: twin.box, node: twin.node, weight: area(part.box) });
    }
  }
  const [missing, extra] = [
    absences(mock, app, 'missing', viewing.tolerance),
    absences(app, mock, 'extra', viewing.tolerance),
  ];
  const absent = [...missing.differences, ...extra.differences];
  const loneSamples = ({ parts }: Side): Part[] => parts.filter(({ isSample, twin }) => isSample && !twin);
  const isRow = (part: Part): boolean => lists.length > 0 && isText(part) && !(part.node && isControl(part.node));
  const samples = [
    ...loneSamples(mock)
      .filter(isRow)
      .map(({ box }) => ({ mock: box, app: null })),
    ...loneSamples(app)
      .filter(isRow)
      .map(({ box }) => ({ mock: null, app: box })),
  ];
  const differences = [
    ...absent,
    ...reworded,
    ...colourDifferences(mock, app, viewing),
    ...styleDifferences(mock, app, viewing),
    ...layoutDifferences(mock, app, {
      tolerance: viewing.tolerance,
      border: borderOf(app.image),
      absent: absent.filter(({ kind }) => kind !== 'style'),
      samples,
    }),
  ];

  const isWordLike = ({ kind, box, isSolid, twin }: Part): boolean =>
    kind === 'mark' &&
    !(twin?.node && hasTrait(twin.node, 'numeric', 'onlyNamed')) &&
    !isSolid &&
    box.height <= 24 &&
    box.width > 2.5 * box.height;
  unread.push(...missing.unpaired.filter(isText), ...mock.parts.filter((part) => isWordLike(part) && !part.isSample));
  const doubts = unread.filter((part) => !isText(part) || keyOf(wordsOf(part)).length > ICON_LETTERS);
  const listed = (what: string, parts: Part[], side: Side): string[] =>
    parts.length > 0
      ? [`${what}: ${namesInWords([...new Set(parts.map((part) => nameOf(part, side)))], MAX_NAMED)}`]
      : [];
  const marks = paired.filter(({ kind }) => kind === 'mark').length;
  const notCompared = [
    ...listed('not read with certainty, in the mock-up', unread, mock),
    ...listed(
      'not paired, in the mock-up',
      missing.unpaired.filter((part) => !unread.includes(part)),
      mock,
    ),
    ...listed('not paired, in the app', extra.unpaired, app),
    ...listed(
      'taken for sample data, in the mock-up',
      texts.filter((part) => part.isSample && !same.includes(part)),
      mock,
    ),
    ...listed(
      'taken for sample data, in the app',
      loneSamples(app).filter((part) => keyOf(wordsOf(part)).length > 1),
      app,
    ),
    ...(marks > 0 ? [`what is drawn in ${countOf(marks, 'icon')} or picture${marks === 1 ? '' : 's'}`] : []),
    ...(buttons.length > 0 ? ["the title bar's corners, which hold the window's own buttons"] : []),
  ];
  const lack =
    same.length < MIN_SHARED_TEXTS
      ? `only ${countOf(same.length, 'text')} of the mock-up could be read and found in the app`
      : doubts.length > MAX_UNREAD * (same.length + doubts.length)
        ? `${doubts.length} of ${same.length + doubts.length} texts of the mock-up could not be read with certainty`
        : undefined;
  return { differences, notCompared, paired: counts, lack };
}
