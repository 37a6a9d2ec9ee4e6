import { COORDINATES, type Profile } from '../profile.ts';

export const OR_PIXELS = 'or read the pixels with --source ocr.';

/** A toolkit that is taken at its word, and asked nothing that may harm it. */
export const OTHER: Profile = {
  turnOn: 'Read the pixels with --source ocr.',
  coordinates: COORDINATES.screen,
  isShowing: ({ showing }) => showing,
};
