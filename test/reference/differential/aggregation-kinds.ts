import type { Random } from '../../../engine/api/samples/random.ts';
import { ADDRESSES, LABELS, place, several, some } from './documents.ts';
import { instant } from './measurements.ts';

const SCOPES = {
  '': {
    words: ['label', 'tags'],
    wholes: ['count', 'sizes'],
    fractions: ['price', 'levels', 'ratio', 'half', 'cents'],
    dates: ['at', 'visits', 'day', 'precise'],
  },
  lines: { words: ['lines.name'], wholes: ['lines.units'], fractions: [], dates: ['lines.due'] },
  'lines.parts': { words: ['lines.parts.tag'], wholes: [], fractions: ['lines.parts.weight'], dates: [] },
};
const ZONES = ['America/New_York', 'Europe/Berlin', 'Australia/Lord_Howe', '+05:30', '-08:00'];
const DATE_FORMATS = ['yyyy-MM-dd HH:mm||strict_date_optional_time', 'strict_date_optional_time_nanos'];
const NUMBER_FORMATS = ['0.00', '#,##0.#', '000'];

/** Makes the aggregations that may stand at one nested path. */
export class KindMaker {
  constructor(random: Random, scope: string) {
    Object.assign(this, { random, scope, fields: SCOPES[scope] });
  }

  /** A field of one of these sorts, now and then an unmapped one. */
  field(...sorts) {
    const names = sorts.flatMap((sort) => this.fields[sort] ?? (this.scope ? [] : [sort]));
    return names.length === 0 || this.random.chance(0.04) ? 'absent' : this.random.pick(names);
  }

  number(options = {}) {
    return { field: this.field('wholes', 'fractions'), ...this.rarely({ missing: [3, -7], ...options }) };
  }

  date() {
    const options = { time_zone: ZONES, format: DATE_FORMATS };
    return { field: this.field('dates'), ...some(this.random, options) };
  }

  rarely(options) {
    return some(
      this.random,
      Object.fromEntries(Object.entries(options).filter(() => this.random.chance(0.5))),
    );
  }

  term() {
    return this.random.pick([
      { field: this.field('words'), ...this.rarely({ missing: ['none', 'red'] }) },
      { field: this.field('words') },
      this.number(),
      { field: this.field('open'), ...this.rarely({ missing: [true] }) },
      { field: this.field('address'), ...this.rarely({ missing: ['0.0.0.0'] }) },
      { field: this.field('day') },
    ]);
  }

  query() {
    return this.random.pick([
      { term: { [this.field('words')]: this.random.pick(LABELS) } },
      { range: { [this.field('wholes', 'fractions')]: { gte: this.random.between(0, 6) } } },
      { exists: { field: this.field('words', 'dates') } },
    ]);
  }

  ranges(end) {
    return several(this.random, 1, 4, () => {
      const [from, to] = [end(), end()].toSorted((a, b) => (a < b ? -1 : 1));
      return this.random.pick([{ from }, { to }, { from, to }, { from, to, key: `${from} to ${to}` }]);
    });
  }

  metric() {
    const { random } = this;
    const formatted = this.number({ format: NUMBER_FORMATS });
    const anyNumber = random.pick([formatted, formatted, { field: this.field('dates', 'open') }]);
    const script = { field: this.field('price'), script: '_value * 2 + 1' };
    const metric = random.pick([
      { [random.pick(['min', 'max', 'avg', 'sum', 'stats'])]: formatted },
      { [random.pick(['min', 'max', 'avg', 'sum', 'stats'])]: script },
      { [random.pick(['min', 'max'])]: anyNumber },
      { [random.pick(['value_count', 'cardinality'])]: this.term() },
      { value_count: { field: this.field('place', 'dates') } },
      {
        [random.pick(['avg', 'stats'])]: {
          ...this.date(),
          ...this.rarely({ missing: ['2024-03-20T00:00:00Z'] }),
        },
      },
      { [random.pick(['sum', 'avg'])]: { field: this.field('open') } },
      { cardinality: { field: this.field('dates', 'ages', 'span') } },
      { extended_stats: { ...this.number(), ...some(random, { sigma: [1, 3] }) } },
      {
        weighted_avg: {
          value: this.number(),
          weight: { field: this.field('count'), ...some(random, { missing: [2] }) },
        },
      },
      { geo_bounds: { field: this.field('place'), ...some(random, { wrap_longitude: [false] }) } },
      { geo_centroid: { field: this.field('place') } },
    ]);
    // OpenSearch stops counting the parent's documents at these.
    return (metric.min ?? metric.max)?.field === 'absent' ? { sum: formatted } : metric;
  }

  buckets(order, isTop: boolean) {
    const { random } = this;
    const keyed = this.rarely({ keyed: [true] });
    const top = { shard_size: 9000, ...some(random, { size: [1, 3, 50], min_doc_count: [2], order }) };
    const stepped = { ...keyed, ...this.rarely({ order }), ...some(random, { min_doc_count: [1, 3] }) };
    const steps = { interval: random.pick([1, 2, 2.5, 5, 0.7]), ...this.rarely({ offset: [1, 0.25, -1] }) };
    const bounds = (min, max) =>
      this.rarely({ [random.pick(['extended_bounds', 'hard_bounds'])]: [{ min, max }] });
    const calendar = random.pick([
      { calendar_interval: random.pick(['day', 'week', 'month', 'quarter', 'year']) },
      { fixed_interval: random.pick(['2d', '36h', '7d']) },
    ]);
    const hours = random.pick([
      { calendar_interval: 'hour' },
      { fixed_interval: random.pick(['90m', '6h']) },
    ]);
    const offset = this.rarely({ offset: ['+6h', '-30m'] });
    const choosing = this.rarely({ include: ['.*e.*', ['red', 'fox']], exclude: ['r.*', ['blue']] });
    const source = () => {
      const gaps = random.pick([
        {},
        { missing_bucket: true, ...some(random, { missing_order: ['first', 'last'] }) },
      ]);
      const options = { ...some(random, { order: ['desc'] }), ...gaps };
      // OpenSearch counts a document twice here if two of its numbers have one key.
      const [number, date] = [this.field('count', 'price', 'ratio'), this.field('at', 'day', 'precise')];
      return random.pick([
        {
          terms: { field: random.pick([number, this.field('words', 'open', 'address', 'day')]), ...options },
        },
        { histogram: { field: number, interval: steps.interval, ...options } },
        { date_histogram: { ...this.date(), field: date, ...calendar, ...offset, ...options } },
      ]);
    };
    const filters = { one: this.query(), two: this.query() };
    const cell = { field: this.field('place'), shard_size: 9000, ...some(random, { size: [3] }) };
    // Under another bucket, OpenSearch mixes up the children of these, or leaves out their empty buckets.
    const onlyAtTop = [
      {
        rare_terms: { field: this.field('words', 'count', 'address'), max_doc_count: random.pick([1, 3, 9]) },
      },
      {
        auto_date_histogram: {
          ...this.date(),
          field: this.field('at', 'day', 'precise'),
          buckets: random.pick([1, 3, 8, 20]),
        },
      },
      {
        ip_range: {
          field: this.field('address'),
          ...keyed,
          ranges: [...this.ranges(() => random.pick(ADDRESSES)), { mask: '10.0.0.0/25' }],
        },
      },

      { adjacency_matrix: { filters } },
      { terms: { field: this.field('words'), ...top, min_doc_count: 0 } },
      { composite: { sources: [{ x: source() }, { y: source() }], size: random.pick([5, 40]) } },
    ];
    return random.pick([
      ...(isTop ? onlyAtTop : []),
      { terms: { ...this.term(), ...top } },
      { terms: { ...this.number({ format: NUMBER_FORMATS }), ...top } },
      { terms: { field: this.field('dates'), ...some(random, { format: DATE_FORMATS }), ...top } },
      {
        terms: {
          field: this.field('wholes', 'price'),
          ...top,
          [random.pick(['include', 'exclude'])]: [1, 2, 3],
        },
      },
      {
        terms: {
          field: this.field('words', 'wholes', 'price'),
          ...top,
          include: { partition: 1, num_partitions: 3 },
        },
      },
      { terms: { field: this.field('wholes'), script: 'Math.abs(_value) % 3', ...top } },
      { histogram: { field: this.field('dates'), interval: 864e6, ...stepped } },
      { terms: { field: this.field('words'), ...top, ...choosing } },
      { multi_terms: { terms: [this.term(), this.term()], ...top } },
      { histogram: { ...this.number({ format: NUMBER_FORMATS }), ...steps, ...stepped, ...bounds(-3, 7) } },
      { histogram: { field: this.field('ages', 'span'), ...steps, ...stepped } },
      {
        date_histogram: {
          ...this.date(),
          ...calendar,
          ...offset,
          ...stepped,
          ...bounds(random.pick(['2024-02-05T00:00:00Z', '2024-03-05T00:00:00Z']), Date.UTC(2024, 3, 20)),
          ...this.rarely({ missing: ['2024-03-20T00:00:00Z'] }),
        },
      },
      { date_histogram: { ...this.date(), ...hours, ...offset, min_doc_count: 1 } },
      { date_histogram: { ...this.date(), field: this.field('stay'), ...calendar, ...stepped } },
      {
        range: {
          ...this.number({ format: NUMBER_FORMATS }),
          ...keyed,
          ranges: this.ranges(() => random.between(-4, 20) / 2),
        },
      },
      {
        date_range: {
          ...this.date(),
          ...keyed,
          ranges: this.ranges(() => instant(random) + random.pick(['', '||/d'])),
        },
      },
      {
        geo_distance: {
          field: this.field('place'),
          origin: place(random),
          unit: 'km',
          ...keyed,
          ranges: [{ to: random.between(1, 9000) }, { from: 5000, to: 12_000, key: 'far' }, { from: 9000.5 }],
        },
      },
      { [random.pick(['geohash_grid', 'geotile_grid'])]: { ...cell, precision: random.between(1, 2) } },
      {
        filters: {
          filters: random.pick([filters, Object.values(filters)]),
          ...some(random, { other_bucket: [true] }),
        },
      },
    ]);
  }

  /** A kind with a single bucket, and the nested path of its children. */
  single(isTop: boolean) {
    const path = this.random.pick(['lines', 'lines.parts']);
    const canDescend = path.length > this.scope.length;
    return this.random.pick([
      [{ filter: this.query() }, this.scope],
      [{ missing: { field: this.field('words', 'wholes', 'dates', 'place', 'ages') } }, this.scope],
      canDescend ? [{ nested: { path } }, path] : [{ reverse_nested: {} }, ''],
      this.scope
        ? [{ reverse_nested: {} }, '']
        : [isTop ? { global: {} } : { nested: { path } }, isTop ? '' : path],
    ]);
  }
}
