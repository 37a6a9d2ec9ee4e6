import { hasCode } from '../../base/errors.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import type { AppSession, Framed } from './watched.ts';

/** As a window manager would, once for each window that opens or comes to the front. */
export async function giveFocus({ desktop, signal, watched }: AppSession, { windows, stack }: Framed): Promise<void> {
  if (windows.some(isPopup)) return;
  watched.focus ??= { seen: new Set() };
  const { focus } = watched;
  // A window that opened just as another was being raised lies behind that one.
  const front = stack.find(({ id }) => !focus.seen.has(id)) ?? stack[0]!;
  for (const { id } of stack) focus.seen.add(id);
  if (front.id === focus.id) return;
  focus.id = front.id;
  await desktop.activate(front, signal).catch((error) => {
    // The state is recorded either way, and a failed check names it.
    if (!hasCode(error, 'focus_failed', 'accessibility_required', 'subprocess_failed')) throw error;
  });
}
