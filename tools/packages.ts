import { installCommand } from '../helpers/desktop/common/packages.ts';

// Prints the command that installs all that Seer and its demo use on this system.
console.log(
  installCommand([
    ...(['Xvfb', 'dbus-daemon', 'a font', 'accessibility', 'bwrap'] as const),
    ...(['tesseract', 'ffmpeg', 'faketime', 'zenity', 'demo'] as const),
  ]),
);
