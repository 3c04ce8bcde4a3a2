import type { Random } from '../../../engine/api/samples/random.ts';
import { moment, place, several, some, word } from './documents.ts';

const ORDERS = ['asc', 'desc'];
const ENDS = ['_first', '_last'];
/** OpenSearch can miss hits when it sorts by a `sum`, and has no `median` of nested values. */
const MODES = ['min', 'max', 'avg'];

function criterion(random: Random) {
  const by = (field: string, options = {}, always = {}) => ({
    [field]: { ...some(random, { order: ORDERS, ...options }), ...always },
  });
  const lines = { path: 'lines', ...some(random, { filter: [{ range: { 'lines.units': { gte: 4 } } }] }) };
  return random.pick([
    () => by(random.pick(['label', 'label.folded', 'title.raw']), { missing: [...ENDS, 'fox', 'c'] }),
    () => by('tags', { missing: [...ENDS, 'green'], mode: ['min', 'max'] }),
    () => by('count', { missing: [...ENDS, 4], numeric_type: ['long', 'double'] }),
    () => by('sizes', { missing: [...ENDS, 7], mode: [...MODES, 'median'] }),
    () => by(random.pick(['price', 'ratio']), { missing: [...ENDS, 1.5] }),
    () => by('at', { missing: [...ENDS, Date.parse(moment(random))], numeric_type: ['date', 'date_nanos'] }),
    () => by(random.pick(['open', 'address']), { missing: ENDS }),
    () => by('absent', { missing: ENDS }, { unmapped_type: random.pick(['long', 'keyword', 'double']) }),
    () => by('lines.units', { missing: ENDS, mode: MODES }, { nested: lines }),
    () => by('lines.parts.tag', {}, { nested: { ...lines, nested: { path: 'lines.parts' } } }),
    () => by('_geo_distance', { unit: ['km', 'mi'], mode: ['min', 'max', 'avg'] }, { place: place(random) }),
  ])();
}

/** It ends in `_id`, since the two servers may store documents that tie in different orders. */
const sort = (random: Random) => [...several(random, 1, 2, () => criterion(random)), '_id'];

const WRITTEN = ['title', 'label*', 'tags', 'sizes', 'price', 'ratio', 'at', 'open', 'address', 'absent'];
const AGGREGATING = [
  'label',
  'label.folded',
  'tags',
  'count',
  'sizes',
  'price',
  'ratio',
  'at',
  'open',
  'address',
];
const PATHS = ['title', 'l*', 'lines.name', 'lines.parts', '*.tag', 'ages.*', 'place.lat', 'absent'];

function fetching(random: Random) {
  const picks = (items: unknown[]) => [...new Set(several(random, 1, 3, () => random.pick(items)))];
  return some(random, {
    _source: [
      false,
      picks(PATHS),
      { includes: picks(PATHS), excludes: picks(PATHS) },
      { excludes: picks(PATHS) },
    ],
    version: [true],
    ...(random.chance(0.5)
      ? { fields: [picks(WRITTEN), [{ field: 'at', format: 'yyyy/MM/dd' }]] }
      : { docvalue_fields: [picks(AGGREGATING), [{ field: 'price', format: '0.000' }]] }),
  });
}

/** A search that sorts, and may collapse, list inner hits and choose what is fetched. */
export function sortedSearch(random: Random) {
  // Some sorts of a group's hits make OpenSearch hang, so these are plain.
  const byField = { [random.pick(['at', 'tags', 'ratio'])]: random.pick(ORDERS) };
  const inner = { name: 'group', size: 2, sort: [byField, '_id'], _source: false };
  const innerLines = {
    sort: { 'lines.units': random.pick(ORDERS) },
    ...some(random, { from: [1], size: [1] }),
  };
  const request = {
    sort: sort(random),
    size: random.between(1, 25),
    ...fetching(random),
    ...some(random, {
      query: [
        { match: { body: word(random) } },
        {
          nested: { path: 'lines', query: { match: { 'lines.name': word(random) } }, inner_hits: innerLines },
        },
      ],
      post_filter: [{ term: { open: true } }],
      track_scores: [true],
    }),
  };
  const collapse = {
    field: random.pick(['label', 'count', 'price']),
    ...some(random, { inner_hits: [inner] }),
  };
  return random.chance(0.25) ? { ...request, collapse, track_scores: undefined } : request;
}
