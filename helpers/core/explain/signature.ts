import { createHash } from 'node:crypto';
import type { Change } from '../../base/contracts/comparison.ts';
import { sizeOf } from '../../base/geometry.ts';
import type { Image } from '../image/image.ts';
import type { Cause, Explanation } from './cause.ts';
import { changeOf } from './sentences.ts';

const DIGITS = 12;
/** What says where a cause lies, or how much lay around it. That differs from screen to screen. */
const CIRCUMSTANCES: readonly string[] = ['box', 'at', 'bounds', 'places'];

/** The entry of `changes` for a difference. `pictures` gives the changed place, before and after. */
export function signedChange(found: Explanation, index: number, pictures: () => Image[] = () => []): Change {
  const hash = createHash('sha256');
  const essence = essenceOf(found.cause);
  hash.update(
    JSON.stringify(essence ?? found.cause, (key, value) => (CIRCUMSTANCES.includes(key) ? undefined : value)),
  );
  if (essence === undefined)
    for (const image of pictures()) hash.update(JSON.stringify(sizeOf(image))).update(image.data);
  return { ...changeOf(found, index, 'difference'), signature: hash.digest('hex').slice(0, DIGITS) };
}

/** What makes it the same cause on another screen. Undefined if its words say too little, so that its pixels must agree too. */
function essenceOf(cause: Cause): unknown {
  switch (cause.type) {
    case 'look':
    case 'areaLook':
      return cause.colours ?? ('thing' in cause && cause.thing.name ? cause : undefined);
    case 'viewResized':
    case 'layerResized': {
      const [before, title] = 'layer' in cause ? [cause.layer.bounds, cause.layer.title] : [cause.before, null];
      return [title, cause.after.width - before.width, cause.after.height - before.height];
    }
    case 'theme':
    case 'language':
      return cause.type;
    case 'areaMoved':
    case 'faint':
      return undefined;
    case 'popup':
      return cause.texts.length > 0 ? cause : undefined;
    default:
      return 'thing' in cause && cause.type !== 'text' && !cause.thing.name && !cause.thing.beside ? undefined : cause;
  }
}
