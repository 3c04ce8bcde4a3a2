import type { Random } from '../../../engine/api/samples/random.ts';

/** Few and alike, so that phrases, repeats, prefixes and near misses all turn up. */
const WORDS =
  'the a quick quack brown fox foxes dog dogs run running runs river rivet stone new york ny café 42 3.5 東京 Fox'.split(
    ' ',
  );
export const LABELS = ['red', 'Red', 'green', 'greed', 'blue', 'dark blue', 'fox', '', 'été', '42'];
export const ADDRESSES = ['10.0.0.1', '10.0.0.200', '10.0.1.7', '192.0.2.9', '2001:db8::1', '2001:db8::ff'];

export const several = <Item>(random: Random, least: number, most: number, make: () => Item) =>
  Array.from({ length: random.between(least, most) }, make);

/** Each option is there some of the time, with one of its values. */
export function some(random: Random, options: Record<string, unknown[]>) {
  const present = Object.entries(options).filter(() => random.chance(0.4));
  return Object.fromEntries(present.map(([name, values]) => [name, random.pick(values)]));
}

export const word = (random: Random) => WORDS[Math.floor(WORDS.length * random.share() ** 1.5)];
export const words = (random: Random, least: number, most: number) =>
  several(random, least, most, () => word(random)).join(' ');
export const moment = (random: Random) =>
  new Date(Date.UTC(2024, 0, random.between(1, 70), random.pick([0, 0, 7, 23]))).toISOString();
export const place = (random: Random) => ({
  lat: random.between(-800, 800) / 10 + 0.013,
  lon: random.between(-1790, 1790) / 10 + 0.017,
});

const text = (options = {}) => ({ type: 'text', ...options });
const keyword = (options = {}) => ({ type: 'keyword', ...options });

export const settings = {
  analysis: {
    filter: {
      alike: { type: 'synonym', synonyms: ['fox, dog'] },
      cities: { type: 'synonym_graph', synonyms: ['ny, new york', 'quick, quack'] },
    },
    analyzer: {
      pairs: { tokenizer: 'standard', filter: ['lowercase', 'shingle'] },
      alike: { tokenizer: 'standard', filter: ['lowercase', 'alike'] },
      cities: { tokenizer: 'standard', filter: ['lowercase', 'cities'] },
    },
  },
};

export const KEYWORDS = ['label', 'tags', 'label.folded'];

export const mappings = {
  properties: {
    title: text({
      fields: { alike: text({ analyzer: 'alike' }), pairs: text({ analyzer: 'pairs' }), raw: keyword() },
    }),
    body: text({
      fields: {
        english: text({ analyzer: 'english' }),
        cities: text({ analyzer: 'standard', search_analyzer: 'cities' }),
        docs: text({ index_options: 'docs' }),
        freqs: text({ index_options: 'freqs', norms: false }),
      },
    }),
    message: text(),
    notes: text({ position_increment_gap: 2 }),
    label: keyword({ fields: { folded: keyword({ normalizer: 'lowercase' }) } }),
    tags: keyword({ norms: true }),
    count: { type: 'integer' },
    sizes: { type: 'long' },
    price: { type: 'double' },
    ratio: { type: 'float' },
    at: { type: 'date' },
    open: { type: 'boolean' },
    address: { type: 'ip' },
    place: { type: 'geo_point' },
    ages: { type: 'integer_range' },
    span: { type: 'double_range' },
    link: { type: 'join', relations: { question: ['answer', 'comment'] } },
    lines: {
      type: 'nested',
      properties: {
        name: text(),
        units: { type: 'integer' },
        parts: { type: 'nested', properties: { tag: keyword() } },
      },
    },
  },
};

/** Repeats so often that its postings list distinct strings, where those of the other texts list rows. */
const MESSAGES = ['the quick brown fox', 'fox fox dog', 'new york river', ''];

export const QUESTIONS = 12;

function line(random: Random) {
  return {
    name: words(random, 1, 4),
    units: random.between(0, 9),
    parts: several(random, 0, 2, () => ({ tag: random.pick(LABELS) })),
  };
}

/** The document numbered `id`, with its `_id` and `_routing`. The first few are parents of the rest. */
export function document(random: Random, id: number) {
  const from = random.between(0, 9);
  const fields = {
    title: words(random, 0, 5),
    body: words(random, 1, random.pick([8, 8, 70])),
    message: random.pick(MESSAGES),
    notes: several(random, 0, 3, () => words(random, 0, 3)),
    label: random.pick(LABELS),
    tags: several(random, 0, 4, () => random.pick(LABELS)),
    count: random.between(0, 9),
    sizes: several(random, 0, 3, () => random.between(-5, 50)),
    price: random.between(0, 40) / 4,
    ratio: random.between(0, 30) / 10,
    at: moment(random),
    open: random.chance(0.7),
    address: random.pick(ADDRESSES),
    place: several(random, 1, 2, () => place(random)),
    ages: { gte: from, lt: random.chance(0.8) ? from + random.between(1, 4) : undefined },
    span: { gte: from / 2, lte: from / 2 + random.between(0, 3) },
    lines: several(random, 0, 3, () => line(random)),
  };
  const parent = id % QUESTIONS;
  return {
    _id: String(id),
    _routing: String(parent),
    ...Object.fromEntries(Object.entries(fields).filter(() => random.chance(0.85))),
    link: id < QUESTIONS ? 'question' : { name: random.pick(['answer', 'comment']), parent: String(parent) },
  };
}
