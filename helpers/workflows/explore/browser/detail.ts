import { groupBy } from '../../../base/lists.ts';
import { byId, element, setVariables } from '../../review/browser/dom.ts';
import type { MapScreen } from '../map-model.ts';
import { RESTRAINT_WORDS } from '../map-model.ts';
import { pictureOf } from './pictures.ts';
import { linkTo, routeParts } from './route.ts';

/** Fills the dialog with one screen. */
export function showScreen(screen: MapScreen, screens: MapScreen[]): void {
  const { name, title, kind, size, findings, parent, rules_not_run, notPressed } = screen;
  byId('name').textContent = name;
  const marks = findings.map(({ bounds, severity }, index) => {
    const mark = element('span', `mark problem ${severity}`, element('span', 'number', String(index + 1)));
    const { x, y, width, height } = bounds;
    setVariables(mark, {
      x: x / size.width,
      y: y / size.height,
      width: width / size.width,
      height: height / size.height,
    });
    return mark;
  });
  const figure = element('figure', '', pictureOf(screen, 'now'), ...marks);
  setVariables(figure, { across: size.width, down: size.height });
  byId('stage').replaceChildren(figure);

  const section = (heading: string, parts: HTMLElement[]): HTMLElement[] =>
    parts.length > 0 ? [element('section', '', element('h3', '', heading), ...parts)] : [];
  const links = (names: string[]): HTMLElement[] => names.map((other) => linkTo(other, 'way', other));
  const problems = findings.map(({ severity, rule, summary }, index) =>
    element(
      'p',
      `problem ${severity}`,
      element('span', 'number', String(index + 1)),
      element('span', '', element('b', '', `${severity} ${rule}: `), summary),
    ),
  );
  const spared = groupBy(notPressed, ({ reason }) => reason).map((group) =>
    element(
      'details',
      '',
      element('summary', '', `${RESTRAINT_WORDS[group[0]!.reason]} (${group.length})`),
      ...group.map(({ control, detail }) => element('p', 'faint', detail ? `${control}: ${detail}` : control)),
    ),
  );
  byId('facts').replaceChildren(
    element('p', 'faint', `${kind}${title ? ` “${title}”` : ''}, ${size.width}×${size.height}`),
    ...section('Findings', problems),
    ...section(
      'Not examined',
      rules_not_run.map(({ rule, reason }) => element('p', 'faint', `${rule}: ${reason}`)),
    ),
    ...section('Steps', routeParts(screen)),
    ...section('Reached from', links(parent === null ? [] : [parent])),
    ...section('Leads to', links(screens.flatMap((other) => (other.parent === name ? other.name : [])))),
    ...section('Not pressed', spared),
  );
}
