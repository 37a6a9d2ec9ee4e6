/** How reading a window's elements fails where there is no tree to be had, though the app may be well. */
export const NO_TREE = [
  'window_unavailable',
  'window_ambiguous',
  'accessibility_required',
  'accessibility_failed',
] as const;
