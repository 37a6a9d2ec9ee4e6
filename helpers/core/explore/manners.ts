import { bare } from '../elements/lookup.ts';

// What a control's name suggests. Names order the work and spare some presses; only the sandbox prevents harm.

const QUITS = /^(quit|exit|log ?out|sign out|restart|shut ?down|close (all )?windows?)\b/i;
const WINDOW_CONTROL =
  /^(minimi[sz]e|maximi[sz]e|restore|zoom|(enter |leave |toggle )?full ?screen( mode)?|hide others|show all)$/i;
const LEAVES =
  /^((\S+ )?help( contents)?|contents|(user )?(manual|guide)|documentation|wiki|faq|forums?)$|\b(handbook|web ?site|home ?page|online|donate|bug report|report (an? )?(bug|issue|problem)|get involved|translate this|release notes|(in|with) (a |the )?(browser|terminal|file manager)|open (a )?terminal|externally|containing folder)\b|^(https?:|www\.)/i;
const OPENS =
  /\b(preferences|settings|options|about|properties|shortcuts|advanced|details|more|menu|credits|licen[cs]e|legal|configure)\b/i;
const OPENS_MENU = /^((main|primary|application|open|show) )?menu$/i;
const DISMISSES = /^(close|cancel|done|dismiss|back|go back|no)$/i;
const ACTS =
  /^(ok|yes|apply|undo|redo|cut|copy|paste|delete|select all|zoom (in|out)|(move |go )?(up|down)|(restore |reset to )?defaults|reset)$/i;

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
export const leavesApp = named(LEAVES);
export const suggestsScreen = named(OPENS);
export const opensMenu = named(OPENS_MENU);
export const dismisses = named(DISMISSES);
export const onlyActs = named(ACTS);

/** By convention, it asks before it does anything. */
export function endsInDots(label: string): boolean {
  return /(…|\.\.\.)\s*(\t.*)?$/.test(label);
}
