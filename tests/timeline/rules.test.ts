import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { withBox } from '../../helpers/base/geometry.ts';
import { crop, fillBox, paste } from '../../helpers/core/image/image.ts';
import { cutFilm } from '../../helpers/core/timeline/cut.ts';
import { Film, imageOf } from '../../helpers/core/timeline/film.ts';
import { happeningsIn } from '../../helpers/core/timeline/happenings.ts';
import { controlsOf, fieldsOf } from '../../helpers/core/timeline/input.ts';
import { momentOf, waitsIn } from '../../helpers/core/timeline/moments.ts';
import { answerTo, responsesOf } from '../../helpers/core/timeline/response.ts';
import { readView } from '../corpus/store.ts';
import { paint, WHITE } from '../support/images.ts';

const view = (name) => readView(name).image;
const copy = (image) => crop(image, { x: 0, y: 0, ...image });
const [PAGE, BANNER] = ['accounts-chromium', 'accounts-chromium-banner'].map(view);

/** Each frame is [ms, image], or [ms, image, dialog]. */
function filmOf(frames, budget = undefined) {
  const film = new Film(budget);
  const pane = (image, id, kind) => ({
    id,
    kind,
    title: kind,
    image,
    bounds: { x: 0, y: 0, width: image.width, height: image.height },
  });
  for (const [atMs, image, dialog] of frames)
    film.add({ atMs, seenMs: atMs + 1, missedMs: 0 }, [
      pane(image, 1, 'window'),
      ...(dialog ? [pane(dialog, 2, 'dialog')] : []),
    ]);
  film.endMs += 1000;
  return film;
}

const press = (atMs, at = { x: 5000, y: 5000 }, elements = [], step = 1) => ({
  ...{ step, kind: 'press', startMs: atMs - 40, atMs, endMs: atMs, at },
  ...controlsOf({ kind: 'press', at }, elements, { x: 0, y: 0 }),
});

/** With no OCR, so that writing is told by its place. */
async function told(frames, inputs = [press(100)]) {
  const film = filmOf(frames);
  const answers = inputs.map((_, index) => answerTo(film, inputs, index));
  const found = await happeningsIn({ film, inputs, answers, read: async () => null });
  return found
    .map((happening) => momentOf(happening, []))
    .map(({ summary, noticeable }) => `${noticeable ? '' : '(quiet) '}${summary}`);
}

function shifted(image, dy) {
  const moved = copy(image);
  paste(moved, image, { x: 0, y: dy });
  return moved;
}

function painted(image, box, colour) {
  const result = copy(image);
  fillBox(result, box, colour);
  return result;
}

test('a banner that comes and goes is a text and a jump, and one that stays is neither', async () => {
  const [jump, text, ...rest] = await told([
    [0, PAGE],
    [110, BANNER],
    [230, PAGE],
  ]);
  assert.equal(jump, 'the content jumped 24 px down and back, for 120 ms');
  assert.match(text, /^text in the \d+x\d+ px area at \d+,\d+ showed for 120 ms$/);
  assert.deepEqual(rest, []);
  assert.deepEqual(
    await told([
      [0, PAGE],
      [110, BANNER],
    ]),
    [],
  );
});

test('content that is drawn in one place and then put in another has jumped', async () => {
  const empty = paint(PAGE.width, PAGE.height, WHITE);
  assert.deepEqual(
    await told([
      [0, empty],
      [110, PAGE],
      [410, BANNER],
    ]),
    ['the content jumped 24 px down, 300 ms after it was drawn'],
  );
});

test('what a later step takes away did not flash', async () => {
  assert.deepEqual(
    await told(
      [
        [0, PAGE],
        [110, BANNER],
        [420, PAGE],
      ],
      [press(100), press(400, undefined, [], 2)],
    ),
    [],
  );
});

for (const frameMs of [16, 70])
  test(`a slide at ${frameMs} ms a frame is one quiet entry`, async () => {
    const slide = [1, 2, 3, 4, 5, 6].map((frame) => [100 + frame * frameMs, shifted(PAGE, 9 * frame)]);
    const [entry, ...rest] = await told([[0, PAGE], ...slide]);
    assert.match(entry, /^\(quiet\) .* was animated for \d+ ms$/);
    assert.deepEqual(rest, []);
  });

test('a part that goes blank or red is told, and a faint tint is not', async () => {
  const whole = { x: 0, y: 0, width: PAGE.width, height: PAGE.height };
  const during = (image) =>
    told([
      [0, PAGE],
      [110, image],
      [310, PAGE],
    ]);
  assert.match((await during(painted(PAGE, whole, WHITE))).join(), /^the .* was blank for 200 ms$/);
  const corner = { x: PAGE.width - 80, y: PAGE.height - 50, width: 60, height: 40 };
  assert.match(
    (await during(painted(PAGE, corner, [220, 0, 0, 255]))).join(),
    /^the \d+x\d+ px area at .* flashed for 200 ms$/,
  );
  assert.deepEqual(
    await during({ ...PAGE, data: PAGE.data.map((level, at) => (at % 4 < 3 ? level * 0.97 : level)) }),
    [],
  );
});

test('a dialog that closes by itself is told, and one that was pressed is not', async () => {
  const frames = [
    [0, PAGE],
    [110, PAGE, view('zenity')],
    [900, PAGE],
  ];
  assert.deepEqual(await told(frames), ['the dialog "dialog" showed for 790 ms']);
  assert.deepEqual(await told(frames, [press(100), press(300, { x: 20, y: 20 }, [], 2)]), []);
});

test('the answer is the first change beyond the pressed look', async () => {
  const { image, elements } = readView('player-gtk3');
  const pressed = view('player-gtk3-pressed');
  const inputs = [press(100, { x: 150, y: 147 }, elements)];
  const responseTo = (frames) => {
    const film = filmOf(frames);
    return [film, responsesOf(film, inputs, [answerTo(film, inputs, 0)])];
  };
  assert.equal(
    responseTo([
      [0, image],
      [110, pressed],
    ])[1].size,
    0,
  );
  assert.deepEqual(
    await told(
      [
        [0, image],
        [110, pressed],
        [300, image],
      ],
      inputs,
    ),
    [],
  );
  const [film, responses] = responseTo([
    [0, image],
    [110, pressed],
    [1000, painted(pressed, { x: 10, y: 10, width: 40, height: 20 }, [0, 0, 0, 255])],
  ]);
  const waits = (stalls) => waitsIn(film, responses, stalls, ['click Idle']).map(({ summary }) => summary);
  assert.deepEqual(waits([]), ['step 1, click Idle, was answered after 900 ms']);
  assert.deepEqual(waits([{ atMs: 120, endMs: 990 }]), ['the app was unresponsive for 870 ms']);
});

test('what a field shows as the focus leaves it is no answer, but another text in it is', () => {
  const box = (x, y, width, height) => ({ x, y, width, height });
  const form = (value, focused) => [
    { role: 'AXTextField', bounds: box(10, 10, 300, 40), value, focused },
    { role: 'AXButton', bounds: box(10, 200, 80, 30), focused: false },
  ];
  const empty = paint(400, 300, WHITE);
  const withIcon = painted(painted(empty, box(270, 22, 16, 16), [0, 0, 0, 255]), box(274, 22, 12, 12), WHITE);
  const withMessage = painted(withIcon, box(10, 100, 90, 14), [0, 0, 0, 255]);
  const frames = [
    [0, empty],
    [150, withIcon],
    [1000, withMessage],
  ];
  for (const focused of [true, false]) {
    const inputs = [press(100, { x: 50, y: 215 }, form('Bob', focused))];
    const answer = (count, value) =>
      answerTo(filmOf(frames.slice(0, count)), inputs, 0, fieldsOf(form(value, false), { x: 0, y: 0 }));
    assert.deepEqual(
      [answer(3, 'Bob'), answer(3, ''), answer(2, 'Bob'), answer(2, '')],
      [{ atMs: 1000 }, { atMs: 1000 }, { ownAtMs: undefined }, { ownAtMs: 150 }],
    );
  }
});

test('a spinner that was turning before the press is no answer to it', () => {
  const turn = (frame) => painted(PAGE, { x: 300 + (frame % 3) * 6, y: 20, width: 12, height: 12 }, [0, 0, 0, 255]);
  const film = filmOf(Array.from({ length: 30 }, (_, frame) => [frame * 20, turn(frame)]));
  assert.deepEqual(answerTo(film, [press(300)], 0), { ownAtMs: undefined });
});

const frames = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 300 }), fc.nat(39), fc.nat(49), fc.nat(255)), {
    minLength: 1,
    maxLength: 60,
  })
  .map((edits) => {
    let [atMs, image] = [0, paint(40, 50, WHITE)];
    return edits.map(([gapMs, x, y, red]) => {
      [atMs, image] = [atMs + gapMs, painted(image, { x, y, width: 9, height: 20 }, [red, 0, 0, 255])];
      return [atMs, image];
    });
  });

test('a film gives back each frame, or within its budget says for how long it may have missed one', () => {
  const holds = (given, bytes) => {
    const film = filmOf(given, { bytes, shots: 40 });
    const tiles = new Set(film.shots.flatMap(({ panes }) => panes[0].sheet.tiles));
    assert.ok(film.shots.length <= 40 && [...tiles].reduce((sum, { data }) => sum + data.length, 0) <= bytes);
    for (const [index, [atMs, image]] of given.entries()) {
      if (Buffer.compare(imageOf(film.at(atMs).panes[0].sheet).data, image.data) === 0) continue;
      assert.ok(film.shots.find((shot) => shot.atMs > atMs).missedMs >= given[index + 1][0] - atMs);
    }
  };
  fc.assert(fc.property(frames, fc.integer({ min: 30_000, max: 400_000 }), holds), { seed: 26, numRuns: 60 });
});

test('a video keeps the real time between its pauses, and every state of two frames or more', () => {
  const holds = (given) => {
    const film = filmOf(given);
    const startMs = given[0][0];
    const clips = cutFilm(film, [press(startMs + 40)], [startMs]);
    assert.equal(
      clips.reduce((sum, { ms }) => sum + ms, 0),
      film.endMs - startMs + 900 + 1800,
    );
    for (const shot of film.shots)
      assert.ok(film.endOf(shot) - shot.atMs < 33 || clips.some((clip) => clip.shot === shot));
  };
  fc.assert(fc.property(frames, holds), { seed: 26, numRuns: 60 });
});

test('a few boxes cover all that was drawn, and patches of them give the whole frame', () => {
  const box = fc.record({
    x: fc.nat(299),
    y: fc.nat(299),
    width: fc.integer({ min: 1, max: 60 }),
    height: fc.integer({ min: 1, max: 60 }),
  });
  const holds = (drawn) => {
    const before = paint(360, 360, WHITE);
    const after = drawn.reduce((image, place) => painted(image, place, [0, 0, 0, 255]), before);
    const [film, boxes] = [filmOf([[0, before]]), drawn.reduce(withBox, [])];
    const patches = boxes.map((place) => ({ ...place, image: crop(after, place) }));
    const { sheet: _, ...pane } = film.shots[0].panes[0];
    film.add({ atMs: 9, seenMs: 9, missedMs: 0 }, [{ ...pane, patches }]);
    assert.ok(boxes.length <= 12 && Buffer.compare(imageOf(film.at(9).panes[0].sheet).data, after.data) === 0);
  };
  fc.assert(fc.property(fc.array(box, { maxLength: 30 }), holds), { seed: 26, numRuns: 40 });
});
