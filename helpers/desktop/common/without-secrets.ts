import type { Session } from '../../base/session.ts';
import { blank, INEXACT, misreadingsOf } from '../../core/secrets/secret.ts';
import { keepSecret, secretsOn } from '../processes/secrets.ts';
import type { Desktop, Window } from './desktop.ts';

/** A label that is merely like a weak password is read with more confidence than this; a misread password is not. */
export const SURE_READING = 0.9;

/** The desktop, with secrets blanked in all the text that it gives. This is where text enters Seer. */
export function withoutSecrets(desktop: Desktop, place: Pick<Session, 'env'>): Desktop {
  // A tree is found by its window's real title.
  const titles = new Map<number, string>();
  const real = (window: Window): Window => ({ ...window, title: titles.get(window.id) ?? window.title });
  return {
    ...desktop,
    async listWindows(signal) {
      const list = await desktop.listWindows(signal);
      const secrets = secretsOn(place);
      for (const window of secrets.length > 0 ? [...list.windows, ...list.popups] : []) {
        const title = blank(window.title, secrets);
        if (title === window.title) titles.delete(window.id);
        else titles.set(window.id, window.title);
        window.title = title;
      }
      return list;
    },
    async readElements(window, signal, options) {
      const tree = await desktop.readElements(real(window), signal, options);
      const secrets = secretsOn(place);
      for (const element of secrets.length > 0 ? tree.elements : [])
        for (const field of ['name', 'value', 'placeholder', 'identifier'] as const) {
          const text = String(element[field] ?? '');
          const blanked = blank(text, secrets);
          if (blanked !== text) element[field] = blanked;
        }
      return tree;
    },
    async readText(image, request, signal) {
      const lines = await desktop.readText(image, request, signal);
      const known = secretsOn(place);
      for (const line of lines.filter(({ confidence }) => known.length > 0 && confidence < SURE_READING))
        for (const { text = '', marker, pid } of known)
          for (const word of misreadingsOf(blank(line.text, known), text))
            if (!word.includes(marker)) keepSecret(place, word, marker + INEXACT, pid);
      const secrets = secretsOn(place);
      return lines.map((line) => ({ ...line, text: blank(line.text, secrets) }));
    },
  };
}
