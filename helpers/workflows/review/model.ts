import type { Box, Point, Size } from '../../base/geometry.ts';

// What the page's writer hands to its script, as JSON inside the page.

export type Status = 'pass' | 'fail' | 'error' | 'needs_baseline';

/** In the order of the page. */
export const STATUS_WORDS: Record<Status, string> = {
  fail: 'failed',
  error: 'error',
  needs_baseline: 'new',
  pass: 'passed',
};

/** What a page calls things. */
export interface Terms {
  /** One entry of the list. */
  noun: string;
  sides: [baseline: string, current: string];
}

export const CHECK_TERMS: Terms = { noun: 'check', sides: ['Baseline', 'Current'] };

/** An embedded image, and where it lies on its picture. */
export interface Layer extends Box {
  id: string;
}

/** Its layers are drawn in order, so a picture can be another one plus the pixels that differ. */
export interface PagePicture extends Size {
  layers: Layer[];
  /** If it shows more than one window. */
  surfaces?: Surface[];
}

/** Without the room that dialogs and popups take. */
export function windowSize(picture: PagePicture): Size {
  return picture.surfaces?.[0]?.bounds ?? picture;
}

export interface Pictures {
  baseline?: PagePicture;
  current?: PagePicture;
  /** The changed pixels alone, on a transparent ground. */
  diff?: PagePicture;
}

/** A sentence about the picture, and the places that it speaks of, if it has any. */
export interface Mark {
  kind: string;
  summary: string;
  boxes: Box[];
  /** A changed pixel near the middle, for a zoom that has no room for the whole. */
  spot?: Point;
  /** A window that is no part of the picture. */
  picture?: PagePicture;
  signature?: string;
  follows?: number;
}

export interface PageCause {
  summary: string;
  /** What the sentence says on each check that shows it, by the check's name. */
  checks: [name: string, summary: string][];
  isFault?: boolean;
}

export interface PageStep {
  summary: string;
  status: string;
}

/** An entry of the timeline. */
export interface PageMoment {
  time: string;
  summary: string;
  isNoticeable: boolean;
  box?: Box;
  picture: PagePicture;
}

/** The window, a dialog or a popup. */
export interface Surface {
  /** Empty for the window. */
  label: string;
  bounds: Box;
}

export interface PageMask {
  label: string;
  bounds: Box[];
}

export interface PageCheck {
  name: string;
  status: Status;
  /** The status, as the page says it. */
  word: string;
  summary: string;
  description?: string;
  variant?: string;
  /** The run to approve, or null if approving would not help. */
  approvableRun: string | null;
  /** What approving cannot mend. */
  objections: string[];
  /** It may be ticked along with others, by the rule of "seer approve --all". */
  isForBulk: boolean;
  /** Shared by the checks in which the same element, in the same surroundings, changed in the same way. */
  sameChange?: string;
  facts: [label: string, value: string][];
  notes: string[];
  /** Failed assertions, the audit's findings and warnings. */
  problems: Mark[];
  nextAction?: string;
  steps: PageStep[];
  timeline?: PageMoment[];
  log?: string;
  changes: Mark[];
  changesOmitted: number;
  masks: PageMask[];
  pictures: Pictures;
  /** The current image was compared after scaling to the baseline's size. */
  stretched: boolean;
  /** Its one picture is of the old side. */
  showsBaseline?: boolean;
}

export interface PageData {
  title: string;
  verdict?: string;
  terms: Terms;
  checks: PageCheck[];
  causes: PageCause[];
  approveFlags: string[];
}
