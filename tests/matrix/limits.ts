import { readFileSync } from 'node:fs';

// The cells where a toolkit withholds what the contract asks for. Seer says so there; a limit never excuses a wrong result.
// `on` names the releases, if not all.

export const LIMITS = [
  {
    toolkits: ['GTK 4', 'libadwaita'],
    on: ['debian-12'],
    controls: ['toggle'],
    aspects: ['outline', 'step', 'disabled'],
    reason: 'GTK 4.8 does not say whether a toggle button is pressed, so `check` refuses it. `click` toggles it.',
  },
  {
    toolkits: ['libadwaita'],
    on: ['debian-12'],
    controls: ['text', 'password'],
    aspects: ['outline'],
    reason: 'An entry row of libadwaita 1.2 does not say that it has the focus.',
  },
  {
    toolkits: ['libadwaita'],
    on: ['debian-13'],
    controls: ['number'],
    aspects: ['outline', 'step', 'disabled', 'covered', 'modal'],
    reason: 'A spin row of libadwaita 1.7 is not in the tree, so `fill` refuses its name. Give its point.',
  },
  {
    toolkits: ['Qt widgets'],
    controls: ['popover'],
    aspects: ['step'],
    reason: 'Qt gives no element for a widget inside a menu, so `check` refuses it. `click` finds it by OCR.',
  },
  {
    toolkits: ['wxWidgets', 'Swing'],
    controls: ['sorting'],
    aspects: ['outline', 'covered'],
    reason:
      'The headers of columns are not in the tree. A step finds them by OCR, so a covered one is "no such element".',
  },
  {
    toolkits: ['wxWidgets'],
    controls: ['sidebar'],
    aspects: ['outline', 'covered'],
    reason:
      'The rows of a tree control are not in the tree. A step finds them by OCR, so a covered one is "no such element".',
  },
];

export const limitOf = (toolkit, { control, aspect, kind }) =>
  kind === 'unable' &&
  LIMITS.find(
    (limit) =>
      limit.toolkits.includes(toolkit) &&
      (limit.controls?.includes(control) ?? true) &&
      limit.aspects.includes(aspect) &&
      (limit.on?.includes(RELEASE) ?? true),
  );

const system = readFileSync('/etc/os-release', 'utf8');
export const RELEASE = ['ID', 'VERSION_ID']
  .map((key) => new RegExp(`^${key}="?([^"\n]*)`, 'm').exec(system)?.[1])
  .join('-');
