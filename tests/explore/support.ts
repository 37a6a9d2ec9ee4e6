import { scaleBox } from '../../helpers/base/geometry.ts';
import { type Conduct, movesOn } from '../../helpers/core/explore/moves.ts';
import { sightOf } from '../../helpers/core/explore/sight.ts';
import { type Shown, surfaceOf } from '../../helpers/core/explore/surface.ts';
import { onlyShown, pictured } from '../../helpers/core/view/view.ts';
import { viewOf } from '../corpus/replay.ts';
import { readView } from '../corpus/store.ts';

/** A view of the corpus, as exploring takes it. */
export function recorded(name: string): Shown {
  const view = readView(name);
  return {
    elements: pictured(onlyShown(viewOf(view))),
    layers: view.layers.map((layer) => ({ ...layer, bounds: scaleBox(layer.bounds, 1 / view.scale) })),
    front: view.layers.findLastIndex(({ kind }) => kind !== 'popup'),
  };
}

export function sightAt(shown: Shown, conduct: Partial<Conduct> = {}) {
  const surface = surfaceOf(shown);
  const usual: Conduct = {
    isCautious: false,
    avoid: [],
    scrollers: [],
    selectorOf: ({ id, name }) => name ?? `@${id}`,
  };
  return sightOf(surface, shown, movesOn(surface, shown, { ...usual, ...conduct }));
}
