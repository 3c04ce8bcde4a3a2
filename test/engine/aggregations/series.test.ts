import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../../engine/api/samples/random.ts';
import { useEngine } from '../harness.ts';

const { load, search } = useEngine();

/** Matches a number to so many decimals, and a gap exactly. */
const near = (value, decimals) => (typeof value === 'number' ? expect.closeTo(value, decimals) : value);

const steps = (aggs) => ({ histogram: { field: 'step', interval: 1 }, aggs });
const answers = async (index, aggs) => (await search(index, { size: 0, aggs })).aggregations;

/** An index with one document for each number of each step. */
const loadSteps = (index, lists) =>
  load(
    index,
    {
      mappings: { properties: { n: { type: 'double' } } },
      docs: lists.flatMap((list, step) => list.map((n) => ({ step, n, side: n % 2 }))),
    },
    { segments: 2 },
  );

beforeAll(() => loadSteps('visits', [[1, 2], [1, 3], [], [3, 2, 4], [10]]));

describe('cumulative_cardinality', () => {
  const running = (options = {}) =>
    steps({
      users: { cardinality: { field: 'n', ...options } },
      ever: { cumulative_cardinality: { buckets_path: 'users' } },
      fresh: { derivative: { buckets_path: 'ever' } },
    });
  const totals = ({ buckets }) => buckets.map(({ ever }) => ever.value);

  test.for([{}, { precision_threshold: 100 }])(
    'counts each value once, across a gap, with %j',
    async (options) => {
      const { h } = await answers('visits', { h: running(options) });
      expect(totals(h)).toEqual([2, 3, 3, 4, 5]);
      expect([h.buckets[1].fresh.value, h.buckets[4].fresh.value]).toEqual([1, 1]);
    },
  );

  test('starts again under each term', async () => {
    const { t } = await answers('visits', { t: { terms: { field: 'side' }, aggs: { h: running() } } });
    expect(t.buckets.map(({ h }) => totals(h))).toEqual([
      [1, 1, 1, 2, 3],
      [1, 2, 2, 2],
    ]);
  });
});

describe('moving_percentiles', () => {
  test.each([
    [{}, 0, [undefined, 1.5, 1.5, 2, 3]],
    [{}, 1, [1.5, 1.5, 2, 3, 3.5]],
    [{ tdigest: {} }, 1, [1.5, 1.5, 2, 3, 3.5]],
    [{ hdr: {} }, 1, [1, 1, 1, 3, 3]],
  ])('pools the values of two buckets, with %j and a shift of %i', async (options, shift, medians) => {
    const p = { percentiles: { field: 'n', percents: [50], ...options } };
    const { h } = await answers('visits', {
      h: steps({ p, moving: { moving_percentiles: { buckets_path: 'p', window: 2, shift } } }),
    });
    expect(h.buckets.map(({ moving }) => moving?.values['50.0'])).toEqual(
      medians.map((median) => near(median, 2)),
    );
  });
});

describe('normalize', () => {
  beforeAll(() => loadSteps('sales', [[1], [2], [], [5]]));
  const powers = Math.E + Math.E ** 2 + Math.E ** 5;

  test.for([
    ['percent_of_sum', (n) => n / 8],
    ['rescale_0_1', (n) => (n - 1) / 4],
    ['rescale_0_100', (n) => 25 * (n - 1)],
    ['mean', (n) => (n - 8 / 3) / 4],
    ['z-score', (n) => (n - 8 / 3) / Math.sqrt(26 / 9)],
    ['softmax', (n) => Math.exp(n) / powers],
  ])('rescales by %s, and leaves a gap null', async ([method, rescale]) => {
    const { h } = await answers('sales', {
      h: steps({ total: { sum: { field: 'n' } }, share: { normalize: { buckets_path: 'total', method } } }),
    });
    expect(h.buckets.map(({ share }) => share.value)).toEqual(
      [1, 2, null, 5].map((n) => near(n && rescale(n), 12)),
    );
  });

  test('formats the shares of terms', async () => {
    const share = { normalize: { buckets_path: '_count', method: 'percent_of_sum', format: '00.00%' } };
    const { t } = await answers('visits', { t: { terms: { field: 'side' }, aggs: { share } } });
    expect(t.buckets[0].share).toEqual({ value: 0.5, value_as_string: '50.00%' });
  });
});

describe('change_point', () => {
  const TRIALS = 20;
  /** Each takes a step and a standard normal deviate. All but the first two change at step 40. */
  const SHAPES = {
    stationary: (_, noise) => noise,
    non_stationary: (step, noise) => step / 4 + noise,
    spike: (step, noise) => noise + 9 * Number(step === 40),
    dip: (step, noise) => noise - 9 * Number(step === 40),
    step_change: (step, noise) => noise + 5 * Number(step >= 40),
    trend_change: (step, noise) => noise + Math.abs(step - 40),
    distribution_change: (step, noise) => noise * (step < 40 ? 1 : 8),
  };
  const changeIn = (field) => ({
    h: steps({ level: { avg: { field } } }),
    change: { change_point: { buckets_path: 'h>level' } },
  });

  beforeAll(() => {
    const random = new Random(4);
    const docs = Array.from({ length: 70 * TRIALS }, (_, at) => {
      const step = at % 70;
      const levels = Object.entries(SHAPES).map(([name, shape]) => [
        name,
        100 + shape(step, random.normal()),
      ]);
      return { trial: Math.floor(at / 70), step, level: 3, ...Object.fromEntries(levels) };
    });
    return load('shapes', { docs });
  });

  test.for(Object.keys(SHAPES))('finds %s in nine noisy series of ten', async (shape) => {
    const { t } = await answers('shapes', {
      t: { terms: { field: 'trial', size: TRIALS }, aggs: changeIn(shape) },
    });
    const right = t.buckets.filter(
      ({ change }) => shape in change.type && Math.abs((change.bucket?.key ?? 40) - 40) <= 3,
    );
    expect(right.length).toBeGreaterThanOrEqual(0.9 * TRIALS);
  });

  test('shows the bucket of the change', async () => {
    expect((await answers('shapes', changeIn('spike'))).change).toEqual({
      bucket: { key: 40, doc_count: TRIALS, level: { value: expect.closeTo(109, -0.5) } },
      type: { spike: { p_value: expect.closeTo(0, 9), change_point: 40 } },
    });
  });

  test('calls a level series stationary, and a short one indeterminable', async () => {
    expect((await answers('shapes', changeIn('level'))).change).toEqual({ type: { stationary: {} } });
    expect((await answers('visits', changeIn('n'))).change.type.indeterminable.reason).toContain('found [4]');
  });
});

describe('a path into top_hits', () => {
  const reading = (path, size = 1) => ({
    it: steps({
      top: { top_hits: { size, sort: { n: 'desc' }, track_scores: true } },
      read: { bucket_script: { buckets_path: path, script: 'params._value', gap_policy: 'insert_zeros' } },
    }),
  });

  test.for([
    ['top[_source.side]', [0, 1, 0, 0, 0]],
    ['top[_sort]', [2, 3, 0, 4, 10]],
    ['top[_score]', [1, 1, 0, 1, 1]],
  ])('reads %s', async ([path, expected]) => {
    const { it } = await answers('visits', reading(path));
    expect(it.buckets.map(({ read }) => read.value)).toEqual(expected);
  });

  test('is refused for several hits, or no part of one', async () => {
    await expect(answers('visits', reading('top[_sort]', 2))).rejects.toThrow('[size] of 1');
    await expect(answers('visits', reading('top'))).rejects.toThrow('must end in');
  });
});
