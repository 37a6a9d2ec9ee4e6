import { announce, element } from '../../review/browser/dom.ts';
import type { Route } from '../map-model.ts';

export function linkTo(name: string, className: string, ...content: (Node | string)[]): HTMLAnchorElement {
  return Object.assign(element('a', className, ...content), { href: `#${encodeURIComponent(name)}` });
}

/** The steps, and a command that takes them. */
export function routeParts({ steps, command }: Route): HTMLElement[] {
  const line = element('code', 'command', command);
  const copy = element('button', '', 'Copy the command');
  copy.addEventListener('click', async () => {
    getSelection()!.selectAllChildren(line);
    // A page from a file or a plain server may have no clipboard, and then the selection must do.
    const isCopied = await navigator.clipboard?.writeText(command).then(
      () => true,
      () => false,
    );
    copy.textContent = isCopied ? 'Copied' : 'Selected: copy it now';
    announce(copy.textContent);
  });
  const list = element('ol', 'steps', ...steps.map((step) => element('li', '', step)));
  return [steps.length > 0 ? list : element('p', 'faint', 'None: just start the app.'), line, copy];
}
