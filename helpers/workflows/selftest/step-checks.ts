import { join } from 'node:path';
import type { ActResult, AuditResult } from '../../base/contracts/look.ts';
import type { Inspection } from '../../base/contracts/query.ts';
import { KEYBOARD_RULES } from '../../base/contracts/rule-names.ts';
import { SeerError } from '../../base/errors.ts';
import { writeAtomic } from '../../base/files.ts';
import { formatSize, sizeOf } from '../../base/geometry.ts';
import { countOf, quoted } from '../../base/words.ts';
import { ANSWER_LOG_VARIABLE } from '../../desktop/common/answer-log.ts';
import type { Sample } from '../../desktop/common/backend.ts';
import type { Check, Trial } from './checks.ts';
import { expect, SAMPLE_TEXT } from './checks.ts';
import { withChooser } from './sample-window.ts';
import { seerRunner } from './seer-runner.ts';

const FIELD = 'text field:';
/** One word, long enough to lie under the field's centre. */
const WORD: string = 'w'.repeat(32);
const CHOSEN_FILE = 'chosen file.txt';
const FILL = `fill ${FIELD} = ${WORD}`;

/** A row for each kind of step, one for the timeline and one for the Tab order. `hasControls` says that the sample has a menu bar and more than a field. */
export function stepChecks(skip: string | undefined, hasControls: boolean): Check[] {
  const row = (kind: string, run: Check['run'], needsControls: boolean = false): Check => ({
    name: `step: ${kind}`,
    needs: ['elements'],
    skip: skip ?? (needsControls && !hasControls ? 'the sample window has no such control here' : undefined),
    run,
  });
  const typing =
    (steps: string[], isRight: (text: string) => boolean, seen: string): Check['run'] =>
    async (trial) => {
      await act(trial, ...steps);
      const { elements } = await trial.seer<Inspection>('inspect', '--window-id', trial.window.id);
      const text = String(elements.find(({ role }) => role === 'AXTextField')?.value);
      expect(isRight(text), `the field holds ${quoted(text)}`);
      return seen;
    };
  // These steps fail by themselves unless they end as they say.
  const doing =
    (step: string, seen: string): Check['run'] =>
    (trial) =>
      act(trial, step).then(() => seen);
  const isReplaced = (text: string): boolean => text === 'x';
  const selectAll = hasControls ? ['menu Edit > Select All'] : [`right-click ${FIELD}`, 'menu Select All'];
  return [
    row(
      'fill',
      typing([FILL], (text) => text === WORD, 'replaced the text'),
    ),
    row(
      'key',
      typing([FILL, 'key BackSpace'], (text) => text === WORD.slice(1), 'BackSpace took one letter'),
    ),
    row('type', typing([`fill ${FIELD} =`, 'type x'], isReplaced, 'the letter arrived')),
    row(
      'click',
      typing(
        [FILL, 'key mod+a', `click ${FIELD}`, 'type x'],
        (text) => text.length === WORD.length + 1,
        'placed the caret',
      ),
    ),
    row('double-click', typing([FILL, 'sleep 0.6', `double-click ${FIELD}`, 'type x'], isReplaced, 'selected a word')),
    row(
      'drag',
      typing(
        [FILL, 'sleep 0.6', `drag ${FIELD} to -80,0`, 'type x'],
        (text) => text.length < WORD.length,
        'selected some letters',
      ),
    ),
    row('menu', typing([FILL, ...selectAll, 'type x'], isReplaced, 'chose Select All')),
    row('right-click', async (trial) => {
      const { changes } = await act(trial, `right-click ${FIELD}`);
      await act(trial, 'key Escape');
      expect(
        changes.some(({ kind, element }) => kind === 'added' && element?.role === 'AXPopover'),
        'no menu opened',
      );
      return 'opened a menu';
    }),
    row('hover', async (trial) => {
      expect(
        (await act(trial, `hover ${SAMPLE_TEXT.button}`)).summary !== 'Nothing changed.',
        'the button showed no tooltip or highlight',
      );
      return 'the button answered the pointer';
    }),
    row('check', doing('check Remember', 'ticked the box'), true),
    row('uncheck', doing('uncheck Remember', 'cleared the box'), true),
    row('select', doing('select drop-down: = Blue', 'chose an option'), true),
    row('scroll', doing('scroll Far away', 'brought a label into view'), true),
    row('window', (trial) => doing(`window ${trial.window.title}`, 'found it by its title')(trial)),
    row('wait', doing(`wait ${SAMPLE_TEXT.label}`, 'found the label')),
    // A dialog with only a field may have a fixed size.
    row('resize', (trial) =>
      hasControls
        ? resize(trial)
        : withChooser(trial, chooserOf(trial, 'to resize'), (window) => resize({ ...trial, window })),
    ),
    row('choose', choose),
    { name: 'timeline', needs: ['elements'], skip, run: timeline },
    { name: 'keyboard', needs: ['elements'], skip, run: tabOrder },
  ];
}

async function timeline(trial: Trial): Promise<string> {
  const { response_ms, shortest_state_ms } = await act(trial, `right-click ${FIELD}`);
  await act(trial, 'key Escape');
  expect(typeof response_ms === 'number', 'the film does not show the menu opening');
  return `saw a menu open after ${response_ms} ms, and would see a state of ${shortest_state_ms} ms`;
}

async function tabOrder({ seer, window, desktop, signal }: Trial): Promise<string> {
  const obstacle = await desktop.tabSkips?.(signal);
  if (obstacle) throw new SeerError('dependency_missing', obstacle, { nextAction: 'Then run the self-test again.' });
  const rules = KEYBOARD_RULES.join(',');
  const result = await seer<AuditResult>('audit', '--window-id', window.id, '--keyboard', '--rule', rules);
  const stops = result.focus_order ?? [];
  expect(result.status === 'pass', result.summary);
  expect(
    stops.some(({ name, visible }) => name === SAMPLE_TEXT.button && visible),
    'Tab was not seen to reach the button',
  );
  return `followed the focus through ${countOf(stops.length, 'stop')}`;
}

function chooserOf({ window }: Trial, purpose: string): Omit<Sample, 'lifetimeSeconds'> {
  return { ...SAMPLE_TEXT, title: `${window.title} ${purpose}` };
}

async function resize(trial: Trial): Promise<string> {
  const size = { ...sizeOf(trial.window.bounds), width: trial.window.bounds.width + 40 };
  const { window } = await act(trial, `resize ${formatSize(size)}`);
  expect(window?.bounds.width === size.width, `the window is ${window?.bounds.width} points wide, not ${size.width}`);
  return 'the window grew by 40 points';
}

function choose(trial: Trial): Promise<string> {
  const path = join(trial.folder, CHOSEN_FILE);
  writeAtomic(path, 'Seer chose this.');
  return withChooser(trial, chooserOf(trial, 'to choose in'), async (window, answer) => {
    // A chooser shows the user's files, so its answers are not saved.
    const seer = seerRunner({ ...trial, env: { ...trial.env, [ANSWER_LOG_VARIABLE]: '' } }, trial.folder);
    await act({ ...trial, window, seer }, `choose ${path}`);
    expect((await answer())?.includes(CHOSEN_FILE) === true, 'the chooser did not hand over the file');
    return 'the chooser handed over the file';
  });
}

async function act({ seer, window }: Trial, ...steps: string[]): Promise<ActResult> {
  const result = await seer<ActResult>('act', '--window-id', window.id, '--timeout', 20, ...steps);
  expect(result.status === 'pass', result.summary);
  return result;
}
