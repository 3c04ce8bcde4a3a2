import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { ndjson, useEngine } from '../harness.ts';
import { aggregate, departure, matches } from './model.ts';

const SEED = Number(process.env.SEED ?? 7);
const ROUNDS = Number(process.env.ROUNDS ?? 1);

const MAPPINGS = {
  properties: {
    word: { type: 'keyword' },
    id: { type: 'keyword' },
    small: { type: 'integer' },
    wide: { type: 'long' },
    price: { type: 'double' },
    real: { type: 'double' },
    at: { type: 'date' },
  },
};

const VALUES = {
  word: fc.constantFrom('a', 'b', 'ab', '', 'é', '日本', '😀', '\uffff', '__proto__'),
  id: fc.integer({ min: 0, max: 5000 }).map((n) => `id-${n}`),
  small: fc.integer({ min: -20, max: 60 }),
  wide: fc.oneof(fc.integer({ min: -3, max: 3 }), fc.bigInt({ min: 2n ** 62n, max: 2n ** 62n + 5n })),
  price: fc.integer({ min: -5000, max: 30_000 }).map((cents) => cents / 100),
  real: fc.integer({ min: 1, max: 1e6 }).map((n) => Math.sin(n) * 200),
  at: fc
    .integer({ min: 0, max: 2400 })
    .map((hours) => new Date(Date.UTC(2024, 1, 20) + hours * 3_600_123).toISOString()),
};
const NUMBERS = ['small', 'price', 'real'];
const COMPARABLE = ['word', 'id', 'wide', ...NUMBERS];

/** Each field is always there, sometimes missing, or a list, for a whole index, since each is stored its own way. */
const documents = (count) =>
  fc.array(fc.constantFrom('full', 'sparse', 'multi'), { minLength: 7, maxLength: 7 }).chain((layouts) => {
    const laidOut = (value, layout) =>
      ({ full: value, sparse: fc.option(value), multi: fc.oneof(value, fc.array(value, { maxLength: 3 })) })[
        layout
      ];
    const fields = Object.entries(VALUES).map(([name, value], at) => [name, laidOut(value, layouts[at])]);
    return fc.array(fc.record(Object.fromEntries(fields)), { minLength: count, maxLength: count });
  });

const onField = (fields, make) => fc.constantFrom(...fields).chain((field) => make(field, VALUES[field]));

const { query } = fc.letrec((tie) => ({
  query: fc.oneof(
    { maxDepth: 2 },
    fc.constant({ match_all: {} }),
    onField(COMPARABLE, (field) => fc.constant({ exists: { field } })),
    onField(COMPARABLE, (field, value) => value.map((one) => ({ term: { [field]: one } }))),
    onField(COMPARABLE, (field, value) =>
      fc.array(value, { maxLength: 6 }).map((some) => ({ terms: { [field]: some } })),
    ),
    onField(COMPARABLE, (field, value) =>
      fc
        .oneof(
          fc.record({ gte: value, lt: value }, { requiredKeys: [] }),
          fc.record({ gt: value, lte: value }, { requiredKeys: [] }),
        )
        .map((bounds) => ({ range: { [field]: bounds } })),
    ),
    fc.record({
      bool: fc.record({
        filter: fc.array(tie('query'), { maxLength: 2 }),
        should: fc.array(tie('query'), { maxLength: 3 }),
        must_not: fc.array(tie('query'), { maxLength: 1 }),
        minimum_should_match: fc.constantFrom(undefined, 0, 2),
      }),
    }),
  ),
}));

const source = (fields) =>
  onField(fields, (field, value) =>
    fc.record({ field: fc.constant(field), missing: fc.option(value, { freq: 2, nil: undefined }) }),
  );
const kind = (name, fields, own = {}) =>
  fc.tuple(source(fields), fc.record(own)).map(([from, rest]) => ({ [name]: { ...from, ...rest } }));

const metric = fc.oneof(
  ...['min', 'max', 'sum', 'avg', 'stats'].map((name) => kind(name, NUMBERS)),
  ...['value_count', 'cardinality'].map((name) => kind(name, COMPARABLE)),
  kind('percentiles', NUMBERS, { percents: fc.constant([0, 12.5, 50, 99, 100]), keyed: fc.constant(false) }),
);

const sizes = { min_doc_count: fc.constantFrom(0, 1) };
const edge = fc.constantFrom(undefined, -10, 0, 0.015, 25, 40.5, 1000);
const bucket = fc.oneof(
  query.map((filter) => ({ filter })),
  kind('terms', COMPARABLE, {
    size: fc.integer({ min: 1, max: 6 }),
    order: fc.dictionary(fc.constantFrom('_count', '_key', 'top'), fc.constantFrom('asc', 'desc'), {
      minKeys: 1,
      maxKeys: 1,
    }),
  }),
  kind('histogram', NUMBERS, {
    ...sizes,
    interval: fc.constantFrom(25, 37.5, 60.1, 100),
    offset: fc.constantFrom(0, 7, 0.25),
  }),
  kind('range', NUMBERS, {
    ranges: fc.array(fc.record({ from: edge, to: edge }), { minLength: 1, maxLength: 4 }),
  }),
  fc.record({
    date_histogram: fc.record({
      ...sizes,
      field: fc.constant('at'),
      calendar_interval: fc.constantFrom('week', 'month', 'month', 'day'),
      time_zone: fc.constantFrom('UTC', 'Europe/Paris', '+05:30'),
    }),
  }),
);

function tree(depth) {
  const node =
    depth === 0
      ? metric
      : fc.oneof(metric, {
          weight: 3,
          arbitrary: fc.tuple(bucket, tree(depth - 1)).map(([own, aggs]) => ({ ...own, aggs })),
        });
  return fc.record({ first: node, top: kind('max', NUMBERS) });
}

const requests = fc.record({ query, aggs: tree(3) });

describe.each([
  { threads: 1, segments: 1, count: 60, copies: 1, indices: 6, each: 25 },
  { threads: 2, segments: 5, count: 900, copies: 1, indices: 2, each: 25 },
  // Enough rows that the other threads join in.
  { threads: 3, segments: 3, count: 700, copies: 90, indices: 1, each: 40 },
])(
  '$count documents × $copies in $segments segments on $threads threads',
  ({ threads, segments, count, copies, indices, each }) => {
    const { load, must, send } = useEngine({ threads });

    /** With every document there `copies` times, counts and sums grow by that factor and percentiles shift. */
    const scaled = (json, request) => {
      if (copies === 1 || typeof json !== 'object' || json === null) return json;
      const [type] = Object.keys(request ?? {});
      if (type === 'percentiles') return {};
      const grows = (key) =>
        ['doc_count', 'sum_other_doc_count', 'count', 'sum'].includes(key) ||
        (key === 'value' && ['sum', 'value_count'].includes(type));
      const inner = (key, value) =>
        key === 'buckets' ? value.map((one) => scaled(one, request)) : scaled(value, request?.aggs?.[key]);
      return Object.fromEntries(
        Object.entries(json).map(([key, value]) => [key, grows(key) ? value * copies : inner(key, value)]),
      );
    };

    test('random trees over random queries agree with the model', { timeout: 120_000 * ROUNDS }, async () => {
      for (const [round, docs] of (
        await fc.sample(documents(count), { seed: SEED, numRuns: indices * ROUNDS })
      ).entries()) {
        const most = docs.slice(0, -7);
        await load('random', { mappings: MAPPINGS, docs: Array(copies).fill(most).flat() }, { segments });
        // A last small segment brings terms that the large ones lack.
        const rest = Array(copies).fill(docs.slice(-7)).flat();
        await must('POST', '/random/_bulk?refresh', ndjson(rest.flatMap((doc) => [{ index: {} }, doc])));

        for (const request of await fc.sample(requests, { seed: SEED + round, numRuns: each })) {
          const { status, body } = await send('POST', '/random/_search', { size: 0, ...request });
          if (body.error?.type === 'too_many_buckets_exception') continue;
          const found = docs.filter((doc) => matches(request.query, doc));
          const expected = {
            hits: { total: { value: found.length * copies } },
            aggregations: scaled(aggregate(request.aggs, found), { aggs: request.aggs }),
          };
          expect(status === 200 ? departure(expected, body) : body, stringifyJson(request)).toBeUndefined();
        }
      }
    });
  },
);
