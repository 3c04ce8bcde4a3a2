import type { Random } from '../../../engine/api/samples/random.ts';
import { KEYWORDS, LABELS, place, several, some, word, words } from './documents.ts';
import { luceneSearch, simpleSearch } from './search-strings.ts';
import { valueQueries } from './value-queries.ts';

const POSITIONED = ['title', 'body', 'message', 'notes', 'title.alike', 'body.english'];
const TEXTS = [...POSITIONED, 'body.cities', 'body.docs', 'body.freqs', 'title.pairs'];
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
      family === 'values'
        ? valueQueries(this.#random)
        : family === 'texts'
          ? this.#texts()
          : this.#compounds(depth);
    const query = this.#random.pick<() => object>(makers)();
    this.made.push(query);
    return query;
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
            ...some(random, {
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
            ...some(random, counting),
          },
        },
      }),
      () => ({
        match_phrase: {
          [random.pick([...POSITIONED, 'body.docs'])]: { query, ...some(random, { slop: [1, 2, 5] }) },
        },
      }),
      () => ({ match_phrase: { [random.pick(POSITIONED)]: { query, slop: random.between(1, 12) } } }),
      () => ({ constant_score: { filter: { match_phrase: { 'body.cities': query } } } }),
      () => ({
        match_phrase_prefix: {
          [random.pick(POSITIONED)]: { query: unfinished, ...some(random, { slop: [2] }) },
        },
      }),
      () => ({
        match_bool_prefix: {
          [random.pick([...POSITIONED, 'body.docs'])]: { query: unfinished, ...some(random, counting) },
        },
      }),
      () => ({
        multi_match: {
          query,
          fields,
          type: random.pick(types),
          ...some(random, { ...counting, tie_breaker: [0.3] }),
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
          ...some(random, { ...searching, type: types, lenient: [true], phrase_slop: [1] }),
        },
      }),
      () => ({
        constant_score: {
          filter: {
            query_string: { query: luceneSearch(random, 1), ...some(random, { default_operator: ['and'] }) },
          },
        },
      }),
      () => ({
        simple_query_string: {
          query: simpleSearch(random),
          fields,
          ...some(random, { ...searching, flags: ['OR|PHRASE|WHITESPACE', 'AND|NOT|PREFIX'] }),
        },
      }),
      () => ({
        query_string: { query: luceneSearch(random), default_field: 'body', ...some(random, searching) },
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
          ...some(random, { boost: [0.5] }),
        },
      }),
      () => ({
        bool: {
          should: several(random, 1, 4, inner),
          must: clauses(1),
          ...some(random, { minimum_should_match: [0, 1, 2, '50%'] }),
        },
      }),
      () => ({ dis_max: { queries: several(random, 1, 3, inner), ...some(random, { tie_breaker: [0.4] }) } }),
      () => ({ boosting: { positive: inner(), negative: inner(), negative_boost: 0.3 } }),
      () => ({
        function_score: {
          query: inner(),
          functions: functions(),
          ...some(random, { ...modes, max_boost: [2], boost: [3] }),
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
          ...some(random, { score_mode: SCORE_MODES, min_children: [2], max_children: [3] }),
        },
      }),
      () => ({ has_parent: { parent_type: 'question', query: inner(), score: random.chance(0.5) } }),
    ];
  }
}
