/** All that Seer asks an X server for. The build leaves out the library's code for the others. */
export const EXTENSIONS = [
  'big-requests',
  'composite',
  'damage',
  'record',
  'res',
  'shape',
  'xinerama',
  'xkb',
  'xtest',
] as const;

export type ExtensionName = (typeof EXTENSIONS)[number];
