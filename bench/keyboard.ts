import { mkdtempSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import type { AuditResult } from '../helpers/base/contracts/look.ts';
import type { AuditRequest } from '../helpers/base/contracts/requests.ts';
import { KEYBOARD_RULES } from '../helpers/base/contracts/rule-names.ts';
import { withTempDir } from '../helpers/base/files.ts';
import { mapInLanes } from '../helpers/base/lists.ts';
import { openSession } from '../helpers/base/session.ts';
import { chooseRules } from '../helpers/core/audit/choice.ts';
import { tryKeyboard } from '../helpers/operations/keyboard/try-keyboard.ts';
import { observe } from '../helpers/operations/observe/observe.ts';
import { forVerdict } from '../helpers/operations/observe/patience.ts';
import { withWatched } from '../helpers/workflows/check/arrive.ts';
import { perform } from '../helpers/workflows/operations.ts';
import { controlsOf, formCommand, RULE_OF, TOOLKITS } from './keyboard-forms.ts';
import { type Figure, shareAtLeast } from './measure.ts';

/** Ten faults, planted in each toolkit. */
const FORMS = [
  ['field Street', 'button Browse unreachable', 'field Town', 'check Default ringless', 'slider Zoom', 'button Apply'],
  [
    'check Sync',
    'field Token unreachable',
    'editor Remarks',
    'button Reset ringless',
    'field Port',
    'button Skip hidden',
    'button Done',
  ],
  ['field Title', 'radio Draft', 'radio Final', 'field Code trap', 'slider Speed', 'button Publish'],
  ['field User', 'field Team', 'slider Quota unreachable', 'field Phone', 'field Room early', 'button Invite'],
  ['button Back', 'check Terms unreachable', 'field Coupon', 'button Pay trap', 'check Receipt'],
].map((phrases) => controlsOf(...phrases));

/** A command line, then the steps that reach the screen. */
const UNTOUCHED: [string, ...string[]][] = [
  ['mousepad --disable-server'],
  ['mousepad --disable-server', 'menu Edit > Preferences'],
  ['mousepad --disable-server', 'menu Search > Find and Replace'],
  ['featherpad --standalone'],
  ['featherpad --standalone', 'menu Options > Preferences'],
  ['featherpad --standalone', 'menu File > Open'],
  ['geany --new-instance --no-terminal'],
  ['geany --new-instance --no-terminal', 'menu Search > Find in Files'],
  ['geany --new-instance --no-terminal', 'menu Edit > Preferences'],
  ['galculator'],
  ['galculator', 'menu Edit > Preferences'],
  ['gnome-text-editor --standalone'],
  ['gnome-text-editor --standalone', 'key ctrl+f'],
  ['kcalc'],
  ['kcalc', 'menu Settings > Science Mode'],
  ['kcalc', 'key ctrl+shift+,'],
  ['meld'],
  ['meld', 'key ctrl+,'],
  ['gnome-font-viewer'],
  ['speedcrunch', 'key ctrl+5'],
  ['gnome-calculator'],
  ['gnome-clocks'],
  ['gnome-clocks', 'click Timer'],
  ['kwrite'],
  ['kwrite', 'key ctrl+r'],
  ['speedcrunch'],
  ['gucharmap'],
  ['gucharmap', 'key ctrl+f'],
  ['kcharselect'],
  ['gnome-characters'],
];
/** Kept aside while the first thirty were studied. */
export const SECOND_ROUND: typeof UNTOUCHED = [
  ['mousepad --disable-server', 'menu Edit > Preferences', 'click tab:Editor'],
  ['mousepad --disable-server', 'menu Edit > Preferences', 'click tab:Window'],
  ['mousepad --disable-server', 'menu Search > Go to'],
  ['mousepad --disable-server', 'menu Help > About'],
  ['mousepad --disable-server', 'menu File > Save As'],
  ['featherpad --standalone', 'menu Options > Preferences', 'click tab:Text'],
  ['featherpad --standalone', 'menu Options > Preferences', 'click tab:Shortcuts'],
  ['featherpad --standalone', 'key ctrl+r'],
  ['featherpad --standalone', 'key ctrl+m'],
  ['geany --new-instance --no-terminal', 'menu Search > Replace'],
  ['geany --new-instance --no-terminal', 'menu Build > Set Build Commands'],
  ['geany --new-instance --no-terminal', 'menu Edit > Preferences', 'click tab:Tools'],
  ['geany --new-instance --no-terminal', 'menu Project > New'],
  ['galculator', 'menu View > Scientific Mode'],
  ['galculator', 'menu Edit > Preferences', 'click tab:Constants'],
  ['gnome-text-editor --standalone', 'key ctrl+?'],
  ['kcalc', 'menu Settings > Numeral System Mode'],
  ['kcalc', 'menu Help > About KCalc'],
  ['meld', 'click File'],
  ['gnome-calculator --mode=programming'],
  ['gnome-calculator', 'key ctrl+?'],
  ['gnome-clocks', 'click Stopwatch'],
  ['gnome-clocks', 'click Alarms', 'key ctrl+n'],
  ['kwrite', 'key ctrl+shift+,'],
  ['kwrite', 'key ctrl+g'],
  ['gucharmap', 'click tab:Character Details'],
  ['kcharselect', 'menu Help > About KCharSelect'],
  ['gtk3-icon-browser'],
  ['gtk4-print-editor'],
  ['zenity --forms --add-entry=Name --add-password=Secret --add-combo=Size --combo-values=Small'],
];
/** Mostly apps that neither earlier round had. */
export const THIRD_ROUND: typeof UNTOUCHED = [
  ['xfce4-terminal --disable-server'],
  ['xfce4-terminal --disable-server', 'menu Edit > Preferences'],
  ['xfce4-terminal --disable-server', 'key ctrl+shift+f'],
  ['qterminal'],
  ['qterminal', 'menu File > Preferences'],
  ['gedit --standalone'],
  ['gedit --standalone', 'key ctrl+h'],
  ['gedit --standalone', 'key ctrl+o'],
  ['file-roller'],
  ['file-roller', 'key ctrl+n'],
  ['baobab'],
  ['kfind'],
  ['kfind', 'click tab:Contents'],
  ['kfind', 'click tab:Properties'],
  ['ristretto'],
  ['ristretto', 'menu Edit > Preferences'],
  ['thunar'],
  ['thunar', 'menu Edit > Preferences'],
  ['thunar', 'key ctrl+shift+n'],
  ['pcmanfm-qt'],
  ['pcmanfm-qt', 'menu Edit > Preferences'],
  ['dconf-editor'],
  ['ark'],
  ['ark', 'key ctrl+shift+,'],
  ['abiword'],
  ['abiword', 'menu Format > Font'],
  ['qalculate-gtk', 'menu Edit > Preferences'],
  ['gtk4-demo'],
  ['zenity --password --username'],
  ['zenity --scale'],
];
const TIMED_STOPS = 20;
const TARGET_SECONDS = 3;
const LANES = 2;

export function measure(): Promise<Figure[]> {
  return withTempDir(openSession(), async (cwd) => [
    await planted(cwd),
    ...(await untouched(cwd)),
    ...(await untouched(cwd, SECOND_ROUND)),
    ...(await untouched(cwd, THIRD_ROUND)),
    ...(await speed(cwd)),
  ]);
}

function audit(cwd: string, request: AuditRequest): Promise<AuditResult> {
  return perform('audit', openSession({ cwd }), { ...request, keyboard: true, rule: [...KEYBOARD_RULES] });
}

export async function planted(cwd: string): Promise<Figure> {
  const screens = TOOLKITS.flatMap((toolkit) => FORMS.map((controls) => ({ toolkit, controls })));
  const outcomes = await mapInLanes(screens, LANES, async ({ toolkit, controls }) => {
    const command = formCommand(toolkit, controls, mkdtempSync(join(cwd, 'page-')));
    const { findings } = await audit(cwd, { command, clean: true });
    const faulty = controls.filter(({ fault }) => fault);
    for (const { severity, summary } of findings)
      if (severity === 'error' && !faulty.some(({ name }) => summary.includes(name)))
        console.error(`false: ${toolkit}: ${summary}`);
    return faulty.map(({ name, fault }) => {
      const isFound = findings.some(({ rule, summary }) => rule === RULE_OF[fault!] && summary.includes(name));
      if (!isFound) console.error(`missed: ${toolkit}: ${name} ${fault}`);
      return isFound;
    });
  });
  return shareAtLeast(
    'Planted keyboard faults found',
    outcomes.flat().filter(Boolean).length,
    outcomes.flat().length,
    90,
  );
}

/** Every error is counted as false here. Read what it prints, since real apps have real faults. */
export async function untouched(cwd: string, screens: typeof UNTOUCHED = UNTOUCHED): Promise<Figure[]> {
  const results = await mapInLanes(screens, LANES, async ([line, ...steps]) => {
    const result = await audit(cwd, { command: line.split(' '), steps, sandbox: true }).catch((error: Error) => error);
    const told =
      result instanceof Error
        ? [result.message]
        : [
            `${result.focus_order?.length} stops; ${result.summary}`,
            ...result.findings.map(({ severity, summary }) => `${severity}: ${summary}`),
            ...result.notes,
          ];
    console.error([[line, ...steps].join(', '), ...told].join('\n  '));
    return result instanceof Error ? undefined : result;
  });
  const errors = results.flatMap(
    (result) => result?.findings.filter(({ severity }) => severity === 'error') ?? [],
  ).length;
  const judged = results.filter((result) => result?.focus_order && result.rules_not_run.length === 0).length;
  return [
    {
      what: `Errors on ${screens.length} untouched screens`,
      measured: String(errors),
      target: 'at most 1 false',
      met: errors <= 1,
    },
    { what: 'Of those screens, walked whole', measured: String(judged), target: '', met: null },
  ];
}

export async function speed(cwd: string): Promise<Figure[]> {
  const kinds = ['field', 'check', 'button', 'slider'];
  const controls = controlsOf(
    ...Array.from({ length: TIMED_STOPS }, (_, index) => `${kinds[index % kinds.length]} Item${index}`),
  );
  return mapInLanes(TOOLKITS, 1, (toolkit) => {
    const command = formCommand(toolkit, controls, mkdtempSync(join(cwd, 'page-')));
    return withWatched(openSession({ cwd }), { command, clean: true }, { givesFocus: true }, async (session) => {
      const view = await observe(session, { patience: forVerdict(), elements: 'wanted' });
      const startMs = performance.now();
      const { stops } = await tryKeyboard(session, view, chooseRules([], [], { audit: false, keyboard: true }));
      const seconds = (performance.now() - startMs) / 1000;
      return {
        what: `Walking ${stops.length} stops in ${toolkit}`,
        measured: `${seconds.toFixed(1)} s, at a load of ${loadavg()[0]!.toFixed(1)}`,
        target: `${TARGET_SECONDS} s`,
        met: stops.length >= TIMED_STOPS && seconds <= TARGET_SECONDS,
      };
    });
  });
}
