import { countOf } from '../../../base/words.ts';
import { announce, byId, element, onClick, setPressed } from '../../review/browser/dom.ts';
import { recall, remember } from '../../review/browser/memory.ts';
import { startTheme } from '../../review/browser/theme.ts';
import type { MapData, MapScreen } from '../map-model.ts';
import { showScreen } from './detail.ts';
import { routeParts } from './route.ts';
import type { Branch } from './tree.ts';
import { badgesOf, filterTree, flattened, growTree, isLeaf } from './tree.ts';

const data: MapData = JSON.parse(byId('data').textContent!);
const root: Branch = growTree(data.screens);
const branches: Branch[] = flattened(root);
const dialog: HTMLDialogElement = byId('screen');
const filter: HTMLInputElement = byId('filter');
const shortcuts: Map<Branch, HTMLElement> = new Map();
let onlyFindings: boolean = recall('only-findings') === 'true';
let current: Branch | undefined;

function fits({ name, title, steps, findings }: MapScreen): boolean {
  const text = [name, title, ...steps, ...findings.map(({ summary }) => summary)].join(' ').toLowerCase();
  const words = filter.value.toLowerCase().split(/\s+/);
  return (!onlyFindings || findings.length > 0) && words.every((word) => text.includes(word));
}

function fitting(): Branch[] {
  return branches.filter((branch) => branch === current || fits(branch.screen));
}

function applyFilter(): void {
  remember('filter', filter.value);
  remember('only-findings', String(onlyFindings));
  setPressed(byId('only-findings'), onlyFindings);
  byId('none').hidden = filterTree(root, fits);
  for (const [{ item }, shortcut] of shortcuts) shortcut.hidden = item.hidden;
  announce(countOf(fitting().length, 'screen'));
}

/** The address names the open screen, so that it can be sent to someone, and Back closes it. */
function followAddress(): void {
  const left = current;
  current = branches.find(({ screen }) => `#${encodeURIComponent(screen.name)}` === location.hash);
  if (!current) {
    dialog.close();
    left?.item.querySelector('a')?.focus();
    return;
  }
  showScreen(current.screen, data.screens);
  byId('turn').textContent = `${fitting().indexOf(current) + 1} of ${fitting().length}`;
  if (!dialog.open) dialog.showModal();
}

function goTo(address: string): void {
  history.replaceState(null, '', address);
  followAddress();
}

function turn(by: number): void {
  const list = fitting();
  goTo(`#${encodeURIComponent(list.at((list.indexOf(current!) + by) % list.length)!.screen.name)}`);
}

function shortcutTo(branch: Branch, depth: number): HTMLElement[] {
  const screens = (depth === 0 ? [branch, ...branch.children.filter(isLeaf)] : flattened(branch)).map(
    ({ screen }) => screen,
  );
  const label = element(
    'bdi',
    '',
    branch.screen.name
      .split('/')
      .slice(Math.max(0, depth - 1))
      .join('/') || branch.screen.name,
  );
  const button = element(
    'button',
    `depth-${depth}`,
    label,
    ...badgesOf(screens).slice(0, 1),
    element('span', 'faint', String(screens.length)),
  );
  button.addEventListener('click', () => branch.item.scrollIntoView());
  shortcuts.set(branch, button);
  const forks = depth < 2 ? branch.children.filter((child) => !isLeaf(child)) : [];
  return [button, ...forks.flatMap((child) => shortcutTo(child, depth + 1))];
}

function crashPanel({ kind, summary, repeats, log, ...route }: MapData['crashes'][number]): HTMLElement {
  return element(
    'section',
    'crash fail',
    element('h2', '', element('span', 'badge', kind), ` ${summary}`),
    ...(repeats ? [] : [element('p', 'faint', 'It did not happen again when these steps were replayed.')]),
    ...routeParts(route),
    ...(log ? [element('details', '', element('summary', '', "The app's log"), element('pre', '', log))] : []),
  );
}

byId('title').textContent = data.title;
byId('summary').textContent = data.summary;
byId('notes').append(...data.notes.map((note) => element('p', '', note)));
byId('crashes').append(...data.crashes.map(crashPanel));
byId('tree').append(root.item);
byId('branches').append(...shortcutTo(root, 0));
filter.value = recall('filter');
filter.addEventListener('input', applyFilter);
onClick('only-findings', () => {
  onlyFindings = !onlyFindings;
  applyFilter();
});
onClick('previous', () => turn(-1));
onClick('next', () => turn(1));
onClick('close', () => dialog.close());
dialog.addEventListener('close', () => !dialog.open && current && goTo('#'));
dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
addEventListener('hashchange', followAddress);
addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === filter) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (dialog.open && by) turn(by);
  else if (!dialog.open && event.key === '/') filter.focus();
  else return;
  event.preventDefault();
});
startTheme();
byId('plain').remove();
byId('map').hidden = false;
applyFilter();
followAddress();
