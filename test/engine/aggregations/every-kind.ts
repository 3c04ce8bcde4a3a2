import type { Random } from '../../../engine/api/samples/random.ts';

const typed = (types) => Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));

export const mappings = {
  properties: {
    ...typed({ few: 'keyword', some: 'keyword', many: 'keyword', tags: 'keyword', rare: 'keyword' }),
    ...typed({ level: 'integer', sizes: 'long', price: 'double', real: 'double', at: 'date' }),
    ...typed({ address: 'ip', place: 'geo_point', message: 'text' }),
    link: { type: 'join', relations: { question: 'answer' } },
    lines: { type: 'nested', properties: typed({ name: 'keyword', units: 'integer' }) },
  },
};

const QUESTIONS = 50;
const MESSAGES = ['disk full on node', 'user signed in', 'request timed out', 'cache is warm again'];

/** A `calm` document's values follow its number, so that they stay the same for long stretches. */
export function document(random: Random, id: number, calm: boolean) {
  const among = (count, stretch) =>
    calm && random.chance(0.998) ? Math.floor(id / stretch) % count : random.between(0, count - 1);
  const question = `${id % QUESTIONS}`;
  return {
    _id: `${id}`,
    _routing: question,
    link: id < QUESTIONS ? 'question' : { name: 'answer', parent: question },
    few: `few-${among(3, 9000)}`,
    some: `some-${among(200, 400)}`,
    many: `many-${among(1500, 15)}`,
    tags: Array.from({ length: among(3, 700) }, (_, at) => `tag-${among(4, 1100) + 2 * at}`),
    rare: among(3, 1300) === 0 ? undefined : `rare-${among(5, 900)}`,
    level: among(300, 330),
    sizes: Array.from({ length: random.between(0, 2) }, () => among(9, 2000)),
    price: among(4000, 6) / 4,
    real: Math.sin(id) * 100,
    at: Date.UTC(2024, 0, 20) + among(2000, 12) * 3_600_000,
    address: `10.0.${among(4, 3000)}.${among(9, 500)}`,
    place: { lat: among(8, 2500) * 10 + 0.013, lon: among(30, 600) + 0.017 },
    message: MESSAGES[among(4, 800)],
    lines: Array.from({ length: id % 4 }, () => ({ name: `line-${among(3, 2500)}`, units: among(6, 700) })),
  };
}

const order = [{ real: 'desc' }];
const high = { range: { level: { gte: 20 } } };
const filters = { high, tagged: { term: { tags: 'tag-2' } } };
const sum = (field) => ({ sum: { field } });

export const METRICS = [
  ...['min', 'max', 'sum', 'avg', 'stats', 'extended_stats', 'value_count'].flatMap((kind) =>
    ['price', 'sizes'].map((field) => ({ [kind]: { field } })),
  ),
  ...['percentiles', 'median_absolute_deviation', 'boxplot', 'stats'].flatMap((kind) =>
    ['level', 'real'].map((field) => ({ [kind]: { field } })),
  ),
  ...['many', 'tags', 'level'].map((field) => ({ cardinality: { field } })),
  { cardinality: { field: 'many', precision_threshold: 100 } },
  { percentiles: { field: 'price', hdr: {} } },
  { percentiles: { field: 'price', tdigest: {} } },
  { percentile_ranks: { field: 'price', values: [10, 500] } },
  { sum: { script: "doc['level'].value * doc['price'].value" } },
  { weighted_avg: { value: { field: 'sizes' }, weight: { field: 'level' } } },
  { matrix_stats: { fields: ['level', 'real'] } },
  { string_stats: { field: 'tags' } },
  { t_test: { a: { field: 'real' }, b: { field: 'price' }, type: 'paired' } },
  { geo_bounds: { field: 'place' } },
  { geo_centroid: { field: 'place' } },
  { geo_line: { point: { field: 'place' }, sort: { field: 'real' }, size: 3 } },
  { top_hits: { size: 2, sort: [{ level: 'desc' }, ...order], _source: false } },
  { top_metrics: { metrics: { field: 'price' }, sort: order } },
  {
    scripted_metric: {
      init_script: 'state.sum = 0L',
      map_script: "state.sum += doc['level'].value",
      combine_script: 'state.sum',
      reduce_script: 'long sum = 0; for (s in states) { if (s != null) sum += s } return sum',
    },
  },
];

/** Kinds that may stand under any other, and hold any other. */
export const BUCKETS = [
  ...['few', 'some', 'many', 'tags', 'rare', 'level', 'sizes'].map((field) => ({
    terms: { field, size: 4 },
  })),
  { terms: { field: 'many', size: 3, shard_size: 5 } },
  { multi_terms: { terms: [{ field: 'few' }, { field: 'tags' }], size: 4 } },
  { rare_terms: { field: 'some', max_doc_count: 1, include: 'some-1.' } },
  { significant_terms: { field: 'some', size: 3 } },
  { significant_text: { field: 'message', size: 3 } },
  { histogram: { field: 'price', interval: 250 } },
  { auto_date_histogram: { field: 'at', buckets: 4 } },
  { date_histogram: { field: 'at', calendar_interval: 'month', time_zone: 'Europe/Paris' } },
  { range: { field: 'level', ranges: [{ to: 30 }, { from: 10, to: 50 }, { from: 60 }] } },
  { date_range: { field: 'at', ranges: [{ to: '2024-02-20' }, { from: '2024-02-20' }] } },
  { ip_range: { field: 'address', ranges: [{ mask: '10.0.1.0/24' }, { from: '10.0.1.4' }] } },
  { ip_prefix: { field: 'address', prefix_length: 24 } },
  { geo_distance: { field: 'place', origin: '0, 0', ranges: [{ to: 3e6 }, { from: 3e6 }] } },
  ...['geohash_grid', 'geotile_grid', 'geohex_grid'].map((kind) => ({
    [kind]: { field: 'place', precision: 2, size: 3 },
  })),
  { filter: high },
  { filters: { filters, other_bucket: true } },
  { adjacency_matrix: { filters } },
  { missing: { field: 'rare' } },
  { children: { type: 'answer' } },
  { parent: { type: 'answer' } },
  { sampler: { shard_size: 300 } },
  { diversified_sampler: { field: 'some', shard_size: 300, max_docs_per_value: 9 } },
  { categorize_text: { field: 'message' } },
];

const back = { back: { reverse_nested: {}, aggs: { level: sum('level') } }, units: sum('lines.units') };

/** Kinds with children of their own, or none. */
export const TREES = [
  { frequent_item_sets: { fields: [{ field: 'few' }, { field: 'tags' }], size: 3 } },
  { date_histogram: { field: 'at', fixed_interval: '30d' }, aggs: { rate: { rate: { unit: 'day' } } } },
  ...[
    { terms: { field: 'lines.name' } },
    { histogram: { field: 'lines.units', interval: 2 } },
    { range: { field: 'lines.units', ranges: [{ to: 3 }, { from: 1 }] } },
    { filter: { term: { 'lines.name': 'line-1' } } },
  ].map((kind) => ({ nested: { path: 'lines' }, aggs: { lines: { ...kind, aggs: back } } })),
];

export const ONLY_AT_TOP = [
  { global: {} },
  { variable_width_histogram: { field: 'level', buckets: 3 } },
  { random_sampler: { probability: 0.5, seed: 1 } },
  { composite: { sources: [{ few: { terms: { field: 'few' } } }, { tag: { terms: { field: 'tags' } } }] } },
];
