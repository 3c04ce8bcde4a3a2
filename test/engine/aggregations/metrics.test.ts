import { beforeAll, describe, expect, test } from 'vitest';
import { useEngine } from '../harness.ts';

const { load, search, send } = useEngine();

const answer = async (index, aggregation) =>
  (await search(index, { size: 0, aggs: { it: aggregation } })).aggregations.it;
const refusal = async (index, aggregation) =>
  (await send('POST', `/${index}/_search`, { aggs: { it: aggregation } })).body.error.reason;
const near = (value) => expect.closeTo(value, 10);

/** team, before, after, word, day of 2024, place. */
const RUNS = [
  ['A', 102, 89, 'aab', '01-20', [4.9, 52.3]],
  ['A', 99, 93, 'aab', '01-05', [2.35, 48.86]],
  ['A', 111, 72, ['c', 'dddd'], '02-11', [13.4, 52.52]],
  ['B', 97, 98, undefined, '02-12', undefined],
  ['B', 101, 102, 'c', '04-01', [-0.13, 51.51]],
  ['B', 99, 98, undefined, '04-30', undefined],
];

beforeAll(() => {
  const docs = RUNS.map(([team, before, after, word, day, place]) => {
    return { team, before, after, word, at: `2024-${String(day)}`, place };
  });
  const properties = { team: { type: 'keyword' }, word: { type: 'keyword' }, place: { type: 'geo_point' } };
  return load('runs', { mappings: { properties }, docs }, { segments: 3 });
});

describe('string_stats', () => {
  test('measures every value, and the characters of them all', async () => {
    const distribution = { a: 4 / 12, d: 4 / 12, b: 2 / 12, c: 2 / 12 };
    expect(await answer('runs', { string_stats: { field: 'word', show_distribution: true } })).toEqual({
      count: 5,
      min_length: 1,
      max_length: 4,
      avg_length: 2.4,
      entropy: near((2 / 3) * Math.log2(3) + Math.log2(6) / 3),
      distribution,
    });
  });

  test('has no lengths without values, and counts a missing value', async () => {
    const none = { count: 0, min_length: null, max_length: null, avg_length: null, entropy: 0 };
    expect(await answer('runs', { string_stats: { field: 'unmapped' } })).toEqual(none);
    const filled = await answer('runs', { string_stats: { field: 'word', missing: 'absent' } });
    expect(filled).toMatchObject({ count: 7, max_length: 6 });
  });

  test('orders its parent', async () => {
    const { buckets } = await answer('runs', {
      terms: { field: 'team', order: { 'words.avg_length': 'asc' } },
      aggs: { words: { string_stats: { field: 'word' } } },
    });
    expect(buckets.map(({ key, words }) => [key, words.avg_length])).toEqual([
      ['B', 1],
      ['A', 2.75],
    ]);
  });
});

describe('boxplot', () => {
  test('interpolates the quartiles, and leaves an outlier beyond its whisker', async () => {
    const box = { min: 97, lower: 97, q1: 99, q2: 100, q3: 101.75, upper: 102, max: 111 };
    expect(await answer('runs', { boxplot: { field: 'before' } })).toEqual(box);
  });

  test('ends a whisker at a value that occurs, even inside the box', async () => {
    await load('lopsided', { docs: [0, 100, 100, 100].map((n) => ({ n })) });
    expect(await answer('lopsided', { boxplot: { field: 'n' } })).toMatchObject({ q1: 75, lower: 100 });
  });

  test('is null without values', async () => {
    expect(new Set(Object.values(await answer('runs', { boxplot: { field: 'unmapped' } })))).toEqual(
      new Set([null]),
    );
  });
});

describe('t_test', () => {
  const pair = { a: { field: 'before' }, b: { field: 'after' }, type: 'paired' };
  const [a, b] = ['A', 'B'].map((team) => ({ field: 'before', filter: { term: { team } } }));
  /** With four degrees of freedom, Student's distribution has a closed form. */
  const tailsOfFour = (t) => 1 - (t * (t * t + 6)) / (t * t + 4) ** 1.5;

  test.for([
    ['paired sets', pair, 0.1914368843365979],
    ['one tail', { ...pair, tails: 1 }, 0.1914368843365979 / 2],
    ['unequal variances', { a, b }, 0.2981858007281437],
    ['equal variances', { a, b, type: 'homoscedastic' }, tailsOfFour(5 / Math.sqrt((39 + 4) / 3))],
  ])('gives the chance for %s', async ([, options, chance]) => {
    expect(await answer('runs', { t_test: options })).toEqual({ value: near(chance) });
  });

  test('is null where a set has under two values', async () => {
    const lone = { field: 'before', filter: { term: { before: 111 } } };
    expect(await answer('runs', { t_test: { a, b: lone } })).toEqual({ value: null });
  });

  test('refuses filters on paired sets, and one set twice', async () => {
    expect(await refusal('runs', { t_test: { a, b, type: 'paired' } })).toContain('no [filter]');
    expect(await refusal('runs', { t_test: { a: pair.a, b: pair.a } })).toContain('give them filters');
  });
});

describe('rate', () => {
  const under = (interval, rate) => ({ date_histogram: { field: 'at', ...interval }, aggs: { r: { rate } } });
  const MONTHS = { calendar_interval: 'month' };

  test.for([
    ['documents by the bucket', MONTHS, {}, [2, 2, 0, 2]],
    ['documents by the year', MONTHS, { unit: 'year' }, [24, 24, 0, 24]],
    [
      'a sum by the days of each month',
      MONTHS,
      { field: 'after', unit: 'day' },
      [182 / 31, 170 / 29, 0, 200 / 30],
    ],
    ['values by the quarter', MONTHS, { field: 'after', mode: 'value_count', unit: 'quarter' }, [6, 6, 0, 6]],
    ['documents by the week of fixed buckets', { fixed_interval: '700d' }, { unit: 'week' }, [0.06]],
  ])('gives %s', async ([, interval, rate, expected]) => {
    const { buckets } = await answer('runs', under(interval, rate));
    expect(buckets.map(({ r }) => r.value)).toEqual(expected.map(near));
  });

  test('stands under a composite with one source of time', async () => {
    const sources = [
      { team: { terms: { field: 'team' } } },
      { at: { date_histogram: { field: 'at', ...MONTHS } } },
    ];
    const aggs = { r: { rate: { field: 'after', unit: 'day' } } };
    const { buckets } = await answer('runs', { composite: { sources }, aggs });
    expect(buckets.map(({ r }) => r.value)).toEqual([182 / 31, 72 / 29, 98 / 29, 200 / 30].map(near));
    for (const wrong of [[sources[0]], [sources[1], { again: sources[1].at }]])
      expect(await refusal('runs', { composite: { sources: wrong }, aggs })).toContain('exactly one');
  });

  test('stands further down, where every bucket has the same length in its unit', async () => {
    const byTeam = (unit) => ({
      date_histogram: { field: 'at', ...MONTHS },
      aggs: { teams: { terms: { field: 'team' }, aggs: { r: { rate: { unit } } } } },
    });
    const { buckets } = await answer('runs', byTeam('year'));
    expect(buckets.map(({ teams }) => teams.buckets.map(({ r }) => r.value))).toEqual([
      [24],
      [12, 12],
      [],
      [24],
    ]);
    expect(await refusal('runs', byTeam('day'))).toContain('directly under');
  });

  test('counts each document as its _doc_count', async () => {
    await load('rolled', { docs: [{ at: '2024-01-05', _doc_count: 7 }, { at: '2024-01-06' }] });
    expect((await answer('rolled', under(MONTHS, { unit: 'year' }))).buckets[0].r.value).toBe(96);
  });

  test('refuses months in buckets of days, and any other parent', async () => {
    expect(await refusal('runs', under({ calendar_interval: 'day' }, { unit: 'month' }))).toContain('months');
    expect(await refusal('runs', { rate: {} })).toContain('date_histogram');
  });
});

describe('geo_line', () => {
  const line = (more) => ({ geo_line: { point: { field: 'place' }, sort: { field: 'at' }, ...more } });
  const places = (...rows) => rows.map((row) => RUNS[row][5]);

  test('joins the points in order, as GeoJSON', async () => {
    expect(await answer('runs', line({}))).toEqual({
      type: 'Feature',
      geometry: { type: 'LineString', coordinates: places(1, 0, 2, 4) },
      properties: { complete: true },
    });
  });

  test('says when it is cut short', async () => {
    expect(await answer('runs', line({ sort_order: 'DESC', size: 2, include_sort: true }))).toMatchObject({
      geometry: { coordinates: places(4, 2) },
      properties: { complete: false, sort_values: [Date.UTC(2024, 3, 1), Date.UTC(2024, 1, 11)] },
    });
  });

  test('is a point in a bucket with one', async () => {
    const { buckets } = await answer('runs', { terms: { field: 'team' }, aggs: { line: line({}) } });
    expect(buckets[1].line.geometry).toEqual({ type: 'Point', coordinates: places(4)[0] });
  });
});

describe('top_metrics', () => {
  test('shows fields of any type from the first documents', async () => {
    const metrics = [
      { field: 'after' },
      { field: 'word' },
      { field: 'at' },
      { field: 'unmapped', missing: 7 },
    ];
    const [last, earlier] = ['2024-04-30T00:00:00.000Z', '2024-04-01T00:00:00.000Z'];
    expect(await answer('runs', { top_metrics: { metrics, sort: { at: 'desc' }, size: 2 } })).toEqual({
      top: [
        { sort: [last], metrics: { after: 98, word: null, at: last, unmapped: 7 } },
        { sort: [earlier], metrics: { after: 102, word: 'c', at: earlier, unmapped: 7 } },
      ],
    });
  });

  test('orders its parent, and feeds a pipeline', async () => {
    const { buckets } = await answer('runs', {
      terms: { field: 'team', order: { 'latest.after': 'desc' } },
      aggs: {
        latest: { top_metrics: { metrics: { field: 'after' }, sort: { at: 'desc' } } },
        half: { bucket_script: { buckets_path: { n: 'latest[after]' }, script: 'params.n / 2' } },
      },
    });
    expect(buckets.map(({ key, half }) => `${key} ${half.value}`)).toEqual(['B 49', 'A 36']);
  });
});
