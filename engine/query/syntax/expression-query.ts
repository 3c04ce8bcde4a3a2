import type { Field } from '../../mapping/field.ts';
import { badRequest } from '../../protocol/errors.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { combine, requiredClauses } from '../combine.ts';
import { fieldsUnder } from '../kinds/exists.ts';
import { between, filled, holdsStrings, leniently, searchedTerm, stringSearch } from '../leaves.ts';
import { boosted, everything } from '../matchers.ts';
import { unsought, type Query, type QueryContext } from '../query.ts';
import {
  fieldsNamed,
  inBestField,
  matchFields,
  namesAllFields,
  namesSearched,
  weightedFields,
  type AcrossOptions,
  type WeightedField,
} from '../text/across-fields.ts';
import {
  fuzzyWord,
  joinWords,
  searchAnalyzer,
  tokensOf,
  wordBuilder,
  wordClauses,
  type MatchOptions,
} from '../text/match.ts';
import { normalizeWildcard, regexpTerms, termsStarting, wildcardTerms } from '../text/term-sets.ts';
import type { Expression, Leaf, Occur } from './expression.ts';

export interface ExpressionOptions extends AcrossOptions {
  readonly fields?: readonly string[];
  readonly quote_field_suffix?: string;
  readonly quote_analyzer?: string;
  readonly phrase_slop?: number;
  readonly analyze_wildcard: boolean;
  readonly allow_leading_wildcard?: boolean;
  readonly rewrite?: string;
}

type Clause = { readonly occur: Occur; readonly query: Query };
type Links = Extract<Expression, { kind: 'chain' }>['links'];

/** The only field, if it has no boost. */
const plainField = (fields: readonly WeightedField[]) =>
  fields.length === 1 && fields[0].boost === 1 ? fields[0].field : undefined;

function joinClauses(clauses: readonly Clause[], least?: string | number): Query | undefined {
  if (clauses.length === 0) return undefined;
  const [must, should, mustNot] = (['must', 'should', 'mustNot'] as const).map((occur) =>
    clauses.filter((clause) => clause.occur === occur).map(({ query }) => query),
  );
  return combine({ must, should, mustNot, least: requiredClauses(least, should.length) });
}

/** Its methods return undefined for a part that has no words, which then counts for nothing. */
class Compiler {
  readonly #options: ExpressionOptions;
  /** For one text: the fuzziness is only that of `word~`, and `minimum_should_match` only that of the top. */
  readonly #matching: AcrossOptions;
  readonly #context: QueryContext;
  readonly #names: readonly string[];
  #resolved?: readonly WeightedField[];

  constructor(options: ExpressionOptions, context: QueryContext) {
    this.#names = namesSearched(options.fields, context);

    this.#options = options;
    const lenient = options.lenient ?? namesAllFields(this.#names);
    this.#matching = { ...options, lenient, fuzziness: undefined, minimum_should_match: undefined };
    this.#context = context;
  }

  /** The default fields. A search that names its own never looks them up. */
  get #fields(): readonly WeightedField[] {
    return (this.#resolved ??= weightedFields(this.#names, this.#context));
  }

  /** `least` is the `minimum_should_match` of this expression's own clauses. */
  compile(expression: Expression, least?: string | number): Query | undefined {
    this.#context.count(1);
    switch (expression.kind) {
      case 'all':
        return everything;
      case 'boost': {
        const query = this.compile(expression.inner, least);
        return query && boosted(query, expression.boost);
      }
      case 'not': {
        const query = unsought(this.#context, () => this.compile(expression.inner));
        return query && combine({ should: [everything], mustNot: [query], least: requiredClauses(least, 1) });
      }
      case 'group':
        return joinClauses(
          expression.clauses.flatMap(({ occur, inner }) => this.#clauses(occur, inner, least)),
          least,
        );
      case 'chain':
        return this.#chain(expression.links, least);
      default:
        return this.#leaf(expression, least);
    }
  }

  /** Where optional clauses are counted, each word of a text in one field is a clause. */
  #clauses(occur: Occur, inner: Expression, least: string | number | undefined): Clause[] {
    if (occur === 'should' && least !== undefined && inner.kind === 'words' && /\s/.test(inner.text)) {
      const field = plainField(this.#fieldsOf(inner));
      if (field?.family === 'text') {
        const search = stringSearch(field, 'text', this.#context);
        const tokens = tokensOf(field, inner.text, this.#analyzer(field), this.#context);
        return wordClauses(tokens, wordBuilder(search, this.#matching), this.#matching).map((query) => ({
          occur,
          query: search.rows(query),
        }));
      }
    }
    const query =
      occur === 'mustNot' ? unsought(this.#context, () => this.compile(inner)) : this.compile(inner);
    return query ? [{ occur, query }] : [];
  }

  #chain(links: Links, least: string | number | undefined): Query | undefined {
    const usual = this.#options.operator === 'and' ? 'must' : 'should';
    const parts = links.flatMap(({ occur = usual, inner }) => {
      const query = this.compile(inner);
      return query ? [{ occur, inner, query }] : [];
    });
    if (parts.length === 1) {
      const [{ inner, query }] = parts;
      const counts = least !== undefined && (inner.kind !== 'words' || plainField(this.#fields));
      return counts ? this.compile(inner, least) : query;
    }
    let [clauses, depth] = [[] as Clause[], 0];
    for (const [at, { occur, query }] of parts.entries()) {
      if (at === 1) clauses = [{ occur, query: clauses[0].query }];
      if (at > 1 && occur !== clauses[0].occur) {
        checkLimit('queryDepth', ++depth);
        clauses = [{ occur, query: joinClauses(clauses)! }];
      }
      clauses.push({ occur, query });
    }
    return joinClauses(clauses, least);
  }

  #leaf(leaf: Leaf, least: string | number | undefined): Query | undefined {
    const [context, options] = [this.#context, this.#options];
    if (leaf.field === '_exists_' && leaf.kind !== 'range')
      return filled(fieldsUnder(leaf.text + (leaf.kind === 'prefix' ? '*' : ''), context));
    if (leaf.kind === 'wildcard' && leaf.text === '*') {
      const names = leaf.field === undefined ? this.#names : [leaf.field];
      return namesAllFields(names)
        ? everything
        : filled(names.flatMap((name) => fieldsUnder(name.split('^')[0], context)));
    }
    const fields = this.#fieldsOf(leaf);
    const matching = { ...this.#matching, lenient: this.#matching.lenient || leaf.field === '*' };
    if (leaf.kind === 'phrase') {
      const analyzer = options.quote_analyzer ?? options.analyzer;
      const slop = leaf.slop ?? options.phrase_slop;
      return matchFields(fields, leaf.text, { ...matching, type: 'phrase', slop, analyzer }, context);
    }
    if (leaf.kind === 'words') {
      return matchFields(
        fields,
        leaf.text,
        { ...matching, minimum_should_match: fields.length === 1 ? least : undefined },
        context,
      );
    }
    if (leaf.kind === 'wildcard' && options.allow_leading_wildcard === false && /^[*?]/.test(leaf.text)) {
      throw badRequest(`[${leaf.text}] starts with a wildcard, and [allow_leading_wildcard] is false`);
    }
    // A pattern that cannot be read is a fault of the search, however lenient that is with fields.
    if (leaf.kind === 'regexp') regexpTerms(leaf.text);
    const tieBreaker = options.tie_breaker ?? Number(options.type === 'most_fields');
    return inBestField(fields, tieBreaker, (field) =>
      leniently(matching.lenient, () => this.#partial(field, leaf, matching)),
    );
  }

  #fieldsOf({ field: name, kind }: Leaf): readonly WeightedField[] {
    const suffix = kind === 'phrase' ? this.#options.quote_field_suffix : undefined;
    if (name !== undefined)
      return fieldsNamed(name, this.#context, suffix).map((field) => ({ field, boost: 1 }));
    return suffix ? weightedFields(this.#names, this.#context, suffix) : this.#fields;
  }

  #analyzer(field: Field) {
    return searchAnalyzer(field, this.#context, this.#options.analyzer);
  }

  /** The leaves whose text is not whole words, and so is only normalised. */
  #partial(field: Field, leaf: Leaf, matching: MatchOptions): Query | undefined {
    const context = this.#context;
    const { rewrite, zone, fuzziness, analyze_wildcard } = this.#options;
    const analyzer = this.#analyzer(field);
    const normalize = (text: string) =>
      analyzer && holdsStrings(field) ? analyzer.normalize(text) : searchedTerm(field, text);
    if (leaf.kind === 'range') {
      const [from, to] = [leaf.from, leaf.to].map(
        (bound) => bound && { ...bound, value: normalize(String(bound.value)) },
      );
      return from || to ? between(field, { from, to }, context, { zone }) : filled([field]);
    }
    const search = stringSearch(field, leaf.kind, context);
    if (leaf.kind === 'fuzzy') {
      return search.rows(
        fuzzyWord(search, normalize(leaf.text), { ...matching, fuzziness: leaf.edits ?? fuzziness }),
      );
    }
    if (leaf.kind === 'prefix' && analyze_wildcard) {
      const tokens = tokensOf(field, leaf.text, analyzer, context);
      const clauses = wordClauses(tokens, wordBuilder(search, { fuzzy_rewrite: rewrite }, true), matching);
      return clauses.length > 0 ? search.rows(joinWords(clauses, matching)) : undefined;
    }
    if (leaf.kind === 'prefix') return search.rows(search.any(termsStarting(normalize(leaf.text)), rewrite));
    const terms =
      leaf.kind === 'regexp'
        ? regexpTerms(normalize(leaf.text))
        : wildcardTerms(normalizeWildcard(leaf.text, normalize));
    return search.rows(search.any(terms, rewrite));
  }
}

/** Undefined when the search has no words. */
export function compileExpression(
  expression: Expression,
  options: ExpressionOptions,
  context: QueryContext,
): Query | undefined {
  return new Compiler(options, context).compile(expression, options.minimum_should_match);
}
