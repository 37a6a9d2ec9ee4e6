import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { LiveElement } from '../../base/contracts/element.ts';
import type { Step } from '../../base/contracts/steps.ts';
import { SeerError } from '../../base/errors.ts';
import { centre } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { sharesRow } from '../../core/elements/nodes.ts';
import { isTextInput } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { titleInWords } from '../../core/explain/sentences.ts';
import { chooserOf } from '../../core/explore/choosers.ts';
import { parseChord } from '../../core/steps/chord.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { startFolderOf } from '../launch/exits.ts';
import { linesOf } from './drawn-text.ts';
import type { Driver, Scene } from './driver.ts';
import { Miss, Unmet, unlessTreeless } from './driver.ts';
import { awaitText } from './fill.ts';
import type { Spot } from './spot.ts';
import { onScreen, press } from './spot.ts';

/** A chooser that is going to take a path has done so by now. */
const TAKING_SECONDS = 3;
const ACCEPTS: RegExp = /^(Open|Save|Select|Upload|Choose|OK)$/;

interface Front {
  window: Window;
  own: LiveElement[];
}

interface Given {
  path: string;
  isMissing: boolean;
}

/** Types a path into the file chooser that is in front, and accepts it. */
export async function choosePath(driver: Driver, step: Step): Promise<Step> {
  const { desktop, watched, cwd } = driver.course;
  const folder = watched.launched?.cwd ?? startFolderOf(driver.course, watched.window?.pid) ?? cwd;
  const path = /^~(\/|$)/.test(step.choose!) ? step.choose! : resolve(folder, step.choose!);
  const { window: chooser, own, hasTree, scene } = await driver.until('a file chooser', () => findChooser(driver));
  const { pathSheetKeys } = desktop;
  if (pathSheetKeys || !own.some(takesKeys)) await driver.press(parseChord(pathSheetKeys ?? 'ctrl+l'));
  await driver.calm();
  const field = hasTree ? await driver.until('the file chooser to ask for a path', () => pathField(driver)) : undefined;
  // While it still reads the folder, a chooser may put its completion in among the keys.
  await typePath(driver, field, path).catch((error) => {
    if (!(error instanceof Unmet)) throw error;
    return typePath(driver, field, path);
  });
  // A sandbox's own folders cannot be seen from here.
  const given = { path, isMissing: isAbsolute(path) && existsSync(folder) && !existsSync(path) };
  if (field && field.window.id !== chooser.id) await accept(driver, field.window, given);
  await accept(driver, chooser, given, hasTree ? undefined : acceptButtonIn(scene, { window: chooser, own }));
  return {};
}

async function typePath(driver: Driver, field: Spot | undefined, path: string): Promise<void> {
  await driver.press(parseChord('mod+a'));
  await driver.press(path);
  if (field) await awaitText(driver, field, path, false);
  // This takes back what the field has completed by itself.
  else await driver.calm().then(() => driver.press(parseChord('Delete')));
}

/** A browser's chooser may give no elements, and is then known by its words. */
async function findChooser(driver: Driver): Promise<Front & { hasTree: boolean; scene: Scene }> {
  const read = await driver.read().catch(unlessTreeless);
  const hasTree = read !== null && inFront(driver, read).own.length > 0;
  const scene = hasTree ? read : await linesOf(driver, await driver.look());
  const { window, own } = inFront(driver, scene);
  if (chooserOf({ kind: 'dialog', elements: own, frame: window.bounds }) === 'file')
    return { window, own, hasTree, scene };
  throw new Miss(window.kind === 'dialog' ? `the dialog ${titleInWords(window.title)} is none` : 'no dialog is open');
}

async function pathField(driver: Driver): Promise<Spot> {
  const scene = await driver.read();
  const { window, own } = inFront(driver, scene);
  const element = own.find(takesKeys);
  // The panel's own field takes only a name.
  const isSheetDue =
    driver.course.desktop.pathSheetKeys && chooserOf({ kind: 'dialog', elements: own, frame: window.bounds });
  if (!element || isSheetDue) throw new Miss('no field for it has the focus');
  return { at: onScreen(scene, centre(element.bounds!)), window, scene, element, lasting: 'the file chooser' };
}

function takesKeys(element: LiveElement): boolean {
  return isTextInput(element) && element.focused === true && element.bounds !== null;
}

function inFront(driver: Driver, { windows, elements }: Scene): Front {
  const window = driver.front(windows);
  return { window, own: elements.filter(({ layer = 0 }) => windows[layer] === window) };
}

/** In a browser's chooser Return means Cancel, so that no page can trick a user into giving it a file. */
function acceptButtonIn(scene: Scene, { window, own }: Front): Spot {
  const cancel = own.find(({ value }) => /\bCancel\b/.test(String(value)));
  const element = own.find(
    ({ value, bounds }) => ACCEPTS.test(String(value)) && cancel && sharesRow(bounds!, cancel.bounds!),
  );
  if (!element)
    throw new SeerError(
      'insufficient_evidence',
      'the file chooser gives no elements, and no button to accept could be read',
      {
        nextAction: 'The path is typed in. Click the button at its point.',
      },
    );
  return { at: onScreen(scene, centre(element.bounds!)), window, scene, lasting: 'the file chooser' };
}

async function accept(driver: Driver, dialog: Window, { path, isMissing }: Given, button?: Spot): Promise<void> {
  const earlier = (await driver.openWindows()).map(({ id }) => id);
  await (button ? press(driver, button) : driver.press('\n'));
  // A list of completions swallows the first press.
  const now = button ? await driver.calm().then(() => driver.openWindows()) : [];
  if (now.findLast((window) => !isPopup(window))?.id === dialog.id) await press(driver, button!);
  await driver.until(
    `the file chooser to take ${quoted(path)}`,
    async () => {
      const windows = await driver.openWindows();
      if (!windows.some(({ id }) => id === dialog.id)) return;
      if (!windows.some((window) => !isPopup(window) && !earlier.includes(window.id)))
        throw new Miss(isMissing ? 'it stayed open, and there is no such file' : 'it stayed open');
      const scene = await driver.read().catch(unlessTreeless);
      const own = scene ? inFront(driver, scene).own : [];
      // A question, such as whether to replace the file, is for the next step to answer. A refusal has one button.
      if (own.filter(({ role }) => role === 'AXButton').length > 1) return;
      const said = own.flatMap((label) => (label.role === 'AXStaticText' ? textsOf(label).slice(0, 1) : []));
      throw new Miss(said.length > 0 ? `it answered ${quoted(said.join(' '))}` : 'it opened another window');
    },
    Math.min(driver.timeoutSeconds, TAKING_SECONDS),
  );
}
