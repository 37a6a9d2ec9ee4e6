import { bare } from '../elements/lookup.ts';

// What a control's name suggests. Names order the work and spare some presses; only the sandbox prevents harm.

const QUITS = /^(quit|exit|log ?out|sign out|shut ?down|close (all )?windows?)\b|^restart( now)?$/i;
const WINDOW_CONTROL = /^(minimi[sz]e|maximi[sz]e|(enter |leave |toggle )?full ?screen( mode)?)$/i;
/** Elsewhere than in a system's menu bar, these are the app's own commands. */
const ARRANGES = /^(zoom|show all|bring all to front|fill|center)$/i;
const LEAVES =
  /^((\S+ )?help( contents)?|contents|(user )?(manual|guide)|documentation|wiki|faq|forums?)$|\b(handbook|web ?site|home ?page|online|donate|bug report|report (an? )?(bug|issue|problem)|get involved|translate this|release notes|(in|with) (a |the )?(browser|terminal|file manager)|open (a )?terminal|externally|containing folder)\b|^(https?:|www\.)/i;
/** What a system adds to every app's menu bar. These act outside the app, or hide it. */
const SYSTEM_ITEM =
  /^(services|share|speech|autofill|writing tools|(start|stop) dictation|emoji & symbols|move & resize|full screen tile|move to .*|hide (others|(?!.*(bar|panel|inspector)$)\S+))$/i;
const OPENS =
  /\b(preferences|settings|options|about|properties|shortcuts|advanced|details|more|menu|credits|licen[cs]e|legal|configure)\b|^(next|continue)$/i;
const OPENS_MENU = /^((main|primary|application|open|show) )?menu$/i;
const DISMISSES = /^(close|cancel|dismiss|back|go back)$/i;
const DECLINES = /^(cancel|no)$/i;
const ACTS =
  /^(ok|yes|no|apply|undo|redo|cut|copy|paste|delete|select all|zoom (in|out)|(move |go )?(up|down)|(restore |reset to )?defaults|reset)$/i;

/** A name without the shortcut that a tooltip adds to it. */
export function plainName(label: string): string {
  return bare(label.replace(/\s*\((Ctrl|Alt|Shift|Cmd|F\d)[^)]*\)\s*$/, ''));
}

const named =
  (pattern: RegExp) =>
  (label: string): boolean =>
    pattern.test(plainName(label));

export const quits = named(QUITS);
export const movesWindow = named(WINDOW_CONTROL);
export const arrangesWindows = named(ARRANGES);
export const leavesApp = named(LEAVES);
export const suggestsScreen = named(OPENS);
export const opensMenu = named(OPENS_MENU);
export const dismisses = named(DISMISSES);
export const declines = named(DECLINES);
export const isSystemItem = named(SYSTEM_ITEM);
export const onlyActs = named(ACTS);

/** By convention, it asks before it does anything. */
export function endsInDots(label: string): boolean {
  return /(…|\.\.\.)\s*(\t.*)?$/.test(label);
}

/** A title bar's buttons may have only a role to go by. */
export function titleBarName(nativeRole: string | null): string | undefined {
  return /^AX(Close|Minimize|Zoom|FullScreen)Button$/.exec(nativeRole ?? '')?.[1];
}
