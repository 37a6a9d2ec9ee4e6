import { countOf } from '../../../base/words.ts';
import { element } from '../../review/browser/dom.ts';
import type { MapScreen } from '../map-model.ts';
import { pictureOf } from './pictures.ts';
import { linkTo } from './route.ts';

/** A screen with its place on the page. */
export interface Branch {
  screen: MapScreen;
  item: HTMLElement;
  children: Branch[];
}

/** Screens that lead nowhere come first and flow in rows. Each other one starts a row of its own. */
export function growTree(screens: MapScreen[], screen: MapScreen = screens[0]!): Branch {
  const grown = screens.filter(({ parent }) => parent === screen.name).map((child) => growTree(screens, child));
  const children = [...grown.filter(isLeaf), ...grown.filter((child) => !isLeaf(child))];
  const item = element('li', children.length > 0 ? 'fork' : 'leaf', cardOf(screen));
  if (children.length > 0) item.append(element('ul', '', ...children.map((child) => child.item)));
  return { screen, item, children };
}

export function isLeaf({ children }: Branch): boolean {
  return children.length === 0;
}

export function flattened(branch: Branch): Branch[] {
  return [branch, ...branch.children.flatMap(flattened)];
}

/** Shows the screens that fit, and faintly those on the way to them. True if it shows any. */
export function filterTree({ screen, item, children }: Branch, fits: (screen: MapScreen) => boolean): boolean {
  const leadsOn = children.map((child) => filterTree(child, fits)).includes(true);
  item.hidden = !leadsOn && !fits(screen);
  item.classList.toggle('passed-by', !fits(screen));
  return !item.hidden;
}

export function badgesOf(screens: MapScreen[]): HTMLElement[] {
  const findings = screens.flatMap((screen) => screen.findings);
  return (['error', 'warning'] as const).flatMap((wanted) => {
    const count = findings.filter(({ severity }) => severity === wanted).length;
    return count > 0 ? element('span', `badge ${wanted === 'error' ? 'fail' : 'warned'}`, countOf(count, wanted)) : [];
  });
}

function cardOf(screen: MapScreen): HTMLElement {
  const { name, parent, kind } = screen;
  const [parts, above] = [name.split('/'), parent?.split('/') ?? []];
  const own = parts.slice(parts.findIndex((part, index) => part !== above[index])).join('/');
  const card = linkTo(
    name,
    'card',
    element('span', 'thumb', pictureOf(screen, 'in view'), element('span', 'badges', ...badgesOf([screen]))),
    element('span', 'caption', element('bdi', '', own), element('span', 'faint', kind)),
  );
  card.title = name;
  return card;
}
