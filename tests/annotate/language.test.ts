import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { SeerError } from '../../helpers/base/errors.ts';
import { readSpec } from '../../helpers/operations/annotate/spec.ts';
import { BLACK, BLUE, paint, pixelAt, RED, WHITE } from '../support/images.ts';
import { boxOfColour, draw, GREY } from './support.ts';

const plain = (...annotations) => ({ defaults: { auto_fit: false, outline: false }, annotations });
const box = { x: 20, y: 10, w: 60, h: 40 };
const read = (spec, width = 200) => readSpec(spec, { width, height: 100 }, () => {});

describe('rect', () => {
  test('is drawn inward, in the usual red, and leaves its inside alone', async () => {
    const { image, changed, warnings } = await draw(plain({ type: 'RECT', ...box }));
    assert.deepEqual([changed, warnings], [[20, 10, 60, 40], []]);
    assert.deepEqual(pixelAt(image, 22, 30), [255, 59, 48, 255]);
    assert.deepEqual(pixelAt(image, 23, 30), GREY);
  });

  test('has a halo on both sides of its line: white for a dark colour, black for a light one', async () => {
    for (const [color, level] of [
      ['#0000FF', 247],
      ['#FFFF00', 27],
    ]) {
      const { image, changed } = await draw([{ type: 'rect', ...box, color, fit: false }]);
      assert.deepEqual(changed, [19, 9, 62, 42]);
      for (const x of [19, 23]) assert.deepEqual(pixelAt(image, x, 30), [level, level, level, 255]);
    }
  });

  test('blends its fill, whichever way the alpha is written', async () => {
    for (const fill of ['#00000080', 'rgba(0,0,0,0.502)', ' RGBA( 0, 0, 0, 128 ) ']) {
      const { image } = await draw(plain({ type: 'rect', ...box, fill }));
      assert.deepEqual(pixelAt(image, 50, 30), [100, 100, 100, 255], fill);
    }
  });

  test('is solid when its line is wider than it is, and later ones cover earlier ones', async () => {
    const solid = { type: 'rect', ...box, width: 50 };
    const { image, changed } = await draw(plain({ ...solid, color: '#f00' }, { ...solid, x: 50, color: '#00f' }));
    assert.deepEqual([changed, pixelAt(image, 40, 30), pixelAt(image, 60, 30)], [[20, 10, 90, 40], RED, BLUE]);
  });

  test('shows no seam where the tiles of a large image meet', async () => {
    const spec = plain({ type: 'rect', x: 1000, y: 1000, w: 50, h: 50, width: 0, fill: '#00000080' });
    const { image } = await draw(spec, paint(1100, 1100, GREY));
    const expected = paint(1100, 1100, GREY, [1000, 1000, 50, 50, [100, 100, 100, 255]]);
    assert.ok(expected.data.equals(image.data));
  });
});

describe('arrow', () => {
  test('runs from tail to tip, with its head at the tip', async () => {
    const arrow = { type: 'arrow', x1: 10, y1: 50, x2: 110, y2: 50, width: 4, head_len: 20, head_width: 30 };
    const { image, changed } = await draw(plain(arrow));
    assert.deepEqual(changed, [10, 35, 100, 30]);
    assert.deepEqual([pixelAt(image, 91, 40), pixelAt(image, 88, 40)], [[10, 132, 255, 255], GREY]);
  });

  test('keeps a head on a wide shaft', () => {
    const [arrow] = read([{ type: 'arrow', width: 12 }]);
    assert.deepEqual([arrow.headLength, arrow.headWidth], [45, 43]);
  });
});

describe('text', () => {
  const label = { type: 'text', x: 30, y: 20, size: 20 };

  test('has a padded background that grows a line at a time', async () => {
    const one = await draw(plain({ ...label, text: 'Save', bg: '#000000', padding: 5 }));
    const two = await draw(plain({ ...label, text: 'Save\r\nSa', text_bg: '#000000', padding: 5 }));
    assert.deepEqual(one.changed, [25, 15, 60, 33]);
    assert.deepEqual(two.changed, [25, 15, 60, 56]);
    assert.ok(boxOfColour(one.image, WHITE));
  });

  test('draws nothing when empty', async () => {
    assert.equal((await draw([{ ...label, text: '', bg: '#000000' }])).changed, null);
  });

  test('gives each script and each piece of markup its own glyphs', async () => {
    const texts = ['é', 'e', 'Ж', 'Щ', '保', '存', '한', 'אב', '<b>', '&amp;', '&', '\u0378'];
    const drawn = await Promise.all(texts.map((text) => draw([{ ...label, text }])));
    assert.equal(new Set(drawn.map(({ image }) => image.data.join())).size, texts.length);
    assert.deepEqual(
      drawn.slice(0, -1).flatMap(({ warnings }) => warnings),
      [],
    );
    assert.match(drawn.at(-1).warnings[0], /^annotations\[0\]\.text: no installed font has .*U\+0378.*apt-get install/);
  });

  test('keeps a line that mixes a ligature with a fallback font', async () => {
    const [latin, mixed] = await Promise.all(['file', 'file 保存'].map((text) => draw([{ ...label, text }])));
    assert.ok(mixed.changed[2] > latin.changed[2] + 40);
  });

  test('puts right-to-left text in reading order', async () => {
    const [logical, visual] = await Promise.all(['(אב) 1', '\u202d1 (בא)'].map((text) => draw([{ ...label, text }])));
    assert.ok(Buffer.from(logical.image.data).equals(visual.image.data));
  });

  test('takes a font by name or file, and warns of one it cannot find', async () => {
    const inFont = (font) => draw(plain({ ...label, text: 'iiii', font }));
    const mono = await inFont('monospace');
    for (const font of ['DejaVu Sans Mono', 'node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf']) {
      assert.deepEqual(await inFont(font), mono);
    }
    assert.deepEqual((await inFont('wenquanyi micro hei')).warnings, []);
    for (const font of ['No Such Face', 'package.json']) {
      const { changed, warnings } = await inFont(font);
      assert.ok(changed[2] < mono.changed[2] / 1.5);
      assert.match(warnings[0], /^annotations\[0\]\.font ".*" is not an installed font/);
    }
  });
});

describe('spotlight', () => {
  const DIMMED = [110, 110, 110, 255];

  test('leaves every lit box exact, dims the rest once, and lies under the other marks', async () => {
    const { image } = await draw({
      defaults: { auto_fit: false, outline: false, color: '#FF0000' },
      annotations: [
        { type: 'rect', x: 150, y: 0, w: 9, h: 9, width: 5 },
        { type: 'spotlight', ...box },
        { type: 'focus', x: 70, y: 40, w: 30, h: 30, padding: 5 },
      ],
    });
    const expected = paint(200, 100, DIMMED, [20, 10, 60, 40, GREY], [65, 35, 40, 40, GREY], [150, 0, 9, 9, RED]);
    assert.ok(expected.data.equals(image.data));
  });

  test('takes its look from the dim_ defaults', async () => {
    const defaults = {
      auto_fit: false,
      dim_color: '#0000FF',
      dim_opacity: 1,
      dim_radius: 10,
      dim_padding: 2,
      scale: 2,
    };
    const { image } = await draw({ defaults: { ...defaults, padding: 30 }, annotations: [{ type: 'dim', ...box }] });
    assert.deepEqual(boxOfColour(image, GREY), [16, 6, 68, 48]);
    assert.deepEqual(pixelAt(image, 20, 10), BLUE);
  });
});

test('usual sizes scale with the image, and given ones do not', () => {
  const widthOf = (defaults, edge, own = {}) =>
    read({ defaults, annotations: [{ type: 'rect', ...own }] }, edge)[0].width;
  assert.deepEqual(
    [600, 1600, 2400, 9000].map((edge) => widthOf({}, edge)),
    [3, 4, 6, 6],
  );
  for (const auto_scale of [false, 'No', '0', 'false']) assert.equal(widthOf({ auto_scale }, 2400), 3);
  assert.equal(widthOf({ scale: 4, auto_scale: false }, 600), 12);
  assert.equal(widthOf({}, 600, { scale: 0.1 }), 2);
  assert.equal(widthOf({ width: 9 }, 2400, { width: '1' }), 1);
});

describe('fit', () => {
  const screen = paint(200, 100, GREY, [40, 20, 30, 20, BLACK], [150, 60, 20, 20, BLUE], [120, 0, 10, 10, WHITE]);
  const fitted = (annotation, defaults = {}) =>
    draw({ defaults: { outline: false, ...defaults }, annotations: [{ type: 'rect', ...annotation }] }, screen);

  test('centres a box that is a few pixels out, by default and for "fit": true', async () => {
    const near = { x: 36, y: 19, w: 36, h: 24 };
    for (const result of [await fitted(near), await fitted({ ...near, fit: true }, { auto_fit: 'no' })])
      assert.deepEqual([result.changed, result.warnings], [[37, 18, 36, 24], []]);
    assert.deepEqual((await fitted({ ...near, fit: false })).changed, [36, 19, 36, 24]);
  });

  test('follows sparse content only when the spec says what to look for', async () => {
    const { changed, warnings } = await fitted({ ...box, fit: { target: 'dark' } });
    assert.deepEqual(changed, [25, 10, 60, 40]);
    assert.match(warnings.join(), /^annotations\[0\]: fit centred the box, at 25,10, .* only 25%/);
  });

  test('grows to the padded content, and stays in the image', async () => {
    const padded = await fitted(box, { fit_pad: 16 });
    assert.deepEqual([padded.changed, padded.warnings], [[24, 4, 62, 52], []]);
    const light = await fitted({ x: 100, y: 0, w: 40, h: 40, fit: { target: 'light', threshold: 255 } });
    assert.deepEqual(light.changed, [105, 0, 40, 40]);
  });

  test('finds a colour in a region of its own', async () => {
    for (const region of [[130, 50, 40, 40], { x: 130, y: 50, w: 40, h: 40 }]) {
      const fit = { mode: 'color', target_color: '#1212ED', region, min_coverage: 0.25 };
      const { changed, warnings } = await fitted({ fit });
      assert.deepEqual([changed, warnings], [[140, 50, 40, 40], []]);
    }
  });

  test('keeps the box, and says so, when too little matches', async () => {
    for (const fit of [{ min_pixels: 601 }, { mode: 'color', color: '#131313' }]) {
      const { changed, warnings } = await fitted({ ...box, fit });
      assert.deepEqual(changed, [20, 10, 60, 40]);
      assert.match(warnings[0], /^annotations\[0\]: fit found (600|0) matching pixels and needs (601|30)/);
    }
  });

  test('moves what is anchored to the box along with it', async () => {
    const text = { type: 'text', text: 'x', bg: '#FF0000', padding: 0, anchor: 1, anchor_pos: 'bottom_right' };
    const { image } = await draw([text, { type: 'spotlight', ...box, fit: { mode: 'luma' } }], screen);
    assert.deepEqual(boxOfColour(image, RED).slice(0, 2), [85, 50]);
  });
});

describe('anchors', () => {
  const targets = [
    { type: 'rect', id: 'a', ...box, width: 0 },
    { type: 'spotlight', id: 'b', x: 120, y: 50, w: 20, h: 20, opacity: 0 },
  ];
  const placed = async (own, defaults = {}) => {
    const spec = plain(...targets, { type: 'text', text: 'x', bg: '#FF0000', padding: 0, ...own });
    const { changed, warnings } = await draw({ ...spec, defaults: { ...spec.defaults, ...defaults } });
    return [...changed.slice(0, 2), ...warnings];
  };

  test('name their target by id, index or distance', async () => {
    const cases = [
      [{ anchor: 'a' }, [50, 10]],
      [{ anchor: 0, x: 130, y: 60 }, [50, 10]],
      [{ anchor: 'nearest', x: 0, y: 0 }, [50, 10]],
      [{ anchor: true }, [130, 50]],
      [{ anchor: { nearest: true, type: 'rect' } }, [50, 10]],
      [{ anchor: { id: 'gone', index: 1, nearest: true }, x: 0, y: 0 }, [130, 50]],
      [{ anchor: false, x: 7, y: 8 }, [7, 8]],
    ];
    for (const [own, expected] of cases)
      assert.deepEqual(await placed(own, { anchor_pos: 'top' }), expected, JSON.stringify(own));
  });

  test('take the most specific position and offset', async () => {
    const defaults = { anchor_pos: 'bottom-left', anchor_offset: '1, 2' };
    const own = { anchor_pos: 'right', anchor_offset: [3, 4] };
    assert.deepEqual(await placed({ anchor: 'a' }, defaults), [21, 52]);
    assert.deepEqual(await placed({ anchor: 'a', ...own }, defaults), [83, 34]);
    assert.deepEqual(
      await placed({ anchor: { id: 'a', pos: 'Top_Left', offset: [-5, 0] }, ...own }, defaults),
      [15, 10],
    );
  });

  test('join two targets with an arrow', async () => {
    const anchored = await draw(
      plain(...targets, { type: 'arrow', from: 'a', from_pos: 'center', to: 'b', to_pos: 'left', to_offset: '-2,0' }),
    );
    assert.deepEqual(anchored, await draw(plain({ type: 'arrow', x1: 50, y1: 30, x2: 118, y2: 60 })));
  });

  test('warn and keep the coordinates when nothing matches', async () => {
    for (const anchor of ['c', 2, { id: 'a', type: 'spotlight' }]) {
      const warning = `annotations[2].anchor ${JSON.stringify(anchor)} matches no rect or spotlight; using 7,8`;
      assert.deepEqual(await placed({ anchor, x: 7, y: 8 }), [7, 8, warning]);
    }
  });
});

test('what cannot be seen, or is not understood, is warned of', async () => {
  const { warnings } = await draw({
    notes: 1,
    defaults: { auto_fit: false, fitPad: 1 },
    annotations: [
      { type: 'rect', x: 1, y: 1, w: 5, height: 5, Colour: '#000000' },
      { type: 'rect', ...box, x: 900 },
      { type: 'arrow', x1: 4, x2: 4, y2: null },
      { type: 'text', x: 290, text: 'too far' },
      { type: 'dim', ...box },
      { type: 'dim', ...box, opacity: 0.9 },
    ],
  });
  assert.deepEqual(warnings, [
    'notes is not a known key and was ignored',
    'defaults.fitPad is not a known key and was ignored; did you mean "fit_pad"?',
    'annotations[0].height is not a known key and was ignored; did you mean "h"?',
    'annotations[0].Colour is not a known key and was ignored; did you mean "color"?',
    'annotations[0] has no size; give it "w" and "h"',
    'annotations[2].y2 is null and was ignored',
    'annotations[1] is outside the 200x100 image',
    'annotations[2] starts and ends at 4,0, so it was not drawn',
    'annotations[3] is outside the 200x100 image, and was moved in',
    'annotations[5]: all spotlights share one dimming, which has the colour of annotations[4]',
  ]);
});

test('an error names the annotation and the field', () => {
  const rect = { type: 'rect' };
  const cases = [
    [[rect, rect, { ...rect, color: 'reddish' }], /^annotations\[2\]\.color must be a colour .*; got "reddish"$/],
    [[{ ...rect, fill: 'rgba(256,0,0,1)' }], /^annotations\[0\]\.fill must be a colour/],
    [{ defaults: { width: '3px' }, annotations: [rect] }, /^defaults\.width must be a number from 0 to 10000/],
    [[{ ...rect, w: -4 }], /^annotations\[0\]\.w must be a number from 0/],
    [[{ ...rect, x: '1,5' }], /^annotations\[0\]\.x must be a number/],
    [[{ type: 'circle' }], /^annotations\[0\]\.type must be one of rect, arrow, text/],
    [[{}], /^annotations\[0\]\.type must be .*got nothing$/],
    [[7], /^annotations\[0\] must be an object; got 7$/],
    [[{ ...rect, outline: 'maybe' }], /^annotations\[0\]\.outline must be true or false/],
    [[{ ...rect, fit: 'color' }], /^annotations\[0\]\.fit\.color must be a colour/],
    [[{ ...rect, fit: { region: [1, 2, 3] } }], /^annotations\[0\]\.fit\.region must be \[x, y, w, h\]/],
    [[{ type: 'arrow', to: { id: 'a', offset: [1, 'x'] } }], /^annotations\[0\]\.to\.offset\[1\] must be a number/],
    [[{ type: 'arrow', to: [] }], /^annotations\[0\]\.to must be an id/],
    [[{ type: 'text', text: ['a'] }], /^annotations\[0\]\.text must be text/],
    [rect, /^the spec must be an array of annotations/],
    [{ annotations: {} }, /^annotations must be an array/],
    [Array(1001).fill(rect), /1001 annotations, over the limit of 1000/],
    [[{ type: 'text', text: 'x'.repeat(20_001) }], /20001 characters of text, over the limit of 20000/],
    [Array.from({ length: 17 }, (_, font) => ({ type: 'text', font })), /17 fonts, over the limit of 16/],
  ];
  for (const [spec, message] of cases) assert.throws(() => read(spec), { message });
});

test('any numbers and text draw an opaque image, without crashing the renderer', async () => {
  const place = fc.oneof(fc.integer({ min: -50, max: 90 }), fc.double({ min: -1e6, max: 1e6, noNaN: true }));
  const length = fc.oneof(fc.nat(40), fc.nat(10_000), fc.double({ min: 0, max: 1e4, noNaN: true }));
  const letter = fc.oneof(
    fc.constantFrom(...'aاب\n\t\u202e\u0301\ud800'),
    fc.string({ unit: 'grapheme', maxLength: 1 }),
  );
  const numbers = (names, arbitrary) => Object.fromEntries(names.split(' ').map((name) => [name, arbitrary]));
  const annotation = fc.record(
    {
      type: fc.constantFrom('rect', 'arrow', 'text', 'dim'),
      ...numbers('x y x1 y1 x2 y2', place),
      ...numbers('w h width size padding radius max_width head_len head_width outline_width', length),
      text: fc.string({ unit: letter }),
      anchor: fc.boolean(),
      to: fc.boolean(),
    },
    { requiredKeys: ['type'] },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(annotation, { maxLength: 3 }), async (spec) => {
      const { image } = await draw(spec, paint(40, 30, [9, 9, 9, 99]));
      assert.ok(image.data.every((value, at) => at % 4 < 3 || value === 255));
    }),
    { seed: 4, numRuns: 60 },
  );
});

test('any JSON in a field is accepted or refused by name', () => {
  const key = fc.constantFrom(
    'type',
    'x',
    'color',
    'fit',
    'anchor',
    'to',
    'text',
    'outline',
    'scale',
    'anchor_offset',
    'element',
    'side',
  );
  fc.assert(
    fc.property(fc.constantFrom('rect', 'arrow', 'text', 'dim'), fc.dictionary(key, fc.jsonValue()), (type, fields) => {
      try {
        assert.equal(read([{ type, ...fields }]).length, 1);
      } catch (error) {
        assert.ok(error instanceof SeerError && error.message.startsWith('annotations[0].'), error);
      }
    }),
    { seed: 4, numRuns: 500 },
  );
});
