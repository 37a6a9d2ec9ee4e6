import { byId, element, onClick } from './dom.ts';

/** A line of the help, and what each of its keys does. Keys are named as in KeyboardEvent.key, letters in capitals. */
export type Shortcut = [meaning: string, actions: Record<string, () => void>];

const ARROWS: Record<string, string> = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→' };

/** One table drives both the keys and their help. */
export function watchKeys(given: Shortcut[]): void {
  const dialog = byId<HTMLDialogElement>('keys');
  const shortcuts: Shortcut[] = [...given, ['This help', { '?': () => dialog.showModal() }]];
  const actions = new Map(shortcuts.flatMap(([, keys]) => Object.entries(keys)));
  for (const [meaning, keys] of shortcuts) {
    const names = Object.keys(keys).map((key) => key.replace(/Arrow\w+/, (arrow) => ARROWS[arrow]!));
    byId('key-list').append(
      element('dt', '', ...names.map((name) => element('kbd', '', name))),
      element('dd', '', meaning),
    );
  }
  onClick('show-keys', () => dialog.showModal());
  onClick('close-keys', () => dialog.close());
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector('dialog[open]'))
      return;
    if (target instanceof HTMLElement && target.matches('textarea, select, input:not([type=checkbox])')) {
      if (key === 'Enter' || key === 'Escape') target.blur();
      return;
    }
    if (key.length === 1 && !byId<HTMLInputElement>('keys-on').checked) return;
    const action = actions.get(key.length === 1 ? key.toUpperCase() : `${event.shiftKey ? 'Shift ' : ''}${key}`);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
