import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DARK, LIGHT } from '../../../engine/charts/draw/theme.ts';
import { tooltipHtml } from '../../../engine/charts/draw/tooltip.ts';
import { buckets, chartsFor, draw, faultsOf, newStyle } from './drawing.ts';

const HOUR = 3_600_000;
const TERMS = { a: { terms: { field: 'name' } } };
const drawn = (aggs, answer, settings, look) => draw(chartsFor(aggs, answer, settings)[0], look);
const counted = (keys, more) => ({
  a: buckets(
    keys.map((key, at) => [key, keys.length - at]),
    more,
  ),
});
const overTime = (options, aggs) => ({ a: { date_histogram: { field: 'at', ...options }, aggs } });

describe('a histogram', () => {
  test('has touching bars, and a hole where a bucket is absent', async () => {
    const { rectangles } = await drawn(
      { a: { histogram: { field: 'n', interval: 10 } } },
      counted([0, 10, 40]),
    );
    const [first, second, last] = rectangles;
    expect(second.x - first.x - first.width).toBeCloseTo(1);
    expect(last.x - second.x).toBeCloseTo(3 * (second.x - first.x));
  });

  test('gives the day on which the clocks go back its 25 hours', async () => {
    const start = Date.parse('2024-10-26T00:00+02:00');
    const aggs = overTime({ calendar_interval: 'day', time_zone: 'Europe/Berlin' });
    const { rectangles, texts } = await drawn(aggs, counted([start, start + 24 * HOUR, start + 49 * HOUR]));
    expect((rectangles[1].width + 1) / (rectangles[0].width + 1)).toBeCloseTo(25 / 24, 3);
    expect(texts).toEqual(
      expect.arrayContaining(['Oct 26', 'Oct 27', 'Oct 28', 'at per day (Europe/Berlin)']),
    );
  });

  test('breaks its line at a gap, and does not fall to zero', async () => {
    const values = [5, 6, null, 7, 8];
    const answer = { a: buckets(values.map((value, at) => [at * HOUR, 1, { m: { value } }])) };
    const { svg } = await drawn(overTime({ fixed_interval: '1h' }, { m: { avg: { field: 'n' } } }), answer);
    const [, line] = new RegExp(`<path d="([^"]*)" fill="none"[^>]*stroke="${LIGHT.palette[0]}"`).exec(svg);
    expect(line.replaceAll(/[^ML]/g, '')).toBe('MLML');
  });

  test('of 10,000 buckets says how it fits them in', async () => {
    const { notes } = await drawn(
      overTime({ fixed_interval: '1h' }),
      counted(Array.from({ length: 10_000 }, (_, at) => at * HOUR)),
    );
    expect(notes).toEqual([expect.stringContaining('10,000 bars')]);
  });
});

describe('terms', () => {
  test('end in an Other bar, unless it would flatten them', async () => {
    expect((await drawn(TERMS, counted(['x', 'y'], { sum_other_doc_count: 3 }))).texts).toContain('Other');
    const dwarfed = await drawn(TERMS, counted(['x', 'y'], { sum_other_doc_count: 3000 }));
    expect(dwarfed.texts).not.toContain('Other');
    expect(dwarfed.notes).toEqual(['Not shown: 3,000 documents with other values of name.']);
  });

  test('that do not fit are counted in a note', async () => {
    const { notes, rectangles } = await drawn(
      TERMS,
      counted(Array.from({ length: 500 }, (_, at) => `term ${at}`)),
    );
    expect(notes).toEqual([`Showing ${rectangles.length} of 500 values of name.`]);
  });

  test('keep their colours when their order changes', async () => {
    const style = newStyle();
    const colorsOf = async (keys) => {
      const { legend } = await drawn(TERMS, counted(keys), { type: 'pie' }, style);
      return Object.fromEntries(legend.map(({ label, color }) => [label, color]));
    };
    const before = await colorsOf(['x', 'y', 'z']);
    const after = await colorsOf(['new', 'z', 'x']);
    expect([after.x, after.z]).toEqual([before.x, before.z]);
    expect(new Set(Object.values(after)).size).toBe(3);
  });

  test.each(['bar', 'row', 'pie', 'treemap'])(
    'stay text in an SVG of type %s, and in its tooltips',
    async (type) => {
      const { svg, texts, targets } = await drawn(TERMS, counted(['<i>&', '{b}{a|x}', 'a\u0000\uD800']), {
        type,
      });
      expect(svg).not.toMatch(/<i>|\p{Cs}|\0/u);
      expect(texts.join()).toContain('<i>&');
      expect(texts.join()).toContain('{b}{a|x}');
      expect(targets.map(({ tooltip }) => tooltipHtml(tooltip())).join()).toContain('&lt;i&gt;&amp;');
    },
  );
});

test('a metric of another scale gets the second axis', async () => {
  const aggs = overTime(
    { fixed_interval: '1h' },
    { s: { sum: { field: 'price' } }, m: { avg: { field: 'discount' } } },
  );
  const { labels, width } = await drawn(aggs, {
    a: buckets([0, 1].map((at) => [at * HOUR, 1, { s: { value: 4000 }, m: { value: 0.4 } }])),
  });
  const sideOf = (wanted) => (labels.find(({ text }) => text === wanted).x < width / 2 ? 'left' : 'right');
  expect([sideOf('4K'), sideOf('0.4')]).toEqual(['left', 'right']);
});

test('a maximum and a change point are marked on their source', async () => {
  const aggs = {
    ...overTime({ fixed_interval: '1h' }),
    top: { max_bucket: { buckets_path: 'a>_count' } },
    turn: { change_point: { buckets_path: 'a>_count' } },
  };
  const answer = {
    a: buckets([9, 2, 3].map((count, at) => [at * HOUR, count, { key_as_string: `hour ${at}` }])),
    top: { value: 9, keys: ['hour 0'] },
    turn: { bucket: { key: 'hour 1' }, type: { step_change: { p_value: 0.001 } } },
  };
  expect((await drawn(aggs, answer)).texts).toEqual(expect.arrayContaining(['Max 9', 'Step change 2']));
});

test('a log scale says what it cannot show, and the user’s titles and format are used', async () => {
  const aggs = { a: { ...TERMS.a, aggs: { m: { sum: { field: 'size' } } } } };
  const answer = {
    a: buckets([
      ['x', 1, { m: { value: 2e6 } }],
      ['y', 1, { m: { value: 0 } }],
    ]),
  };
  const { texts, notes } = await drawn(aggs, answer, {
    log: true,
    numberFormat: 'bytes',
    title: 'T',
    keyTitle: 'K',
    valueTitle: 'V',
  });
  expect(notes).toEqual(['A log scale cannot show 1 value of zero or less.']);
  expect(texts).toEqual(expect.arrayContaining(['T', 'K', 'V', '1 MB', '10 MB', '2 MB']));
});

test('no label is clipped or covered, whatever the terms, the values and the size', async () => {
  const term = fc.string({
    unit: fc.constantFrom(...'Wil 語/1'.split('')),
    minLength: 1,
    maxLength: 60,
    size: 'max',
  });
  const keys = (most) => fc.uniqueArray(term, { minLength: 1, maxLength: most, size: 'max' });
  const size = fc.record({
    width: fc.integer({ min: 420, max: 1400 }),
    height: fc.integer({ min: 380, max: 800 }),
  });
  const type = fc.constantFrom('bar', 'row', 'heatmap', 'sunburst');
  const inputs = [keys(40), keys(6), fc.integer({ min: -12, max: 18 }), fc.constantFrom(0, 3), type, size];
  const aggs = {
    a: { ...TERMS.a, aggs: { b: { terms: { field: 'kind' }, aggs: { m: { sum: { field: 'n' } } } } } },
  };
  const check = fc.asyncProperty(...inputs, async (outer, inner, power, shift, chosen, look) => {
    const within = (row) =>
      buckets(
        inner.map((key, at) => [
          key,
          1,
          { m: { value: (((row + 2 * at) % 7) - shift) * 1.37 * 10 ** power } },
        ]),
      );
    const answer = { a: buckets(outer.map((key, row) => [key, 1, { b: within(row) }])) };
    expect(faultsOf(await drawn(aggs, answer, { type: chosen }, look))).toEqual([]);
  });
  await fc.assert(check, { seed: 7, numRuns: 30, endOnFailure: true });
});

test('a place is named on the side away from its neighbour', async () => {
  const aggs = { a: { ...TERMS.a, aggs: { middle: { geo_centroid: { field: 'place' } } } } };
  const places = Object.entries({ west: 0, east: 8, far: -120 }).map(([name, lon]) => [
    name,
    1,
    { middle: { location: { lat: 50, lon }, count: 1 } },
  ]);
  const { labels } = await drawn(aggs, { a: buckets(places) });
  const [west, east] = ['west', 'east'].map((name) => labels.find(({ text }) => text === name));
  // Both dots, 28 pixels wide, stand between the names.
  expect(east.x - (west.x + west.width)).toBeGreaterThan(2 * 28);
});

/** Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB. */
const BLINDNESS = {
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
};
const TO_RELATIVE_XYZ = [0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728];

function labOf(color, blindness) {
  const times = (matrix, [r, g, b]) =>
    [0, 3, 6].map((at) => Math.min(Math.max(matrix[at] * r + matrix[at + 1] * g + matrix[at + 2] * b, 0), 1));
  const linear = [1, 3, 5].map(
    (at) => ((Number.parseInt(color.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4,
  );
  const [x, y, z] = times(TO_RELATIVE_XYZ, times(blindness, linear)).map(Math.cbrt);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

test.each(Object.entries(BLINDNESS))('a reader with %s can tell the colours apart', (_, blindness) => {
  for (const { palette, other } of [LIGHT, DARK]) {
    const seen = [...palette, other].map((color) => labOf(color, blindness));
    const distances = seen.flatMap((a, at) =>
      seen.slice(0, at).map((b) => Math.hypot(...a.map((part, axis) => part - b[axis]))),
    );
    expect(Math.min(...distances)).toBeGreaterThan(17);
  }
});
