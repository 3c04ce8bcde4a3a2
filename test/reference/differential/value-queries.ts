import type { Random } from '../../../engine/api/samples/random.ts';
import { ADDRESSES, KEYWORDS, LABELS, moment, place, QUESTIONS, several, some, word } from './documents.ts';

/** Makers of the queries that compare whole values. */
export function valueQueries(random: Random) {
  const valuesOf = {
    count: () => random.between(-1, 10) + random.pick([0, 0, 0, 0.5]),
    sizes: () => random.between(-5, 50),
    price: () => random.between(0, 40) / 4,
    ratio: () => random.between(0, 30) / 10,
    at: () => moment(random).slice(0, random.pick([10, 24])) + random.pick(['', '', '||/w', '||+3d/d']),
    address: () => random.pick(ADDRESSES),
    label: () => random.pick(LABELS),
    tags: () => random.pick(LABELS),
    'label.folded': () => random.pick(LABELS),
    body: () => word(random),
    message: () => word(random),
    ages: () => random.between(0, 12),
    span: () => random.between(0, 16) / 2,
  };
  const [field, value] = random.pick(Object.entries(valuesOf));
  const bounds = () => {
    const [low, high] = [value(), value()].toSorted((a, b) => (a < b ? -1 : 1));
    const [lower, upper] = [{ [random.pick(['gt', 'gte'])]: low }, { [random.pick(['lt', 'lte'])]: high }];
    return low === high ? lower : random.pick([lower, upper, { ...lower, ...upper }]);
  };
  const rangeOptions = {
    at: { time_zone: ['+05:00', 'America/New_York'] },
    ages: { relation: ['within', 'contains'] },
    span: { relation: ['WITHIN', 'contains'] },
  };
  const stringField = random.pick([...KEYWORDS, 'title', 'body', 'message']);
  const term = random.pick([word(random), random.pick(LABELS.filter(Boolean))]);
  const rewrites = ['scoring_boolean', 'top_terms_2', 'top_terms_boost_3', 'top_terms_blended_freqs_3'];
  const pattern = (kind, text, options = {}) => ({
    [kind]: { [stringField]: { value: text, ...some(random, options) } },
  });
  const corners = [place(random), place(random)].toSorted((a, b) => b.lat - a.lat);
  return [
    () => ({ term: { [field]: { value: value(), ...some(random, { boost: [2] }) } } }),
    () => ({ terms: { [field]: several(random, 0, 4, value) } }),
    () => ({ range: { [field]: { ...bounds(), ...some(random, rangeOptions[field] ?? {}) } } }),
    () => ({ range: { [field]: bounds() } }),
    () => ({ term: { address: random.pick(['10.0.0.0/24', '2001:db8::/64', '0.0.0.0/0']) } }),
    () => ({ constant_score: { filter: { term: { open: random.pick([true, 'false']) } } } }),
    () => ({
      exists: { field: random.pick([field, 'title', 'notes', 'lines', 'lines.name', 'place', 'ti*']) },
    }),
    () => ({ ids: { values: several(random, 0, 5, () => String(random.between(0, 150))) } }),
    () => pattern('prefix', term.slice(0, 2), { rewrite: rewrites }),
    () => pattern('wildcard', random.pick([`*${term.slice(1)}`, `${term[0]}?*`, '*o*', '*'])),
    () => ({
      wildcard: { label: { value: random.pick(['R*', '*BLUE', 'gr??n']), case_insensitive: true } },
    }),
    () => pattern('regexp', random.pick(['r.*', '[a-f]+.', 'qu(i|a)ck', '.{3}', '<1-50>', 'f.*&.*s'])),
    () =>
      pattern('fuzzy', term.slice(0, -1) + random.pick(['', 'x', 'se']), {
        fuzziness: [0, 1, 2],
        prefix_length: [1, 2],
        transpositions: [false],
        max_expansions: [2],
      }),
    () => ({
      terms_set: {
        tags: {
          terms: several(random, 1, 4, () => random.pick(LABELS)),
          minimum_should_match_field: 'count',
        },
      },
    }),
    () => ({ geo_distance: { distance: `${random.between(1, 9000)}km`, place: place(random) } }),
    () => ({
      geo_bounding_box: {
        place: {
          top_left: { lat: corners[0].lat + 0.05, lon: corners[0].lon + 0.05 },
          bottom_right: { lat: corners[1].lat - 0.05, lon: corners[1].lon + 0.04 },
        },
      },
    }),
    () => ({
      geo_polygon: {
        place: {
          points: several(random, 3, 3, () => place(random)).map(({ lat, lon }) => [lon + 0.03, lat + 0.03]),
        },
      },
    }),
    () => ({ parent_id: { type: 'answer', id: String(random.between(0, QUESTIONS)) } }),
  ];
}
