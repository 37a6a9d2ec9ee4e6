import { countOf } from '../../../base/words.ts';
import type { PageCause, PageCheck, PageData } from '../model.ts';
import { byId, element, setPressed } from './dom.ts';
import { recall, remember } from './memory.ts';

/** What changed, one line to a cause. Choosing one narrows the list to the checks that show it. */
export class CauseList extends EventTarget {
  private readonly causes: PageCause[];
  private readonly buttons: HTMLButtonElement[];
  private chosen: PageCause | undefined;

  constructor({ causes, checks, terms }: PageData) {
    super();
    this.causes = causes;
    this.buttons = causes.map((cause) => {
      const count = new Set(cause.checks.map(([name]) => name)).size;
      const button = element(
        'button',
        cause.isFault ? 'fail' : '',
        element('span', 'sentence', cause.summary),
        element('span', 'count', countOf(count, terms.noun)),
      );
      button.addEventListener('click', () => {
        this.choose(this.chosen === cause ? undefined : cause);
        this.dispatchEvent(new Event('change'));
      });
      return button;
    });
    byId('cause-list').append(...this.buttons.map((button) => element('li', '', button)));
    byId('cause-count').textContent = countOf(causes.length, 'cause');
    // One check lists its changes itself.
    byId('causes').hidden = causes.length === 0 || checks.length < 2;
    this.choose(causes.find(({ summary }) => summary === recall('cause')));
  }

  choose(cause: PageCause | undefined): void {
    this.chosen = cause;
    for (const [index, button] of this.buttons.entries()) setPressed(button, this.causes[index] === cause);
    remember('cause', cause?.summary ?? '');
  }

  holds(check: PageCheck): boolean {
    return !this.chosen || this.sentenceOn(check) !== undefined;
  }

  /** How the chosen cause shows on a check. */
  sentenceOn({ name }: PageCheck): string | undefined {
    return this.chosen?.checks.find(([other]) => other === name)?.[1];
  }
}
