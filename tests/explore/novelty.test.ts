import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Move } from '../../helpers/core/explore/moves.ts';
import { Place } from '../../helpers/core/explore/novelty.ts';
import type { Sight } from '../../helpers/core/explore/sight.ts';

const PAGE = 7;
const move = (kind: Move['kind'], id: string): Move => ({
  id,
  kind,
  label: id,
  odds: 0,
  step: { click: id },
  line: [PAGE],
});

/** Texts that start with a capital lie in the page that scrolls. */
function sight(buttons: string[], texts: string[]): Sight {
  return {
    ...{
      kind: 'window',
      title: '',
      controls: buttons,
      texts,
      pages: [],
      skeleton: `${buttons.length} ${texts.length}`,
    },
    moves: [...buttons.map((id) => move('button', id)), move('scroll', 'down')],
    lines: Object.fromEntries([...buttons, ...texts].map((token) => [token, /^[A-Z]/.test(token) ? [PAGE] : []])),
  };
}

function isNew(after: Sight, by: Move): boolean {
  const place = new Place();
  place.learn(sight(['start', 'copy'], ['Scope', 'ready']));
  return place.isNew(after, by, 'stayed');
}

test('a scroll shows a new screen if the page has more, and not if only a status line follows it', () => {
  assert.equal(isNew(sight(['start', 'copy'], ['Price', 'ready']), move('scroll', 'down')), true);
  assert.equal(isNew(sight(['start', 'copy'], ['Scope', 'line two']), move('scroll', 'down')), false);
});

test("a button's toast is no screen, but the one label in an expander is", () => {
  const more = sight(['start', 'copy'], ['Scope', 'ready', 'copied']);
  assert.equal(isNew(more, move('button', 'copy')), false);
  assert.equal(isNew(more, move('toggle', 'details')), true);
});

test('a page that goes with its own button leaves a new screen, and a label that flips does not', () => {
  assert.equal(isNew(sight(['copy'], []), move('button', 'start')), true);
  assert.equal(isNew(sight(['pause', 'copy'], ['Scope', 'ready']), move('button', 'start')), false);
});
