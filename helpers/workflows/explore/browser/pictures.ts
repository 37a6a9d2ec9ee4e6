import { byId, element } from '../../review/browser/dom.ts';
import type { MapScreen } from '../map-model.ts';

const waiting: WeakMap<Element, () => void> = new WeakMap();
/** Hundreds of pictures would take seconds to decode at once. */
const nearView: IntersectionObserver = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      waiting.get(target)!();
      nearView.unobserve(target);
    }
  },
  { rootMargin: '800px' },
);

export function pictureOf({ image, size, name }: MapScreen, when: 'now' | 'in view'): HTMLElement {
  if (image === null) return element('span', 'absent', 'The page had no room for this picture.');
  const picture = Object.assign(element('img', ''), size, {
    alt: when === 'now' ? `The screen ${name}` : '',
    decoding: 'async',
  });
  const load = (): void => picture.setAttribute('src', `data:image/png;base64,${byId(image).textContent}`);
  waiting.set(picture, load);
  if (when === 'now') load();
  else nearView.observe(picture);
  return picture;
}
