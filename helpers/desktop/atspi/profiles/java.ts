import type { Profile } from '../profile.ts';
import { OR_PIXELS, OTHER } from './other.ts';

/** Swing and AWT, through the Java ATK Wrapper. */
export const JAVA: Profile = {
  ...OTHER,
  turnOn: `Install libatk-wrapper-java, and start Java with -Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper and the wrapper's jar on its class path, ${OR_PIXELS}`,
  // A frame has no box at all, and a dialog's includes its decoration.
  measuresByContent: true,
  ignoresDecoration: true,
  givesAllProperties: true,
};
