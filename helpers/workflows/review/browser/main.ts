import { countOf } from '../../../base/words.ts';
import type { PageCheck, PageData } from '../model.ts';
import { Approval } from './approval.ts';
import { CauseList } from './cause-list.ts';
import { CheckList, hasWarning } from './check-list.ts';
import { Detail } from './detail.ts';
import { byId } from './dom.ts';
import { watchKeys } from './keys.ts';
import { Marks } from './marks.ts';
import { addressOf, Relatives } from './relatives.ts';
import { startTheme, switchTheme } from './theme.ts';
import { VIEWS, Viewer } from './viewer.ts';

const PAN_PX = 80;
const SLIDE_PERCENT = 5;

const data: PageData = JSON.parse(byId('data').textContent);
byId('title').textContent = data.title;
byId('verdict').textContent = data.verdict ?? verdictOf(data.checks);
byId('heading').parentElement!.after(byId('notices'));
byId('plain').remove();
byId('app').hidden = false;
startTheme();

const approval: Approval = new Approval(data);
const viewer: Viewer = new Viewer(data.terms);
const marks: Marks = new Marks(viewer);
const relatives: Relatives = new Relatives(data.checks, approval);
const detail: Detail = new Detail(viewer, marks, approval);
const causes: CauseList = new CauseList(data);
const list: CheckList = new CheckList(data.checks, approval, causes, (check) => {
  if (check) relatives.show(check);
  detail.show(check);
  linkTo(check);
  pointAtCause();
});
causes.addEventListener('change', pointAtCause);
addEventListener('hashchange', followLink);
followLink();

watchKeys([
  ['Next check', { J: () => list.step(1), ArrowDown: () => list.step(1) }],
  ['Previous check', { K: () => list.step(-1), ArrowUp: () => list.step(-1) }],
  ['Tick or untick', { X: toggleTick }],
  ['Tick and go on', { A: () => tickAndGoOn((check) => [check]) }],
  ['Tick all with the same change, and go on', { S: () => tickAndGoOn((check) => relatives.twinsOf(check)) }],
  ['Copy the command', { C: () => approval.copy() }],
  ['Zoom to the next or previous problem or change', { N: () => marks.step(1), P: () => marks.step(-1) }],
  [
    'Side by side, slider, blink, diff',
    Object.fromEntries(VIEWS.map((view, index) => [index + 1, () => viewer.setView(view)])),
  ],
  ['Move the slider', { ArrowLeft: () => viewer.slide(-SLIDE_PERCENT), ArrowRight: () => viewer.slide(SLIDE_PERCENT) }],
  ['Blink by hand', { B: () => viewer.flip() }],
  ['Highlights on or off', { H: () => viewer.toggleHighlights() }],
  ['Zoom in', { '+': () => zoom(1), '=': () => zoom(1) }],
  ['Zoom out', { '-': () => zoom(-1) }],
  ['Fit, actual size', { 0: () => viewer.fit(), Z: () => viewer.move((camera) => camera.zoomTo(1)) }],
  [
    'Move the image',
    {
      'Shift ArrowLeft': () => pan(-1, 0),
      'Shift ArrowRight': () => pan(1, 0),
      'Shift ArrowUp': () => pan(0, -1),
      'Shift ArrowDown': () => pan(0, 1),
    },
  ],
  ['Filter', { '/': () => byId('search').focus() }],
  ['Light or dark', { T: switchTheme }],
]);

function verdictOf(checks: PageCheck[]): string {
  const open = checks.filter((check) => check.status !== 'pass').length;
  const all = countOf(checks.length, 'check');
  if (checks.length === 0) return 'No checks ran';
  const warned = checks.filter((check) => check.status === 'pass' && hasWarning(check)).length;
  const verdict = open === 0 ? `${all} passed` : `${open} of ${all} to review`;
  return warned > 0 ? `${verdict}; ${warned} passed with warnings` : verdict;
}

function pointAtCause(): void {
  if (list.current) marks.pointAt(causes.sentenceOn(list.current));
}

function followLink(): void {
  list.reveal(new URLSearchParams(location.hash.slice(1)).get('check'));
}

/** A link to a check would clear, on a reload, the filter that hides it. */
function linkTo(check: PageCheck | undefined): void {
  try {
    history.replaceState(null, '', check ? addressOf(check) : '#');
  } catch {
    // Safari throws when a held key changes the address too often.
  }
}

function toggleTick(): void {
  if (list.current) approval.set([list.current], !approval.has(list.current));
}

/** A held key is bulk acceptance too, so it stops at a check that is only accepted by itself. */
function tickAndGoOn(choose: (check: PageCheck) => PageCheck[]): void {
  const check = list.current;
  if (!check) return;
  if (check.approvableRun && !check.isForBulk && !approval.has(check)) {
    detail.insist();
    return;
  }
  approval.set(choose(check), true);
  list.stepPast(choose(check));
}

function zoom(direction: 1 | -1): void {
  viewer.move((camera) => camera.step(direction));
}

function pan(dx: number, dy: number): void {
  viewer.move((camera) => camera.pan(dx * PAN_PX, dy * PAN_PX));
}
