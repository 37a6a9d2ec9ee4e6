import type { Crash, ExploredScreen, NotPressed, Restraint } from '../../base/contracts/explore.ts';
import type { Size } from '../../base/geometry.ts';

/** What the map's script is given. Steps are in words. */
export interface MapData {
  title: string;
  summary: string;
  notes: string[];
  screens: MapScreen[];
  crashes: (Omit<Crash, 'steps'> & Route)[];
}

export interface Route {
  steps: string[];
  /** Goes there again, from a shell. */
  command: string;
}

export interface MapScreen extends Omit<ExploredScreen, 'steps' | 'picture'>, Route {
  /** The id of the element that holds its picture; null if the page had no room left. */
  image: string | null;
  size: Size;
  notPressed: NotPressed[];
}

export const RESTRAINT_WORDS: Record<Restraint, string> = {
  time: 'Exploring ended first',
  depth: 'Deeper than --depth',
  failed: 'A step could not press it',
  unreachable: 'No selector names it',
  unsafe: 'Not safe without a sandbox',
  avoided: 'Named by --avoid',
  quits: 'Quits',
  external: 'Leads out of the app',
  window: 'Only sizes or copies the window',
  chooser: "Opens one of the system's choosers",
  alike: 'One of many alike',
  disabled: 'Never enabled',
};
