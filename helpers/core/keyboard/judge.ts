import type { AuditReport, Finding, FocusStop } from '../../base/contracts/finding.ts';
import type { KeyboardRule } from '../../base/contracts/rule-names.ts';
import { KEYBOARD_RULES } from '../../base/contracts/rule-names.ts';
import type { Box } from '../../base/geometry.ts';
import { boxOf } from '../../base/geometry.ts';
import { countOf, namesInWords } from '../../base/words.ts';
import type { RuleChoice } from '../audit/choice.ts';
import { sharesRow } from '../elements/nodes.ts';
import { hasTrait, isControl } from '../elements/roles.ts';
import { select } from '../elements/selector.ts';
import type { Image } from '../image/image.ts';
import type { Spot } from './focus.ts';
import { inWords, isMarkable, nameOf, takerOfTab } from './focus.ts';
import { turnsBack } from './order.ts';
import type { Unreached } from './reach.ts';
import { unreachedIn } from './reach.ts';
import type { Tour } from './tour.ts';

/** Its bounds are in the pixels of the window that was walked. */
export interface Judgement extends Pick<AuditReport, 'rules_not_run'> {
  findings: (Finding & { closeUp?: Image })[];
  stops: FocusStop[];
}

interface Fault {
  rule: KeyboardRule;
  isError: boolean;
  spot: Spot;
  summary: string;
  closeUp?: Image;
}

/** For a view in which the focus cannot be followed. */
export function unjudged({ rules }: RuleChoice, reason: string): Judgement {
  const chosen = KEYBOARD_RULES.filter((rule) => rules.includes(rule));
  return { findings: [], stops: [], rules_not_run: chosen.map((rule) => ({ rule, reason })) };
}

export function judgeTour(tour: Tour, choice: RuleChoice): Judgement {
  const unreached = unreachedIn(tour);
  const atFirst = new Map(tour.first.spots.map((spot) => [spot.key, spot]));
  const placeOf = ({ key }: Spot): Box | null => (atFirst.get(key)?.away ? null : (atFirst.get(key)?.box ?? null));
  const { order, jumps } = inReadingOrder(tour, atFirst);
  const isWhole = tour.gap === undefined;
  const faults: Fault[] = [
    ...tour.traps.map(trapFault),
    ...(isWhole ? unreachableFaults(unreached) : []),
    ...[...tour.visits.values()].flatMap(({ spot, showing, closeUp }): Fault[] => {
      if (!isMarkable(spot) || showing === 'shown' || showing === 'unknown') return [];
      const how =
        showing === 'same' ? 'looks the same with the focus as without' : 'is out of sight when it has the focus';
      // Some stock themes give the default button the look of the focus at all times.
      const isStock = showing === 'same' && tour.shortcuts.defaults.includes(spot.key);
      const isError = isControl(spot) && !takerOfTab(spot) && !isStock;
      return [{ rule: 'focus_invisible', isError, spot, closeUp, summary: `${inWords(spot)} ${how}` }];
    }),
    ...jumps.slice(0, 1).map(([from, to]) => ({
      rule: 'focus_order' as const,
      // Asked for alone, a warning would make a check that cannot fail.
      isError: choice.rules.length === 1,
      spot: to,
      summary: `Tab goes back against the reading direction, from ${inWords(from)} to ${inWords(to)}${jumps.length > 1 ? `, and in ${countOf(jumps.length - 1, 'more place')}` : ''}`,
    })),
  ];
  const isIgnored = ({ rule, spot }: Fault): boolean =>
    choice.ignored.some(
      ({ rule: own, selector }) =>
        own === rule &&
        (!selector || select(selector, [...spot.ancestors.toReversed(), spot, ...spot.descendants]).length > 0),
    );
  const findings = faults
    .filter((fault) => choice.rules.includes(fault.rule) && !isIgnored(fault))
    .map(({ rule, isError, spot, summary, closeUp }) => ({
      rule,
      severity: isError ? ('error' as const) : ('warning' as const),
      summary,
      element: { role: spot.role, name: nameOf(spot) },
      bounds: placeOf(spot) ?? boxOf(tour.first.image),
      crop: null,
      closeUp,
    }));
  const stops = order.map((spot) => {
    const showing = tour.visits.get(spot.key)?.showing ?? 'unknown';
    const visible = showing === 'unknown' ? null : showing === 'shown';
    return { role: spot.role, name: nameOf(spot), bounds: placeOf(spot), visible };
  });
  // A walk that stopped short has missed nothing if no control is left.
  const isLacking = !isWhole && (order.length === 0 || unreached.some(mayBeStop) || hasUnseenStops(tour));
  return { findings, stops, rules_not_run: isLacking ? unjudged(choice, tour.gap!).rules_not_run : [] };
}

function mayBeStop({ spot, isDoubtful }: Unreached): boolean {
  return !isDoubtful || (spot.focused !== null && spot.role !== 'AXTab');
}

function hasUnseenStops(tour: Tour): boolean {
  return tour.last.spots.some((spot) => spot.away && isControl(spot) && spot.enabled !== false && !tour.has(spot));
}

function trapFault(round: Spot[]): Fault {
  const summary =
    round.length === 1
      ? `${inWords(round[0]!)} keeps the focus: neither Tab nor Shift+Tab leaves it`
      : `the focus cannot get out of ${namesInWords(round.map(inWords))}: Tab and Shift+Tab only go round them`;
  return { rule: 'focus_trap', isError: true, spot: round[0]!, summary };
}

/** A keypad's buttons are one warning. */
function unreachableFaults(unreached: Unreached[]): Fault[] {
  const doubtful = unreached.flatMap(({ spot, isDoubtful }) => (isDoubtful ? spot : []));
  const fault = (spots: Spot[], isError: boolean): Fault => ({
    rule: 'keyboard_unreachable',
    isError,
    spot: spots[0]!,
    summary: `Tab does not reach ${namesInWords(spots.map(inWords))}`,
  });
  return [
    ...unreached.flatMap(({ spot, isDoubtful }) => (isDoubtful ? [] : fault([spot], true))),
    ...(doubtful.length > 0 ? [fault(doubtful, false)] : []),
  ];
}

/** A whole round has one way back, from its end to its start, and is numbered from there. */
function inReadingOrder(tour: Tour, atFirst: Map<string, Spot>): { order: Spot[]; jumps: [Spot, Spot][] } {
  // One reading places them all, since the walk may have scrolled.
  const placed = tour.order.flatMap(({ key }) => {
    const spot = atFirst.get(key);
    return spot?.extent && isMarkable(spot) ? spot : [];
  });
  const turns = turnsBack(placed.map(({ extent }) => extent!));
  const after = (index: number): Spot => placed[(index + 1) % placed.length]!;
  const end = tour.gap === undefined ? turns[0] : placed.length - 1;
  const start = end === undefined || tour.gap ? 0 : tour.order.findIndex(({ key }) => key === after(end).key);
  const jumps = turns
    .filter((index) => index !== end)
    .map((index): [Spot, Spot] => [placed[index]!, after(index)])
    // Past an editor or a table, the walk may not have gone the way of Tab.
    .filter((pair) => !pair.some(takerOfTab))
    // A dialog's main button often comes first, wherever it stands.
    .filter(([from, to]) => !(hasTrait(from, 'faced') && hasTrait(to, 'faced') && sharesRow(from.extent!, to.extent!)));
  return { order: [...tour.order.slice(start), ...tour.order.slice(0, start)], jumps };
}
