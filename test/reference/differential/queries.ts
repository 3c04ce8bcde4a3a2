import type { Random } from '../../../engine/api/samples/random.ts';
import { ADDRESSES, LABELS, moment, place, QUESTIONS, several, word, words } from './documents.ts';
import { luceneSearch, simpleSearch } from './search-strings.ts';

const POSITIONED = ['title', 'body', 'message', 'notes', 'title.alike', 'body.english'];
const TEXTS = [...POSITIONED, 'body.cities', 'body.docs', 'body.freqs', 'title.pairs'];
const KEYWORDS = ['label', 'tags', 'label.folded'];
const SCORE_MODES = ['avg', 'sum', 'min', 'max', 'none'];

/** Makes random queries, and lists each after the ones inside it, so that the first to differ is the culprit. */
export class QueryMaker {
  made: object[] = [];
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  query(depth = 2): object {
    const family = this.#random.oneOf({ values: 2, texts: 3, compounds: depth > 0 ? 3 : 0 });
    const makers =
      family === 'values' ? this.#values() : family === 'texts' ? this.#texts() : this.#compounds(depth);
    const query = this.#random.pick<() => object>(makers)();
    this.made.push(query);
    return query;
  }

  /** Each option is there some of the time, with one of its values. */
  #some(options: Record<string, unknown[]>) {
    const present = Object.entries(options).filter(() => this.#random.chance(0.4));
    return Object.fromEntries(present.map(([name, values]) => [name, this.#random.pick(values)]));
  }

  #values() {
    const random = this.#random;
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
      [kind]: { [stringField]: { value: text, ...this.#some(options) } },
    });
    const corners = [place(random), place(random)].toSorted((a, b) => b.lat - a.lat);
    return [
      () => ({ term: { [field]: { value: value(), ...this.#some({ boost: [2] }) } } }),
      () => ({ terms: { [field]: several(random, 0, 4, value) } }),
      () => ({ range: { [field]: { ...bounds(), ...this.#some(rangeOptions[field] ?? {}) } } }),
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
            points: several(random, 3, 3, () => place(random)).map(({ lat, lon }) => [
              lon + 0.03,
              lat + 0.03,
            ]),
          },
        },
      }),
      () => ({ parent_id: { type: 'answer', id: String(random.between(0, QUESTIONS)) } }),
    ];
  }

  #texts() {
    const random = this.#random;
    const query = words(random, 1, 4);
    const unfinished = `${words(random, 0, 2)} ${word(random).slice(0, 2)}`;
    const counting = { operator: ['and'], minimum_should_match: [2, '75%', -1, '2<50%'] };
    const fields = [...new Set(several(random, 1, 3, () => random.pick([...POSITIONED, 'label'])))].map(
      (name) => name + random.pick(['', '', '^3']),
    );
    const searching = { default_operator: ['AND'], minimum_should_match: [2], analyze_wildcard: [true] };
    const types = ['best_fields', 'most_fields', 'cross_fields'];
    const spanField = random.pick(['body', 'notes', 'message']);
    return [
      () => ({
        match: {
          [random.pick([...TEXTS, ...KEYWORDS])]: {
            query,
            ...this.#some({
              ...counting,
              zero_terms_query: ['all'],
              auto_generate_synonyms_phrase_query: [false],
            }),
          },
        },
      }),
      () => ({
        match: {
          [random.pick(['title', 'body', 'label'])]: {
            query,
            fuzziness: random.pick(['AUTO', 1]),
            ...this.#some(counting),
          },
        },
      }),
      () => ({
        match_phrase: {
          [random.pick([...POSITIONED, 'body.docs'])]: { query, ...this.#some({ slop: [1, 2, 5] }) },
        },
      }),
      () => ({ match_phrase: { [random.pick(POSITIONED)]: { query, slop: random.between(1, 12) } } }),
      () => ({ constant_score: { filter: { match_phrase: { 'body.cities': query } } } }),
      () => ({
        match_phrase_prefix: {
          [random.pick(POSITIONED)]: { query: unfinished, ...this.#some({ slop: [2] }) },
        },
      }),
      () => ({
        match_bool_prefix: {
          [random.pick([...POSITIONED, 'body.docs'])]: { query: unfinished, ...this.#some(counting) },
        },
      }),
      () => ({
        multi_match: {
          query,
          fields,
          type: random.pick(types),
          ...this.#some({ ...counting, tie_breaker: [0.3] }),
        },
      }),
      () => ({
        multi_match: {
          query: unfinished,
          fields,
          type: random.pick(['phrase', 'phrase_prefix', 'bool_prefix']),
        },
      }),
      () => ({
        query_string: {
          query: luceneSearch(random),
          fields,
          ...this.#some({ ...searching, type: types, lenient: [true], phrase_slop: [1] }),
        },
      }),
      () => ({
        constant_score: {
          filter: {
            query_string: { query: luceneSearch(random, 1), ...this.#some({ default_operator: ['and'] }) },
          },
        },
      }),
      () => ({
        simple_query_string: {
          query: simpleSearch(random),
          fields,
          ...this.#some({ ...searching, flags: ['OR|PHRASE|WHITESPACE', 'AND|NOT|PREFIX'] }),
        },
      }),
      () => ({
        query_string: { query: luceneSearch(random), default_field: 'body', ...this.#some(searching) },
      }),
      () => this.#span(spanField, 2),
    ];
  }

  #span(field: string, depth: number) {
    const random = this.#random;
    const inner = () => this.#span(field, random.between(0, depth - 1));
    if (depth === 0) return { span_term: { [field]: word(random) } };
    return random.pick<() => object>([
      () => ({
        span_near: {
          clauses: several(random, 2, 3, inner),
          slop: random.between(0, 6),
          in_order: random.chance(0.5),
        },
      }),
      () => ({ span_or: { clauses: several(random, 1, 3, inner) } }),
      () => ({ span_first: { match: inner(), end: random.between(1, 5) } }),
      () => ({ span_not: { include: inner(), exclude: inner(), dist: random.between(0, 2) } }),
    ])();
  }

  #scoreFunction() {
    const random = this.#random;
    const curve = random.pick(['gauss', 'exp', 'linear']);
    const modifier = random.pick(['none', 'log1p', 'ln2p', 'sqrt', 'square']);
    const multi_value_mode = random.pick(['min', 'max', 'avg', 'sum']);
    return random.pick([
      { weight: 2.5 },
      { field_value_factor: { field: random.pick(['count', 'price']), factor: 1.2, modifier, missing: 1 } },
      { [curve]: { sizes: { origin: 10, scale: 20, offset: 2, decay: 0.3 }, multi_value_mode }, weight: 3 },
      { [curve]: { at: { origin: '2024-02-01', scale: '20d' } } },
      { [curve]: { place: { origin: place(random), scale: '9000km' } } },
    ]);
  }

  #compounds(depth: number) {
    const random = this.#random;
    const inner = () => this.query(depth - 1);
    const clauses = (most) => (random.chance(0.5) ? several(random, 1, most, inner) : []);
    const part = () => ({
      nested: {
        path: 'lines.parts',
        query: { term: { 'lines.parts.tag': random.pick(LABELS) } },
        score_mode: random.pick(SCORE_MODES),
      },
    });
    const line = () =>
      random.pick([
        { match: { 'lines.name': words(random, 1, 2) } },
        { range: { 'lines.units': { gte: random.between(0, 9) } } },
        part(),
      ]);
    const functions = () =>
      several(random, 0, 3, () => ({
        ...this.#scoreFunction(),
        filter: random.chance(0.5) ? this.query(0) : undefined,
      }));
    const modes = {
      score_mode: ['sum', 'avg', 'first', 'max', 'min'],
      boost_mode: ['replace', 'sum', 'avg', 'max', 'min'],
    };
    return [
      () => ({
        bool: {
          must: clauses(2),
          should: clauses(3),
          filter: clauses(1),
          must_not: clauses(1),
          ...this.#some({ boost: [0.5] }),
        },
      }),
      () => ({
        bool: {
          should: several(random, 1, 4, inner),
          must: clauses(1),
          ...this.#some({ minimum_should_match: [0, 1, 2, '50%'] }),
        },
      }),
      () => ({ dis_max: { queries: several(random, 1, 3, inner), ...this.#some({ tie_breaker: [0.4] }) } }),
      () => ({ boosting: { positive: inner(), negative: inner(), negative_boost: 0.3 } }),
      () => ({
        function_score: {
          query: inner(),
          functions: functions(),
          ...this.#some({ ...modes, max_boost: [2], boost: [3] }),
        },
      }),
      () => ({
        nested: {
          path: 'lines',
          query: { bool: { must: line(), should: line() } },
          score_mode: random.pick(SCORE_MODES),
        },
      }),
      part,
      () => ({
        has_child: {
          type: 'answer',
          query: inner(),
          ...this.#some({ score_mode: SCORE_MODES, min_children: [2], max_children: [3] }),
        },
      }),
      () => ({ has_parent: { parent_type: 'question', query: inner(), score: random.chance(0.5) } }),
    ];
  }
}
