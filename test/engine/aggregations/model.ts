/** The first kinds of query and aggregation, worked out the slow and obvious way on plain documents. */

const valuesOf = (doc, field) =>
  [doc[field] ?? []].flat().map((value) => (field === 'at' ? Date.parse(value) : value));
const orMissing = (doc, { field, missing }) =>
  valuesOf(doc, field).length === 0 && missing !== undefined ? [missing] : valuesOf(doc, field);
const compare = (a, b) =>
  typeof a === 'string' ? Buffer.compare(Buffer.from(a), Buffer.from(b)) : Number(a > b) - Number(a < b);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export function matches(query, doc) {
  const [[kind, body]] = Object.entries(query);
  if (kind === 'match_all') return true;
  if (kind === 'exists') return valuesOf(doc, body.field).length > 0;
  if (kind === 'bool') {
    const test = (clause) => matches(clause, doc);
    const least = body.minimum_should_match ?? 0;
    const needed = Math.max(least, body.should.length > 0 && body.filter.length === 0 ? 1 : 0);
    if (body.should.length + body.filter.length + body.must_not.length === 0) return true;
    return body.filter.every(test) && !body.must_not.some(test) && body.should.filter(test).length >= needed;
  }
  const [[field, wanted]] = Object.entries(body);
  return valuesOf(doc, field).some((value) => {
    if (kind === 'term') return compare(value, wanted) === 0;
    if (kind === 'terms') return wanted.some((one) => compare(value, one) === 0);
    const signs = { gt: [1], gte: [0, 1], lt: [-1], lte: [-1, 0] };
    return Object.entries(wanted).every(([side, bound]) =>
      signs[side].includes(Math.sign(compare(value, bound)) + 0),
    );
  });
}

function group(docs, keysOf) {
  const groups = new Map();
  for (const doc of docs)
    for (const key of new Set(keysOf(doc))) groups.set(key, [...(groups.get(key) ?? []), doc]);
  return groups;
}

const bucket = (docs, aggs, own = {}) => ({ ...own, doc_count: docs.length, ...aggregate(aggs, docs) });

function steps(docs, options, aggs, round, next) {
  const groups = group(docs, (doc) => orMissing(doc, options).map((value) => round(value) + 0));
  const keys = [...groups.keys()].sort((a, b) => a - b);
  const all = [];
  for (let key = keys[0]; options.min_doc_count === 0 && key <= keys.at(-1); key = next(key)) all.push(key);
  const shown = options.min_doc_count === 0 ? all : keys;
  return { buckets: shown.map((key) => bucket(groups.get(key) ?? [], aggs, { key })) };
}

const BUCKETS = {
  filter: (docs, query, aggs) =>
    bucket(
      docs.filter((doc) => matches(query, doc)),
      aggs,
    ),
  terms(docs, options, aggs) {
    const [[by, direction]] = Object.entries(options.order);
    const all = [...group(docs, (doc) => orMissing(doc, options))].map(([key, own]) =>
      bucket(own, aggs, { key }),
    );
    const sign = direction === 'asc' ? 1 : -1;
    const rank = (shown) => sign * (by === '_count' ? shown.doc_count : (shown[by].value ?? -Infinity));
    all.sort((a, b) =>
      by === '_key' ? sign * compare(a.key, b.key) : compare(rank(a), rank(b)) || compare(a.key, b.key),
    );
    const others = sum(all.slice(options.size).map((shown) => shown.doc_count));
    return { sum_other_doc_count: others, buckets: all.slice(0, options.size) };
  },
  histogram(docs, options, aggs) {
    const { interval, offset } = options;
    const round = (value) => Math.floor((value - offset) / interval) * interval + offset;
    return steps(docs, options, aggs, round, (key) => round(key + interval * 1.5));
  },
  date_histogram(docs, options, aggs) {
    const zoned = (millis) =>
      Temporal.Instant.fromEpochMilliseconds(millis).toZonedDateTimeISO(options.time_zone);
    const start = (time) => {
      if (options.calendar_interval === 'month') return time.with({ day: 1 }).startOfDay();
      return time
        .subtract({ days: options.calendar_interval === 'week' ? time.dayOfWeek - 1 : 0 })
        .startOfDay();
    };
    const next = (key) => start(zoned(key).add({ [`${options.calendar_interval}s`]: 1 })).epochMilliseconds;
    return steps(docs, options, aggs, (millis) => start(zoned(millis)).epochMilliseconds, next);
  },
  range(docs, options, aggs) {
    const ends = ({ from = -Infinity, to = Infinity }) => [from, to];
    const ranges = options.ranges.toSorted(
      (a, b) => compare(ends(a)[0], ends(b)[0]) || compare(ends(a)[1], ends(b)[1]),
    );
    const within = (range) => (doc) =>
      orMissing(doc, options).some((value) => ends(range)[0] <= value && value < ends(range)[1]);
    return { buckets: ranges.map((range) => bucket(docs.filter(within(range)), aggs, range)) };
  },
};

const orNull = (values, measure) => (values.length === 0 ? null : measure(values.map(Number)));

const METRICS = {
  min: (values) => ({ value: orNull(values, (numbers) => Math.min(...numbers)) }),
  max: (values) => ({ value: orNull(values, (numbers) => Math.max(...numbers)) }),
  sum: (values) => ({ value: sum(values.map(Number)) }),
  avg: (values) => ({ value: orNull(values, (numbers) => sum(numbers) / numbers.length) }),
  value_count: (values) => ({ value: values.length }),
  cardinality: (values) => ({ value: new Set(values).size }),
  stats: (values) => ({
    count: values.length,
    ...Object.fromEntries(['min', 'max', 'avg', 'sum'].map((name) => [name, METRICS[name](values).value])),
  }),
  percentiles: (values, { percents }) => ({
    values: percents.map((key) => ({
      key,
      value: orNull(values, (numbers) => {
        const sorted = numbers.sort((a, b) => a - b);
        const place = (key / 100) * (sorted.length - 1);
        return (
          sorted[Math.floor(place)] + (sorted[Math.ceil(place)] - sorted[Math.floor(place)]) * (place % 1)
        );
      }),
    })),
  }),
};

export function aggregate(aggs, docs) {
  const answer = ({ aggs: children, ...node }) => {
    const [[kind, options]] = Object.entries(node);
    if (kind in BUCKETS) return BUCKETS[kind](docs, options, children);
    const ofDoc = (doc) =>
      options.field === 'word' || options.field === 'id'
        ? [...new Set(orMissing(doc, options))]
        : orMissing(doc, options);
    return METRICS[kind](docs.flatMap(ofDoc), options);
  };
  return Object.fromEntries(Object.entries(aggs ?? {}).map(([name, node]) => [name, answer(node)]));
}

/** Where `actual` departs from `expected`, of which it may have more keys. Sums may differ in their last digits. */
export function departure(expected, actual, path = '') {
  if (typeof expected === 'object' && expected !== null) {
    if (typeof actual !== 'object' || actual === null) return `${path}: got ${actual}`;
    if (Array.isArray(expected) && expected.length !== actual.length) {
      return `${path}: expected ${expected.length} items, got ${actual.length}`;
    }
    return Object.keys(expected)
      .map((key) => departure(expected[key], actual[key], `${path}.${key}`))
      .find(Boolean);
  }
  const isMeasure = typeof expected === 'number' && actual !== null && !path.endsWith('.key');
  const same = isMeasure
    ? Math.abs(expected - Number(actual)) <= 1e-9 * Math.max(1, Math.abs(expected))
    : expected === actual;
  return same ? undefined : `${path}: expected ${expected}, got ${actual}`;
}
