import { z } from 'zod';
import { badRequest, type RequestPath } from '../../protocol/errors.ts';
import type { Json } from '../../protocol/json.ts';
import { flag, integer, scalar } from '../../protocol/options.ts';
import type { Segment } from '../../segment/segment.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { keeping, matchAny, matchEvery, NONE, nothing } from '../matchers.ts';
import {
  commonOptions,
  defineFieldQuery,
  defineQuery,
  queryOption,
  unsought,
  type Matcher,
  type Query,
  type QueryContext,
} from '../query.ts';
import { findEntries, matchList } from '../text/lists.ts';
import { anySpan, inAnyOrder, inOrder, keepingSpans, type Combination, type Span } from '../text/spans.ts';
import { TermSearch } from '../text/term-search.ts';

/** A span query as a part of another. It selects among its field's texts. */
interface Spans {
  readonly search: TermSearch;
  /** The terms by whose rarity it scores. */
  terms(segment: Segment): readonly string[];
  open(segment: Segment): { readonly candidates: Matcher; within(text: number): readonly Span[] };
}

const spansOf = new WeakMap<Query, Spans>();

function asQuery(spans: Spans): Query {
  const { search } = spans;
  search.requirePositions();
  const query = search.rows((segment) => {
    const opened = spans.open(segment);
    if (opened.candidates === NONE) return NONE;
    const frequencyOf = (text: number) =>
      opened.within(text).reduce((sum, { width }) => sum + 1 / (1 + width), 0);
    const matcher: Matcher = {
      ...keeping((docs, kept) => {
        let count = 0;
        for (const text of opened.candidates.select(docs)) if (frequencyOf(text) > 0) kept[count++] = text;
        return count;
      }),
      score: (docs, frequencies) => docs.forEach((text, at) => (frequencies[at] = frequencyOf(text))),
    };
    const holders = () =>
      Array.from(new Set(spans.terms(segment)), (term) => search.shard(segment).documentFrequency(term));
    return search.scoring(segment, matcher, holders);
  });
  spansOf.set(query, spans);
  return query;
}

function termSpans(search: TermSearch, terms: Spans['terms']): Query {
  return asQuery({
    search,
    terms,
    open(segment) {
      const { list } = search.word(segment, { offset: 0, terms: terms(segment) }) ?? {};
      if (!list) return { candidates: NONE, within: () => [] };
      const [wanted, entries] = [new Int32Array(1), new Int32Array(1)];
      function within(text: number): Span[] {
        findEntries(list!.texts, wanted.fill(text), entries);
        const positions =
          entries[0] < 0
            ? []
            : list!.positions!.subarray(list!.counts![entries[0]], list!.counts![entries[0] + 1]);
        return Array.from(positions, (start) => ({ start, end: start + 1, width: 0 }));
      }
      return { candidates: matchList(list), within };
    },
  });
}

/** Undefined for a clause whose field is not mapped. */
function compileSpans(json: Json, steps: RequestPath, context: QueryContext): Spans | undefined {
  const query = context.compile(json, steps);
  if (spansOf.has(query) || query === nothing) return spansOf.get(query);
  throw badRequest('expected a span query with no boost', [...context.path, ...steps]);
}

/** `needs` says of which parts a text must have spans: `all`, `any`, or the `first`, when the others only exclude. */
function combined(
  given: readonly (Spans | undefined)[],
  needs: 'all' | 'any' | 'first',
  combination: Combination,
): Query {
  const parts = given.filter((part) => part !== undefined);
  if (parts.length === 0 || (needs !== 'any' && parts.length < given.length)) return nothing;
  const [{ search }] = parts;
  if (parts.some((part) => part.search.field !== search.field))
    throw badRequest('the clauses must all search one field');
  const counted = needs === 'first' ? 1 : parts.length;
  return asQuery({
    search,
    terms: (segment) => parts.slice(0, counted).flatMap((part) => part.terms(segment)),
    open(segment) {
      const opened = parts.map((part) => part.open(segment));
      const matchers = opened.slice(0, counted).map(({ candidates }) => candidates);
      return {
        candidates: needs === 'any' ? matchAny(matchers) : matchEvery(matchers),
        within(text) {
          checkpoint();
          return combination(opened.map((part) => part.within(text)));
        },
      };
    },
  });
}

const [gateway, timeout] = ['gateway', 'timeout'].map((word) => ({ span_term: { message: word } }));
const near = { span_near: { clauses: [gateway, timeout], slop: 1 } };
const clausesOption = () => z.array(queryOption()).min(1).describe('Span queries on one field.');
const compileClauses = (clauses: readonly Json[], context: QueryContext) =>
  clauses.map((clause, at) => compileSpans(clause, ['clauses', at], context));

export const spanTerm = defineFieldQuery({
  summary: 'Matches a term, as a span for the other span queries.',
  fields: ['text'],
  example: gateway.span_term,
  shorthand: 'value',
  options: () => commonOptions().extend({ value: scalar().describe('The term, which is not analysed.') }),
  compile(field, { value }, context) {
    const search = new TermSearch(field, context);
    search.seek([{ offset: 0, has: (term) => term === String(value) }]);
    return termSpans(search, () => [String(value)]);
  },
});

export const spanNear = defineQuery({
  summary: 'Matches spans that lie close together.',
  example: near.span_near,
  options: () =>
    commonOptions().extend({
      clauses: clausesOption(),
      slop: integer(-1).default(0).describe('How many other positions may lie between them.'),
      in_order: flag().default(true).describe('Whether they must stand in the order of the clauses.'),
    }),
  compile: ({ clauses, slop, in_order }, context) =>
    combined(
      compileClauses(clauses, context),
      'all',
      clauses.length === 1 ? anySpan : (in_order ? inOrder : inAnyOrder)(slop),
    ),
});

export const spanOr = defineQuery({
  summary: 'Matches any of several spans.',
  example: { clauses: [gateway, timeout] },
  options: () => commonOptions().extend({ clauses: clausesOption() }),
  compile: ({ clauses }, context) => combined(compileClauses(clauses, context), 'any', anySpan),
});

export const spanFirst = defineQuery({
  summary: 'Matches spans near the start of a field.',
  example: { match: gateway, end: 6 },
  options: () =>
    commonOptions().extend({
      match: queryOption().describe('A span query.'),
      end: integer().describe('How many positions the span must lie within.'),
    }),
  compile: ({ match, end }, context) =>
    combined([compileSpans(match, ['match'], context)], 'all', ([spans]) =>
      spans.filter((span) => span.end <= end),
    ),
});

export const spanNot = defineQuery({
  summary: 'Matches spans that others do not overlap or come near.',
  example: { include: gateway, exclude: timeout, post: 1 },
  options: () =>
    commonOptions().extend({
      include: queryOption().describe('The spans to match.'),
      exclude: queryOption().describe('The spans that rule one out.'),
      pre: integer().optional().describe('How many positions before it must be clear.'),
      post: integer().optional().describe('How many positions after it must be clear.'),
      dist: integer().default(0).describe('Both `pre` and `post`.'),
    }),
  compile({ include, exclude, dist, pre = dist, post = dist }, context) {
    const parts = [
      compileSpans(include, ['include'], context),
      unsought(context, () => compileSpans(exclude, ['exclude'], context)),
    ];
    return combined(
      parts,
      'first',
      keepingSpans((own, other) => other.end > own.start - pre && other.start < own.end + post, false),
    );
  },
});

const encloses = (big: Span, little: Span) => big.start <= little.start && little.end <= big.end;

const enclosing = (summary: string, kept: 'big' | 'little') =>
  defineQuery({
    summary,
    example: { big: near, little: timeout },
    options: () =>
      commonOptions().extend({
        big: queryOption().describe('The outer spans.'),
        little: queryOption().describe('The inner spans.'),
      }),
    compile(options, context) {
      const [big, little] = (['big', 'little'] as const).map((role) =>
        compileSpans(options[role], [role], context),
      );
      if (kept === 'big') return combined([big, little], 'all', keepingSpans(encloses));
      return combined(
        [little, big],
        'all',
        keepingSpans((own, other) => encloses(other, own)),
      );
    },
  });

export const spanContaining = enclosing('Matches spans that enclose others.', 'big');
export const spanWithin = enclosing('Matches spans that others enclose.', 'little');
