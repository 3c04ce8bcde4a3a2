import * as fc from 'fast-check';

export const MAPPINGS = {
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
export const documents = (count) =>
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

export const requests = fc.record({ query, aggs: tree(3) });
