/** What it means for a field of each type to equal, lie between or merely have values. */

import { kernel } from '../columns/kernel.ts';
import { comparePairs, type Field, type Notation, type TermCodec } from '../mapping/field.ts';
import { formatIp, parseCidr } from '../mapping/ip.ts';
import { badRequest, EngineError } from '../protocol/errors.ts';
import type { FieldFamily } from '../protocol/fields.ts';
import { LimitError } from '../protocol/limits.ts';
import type { Scalar } from '../protocol/options.ts';
import { onColumn, termBound, valuesAmong, valuesBetween, type ValueRange } from './field-values.ts';
import { withIds } from './ids.ts';
import { ALL, everything, keeping, matchAny, nothing, unscored } from './matchers.ts';
import type { Query, QueryContext } from './query.ts';
import { rangesRelated, type Relation } from './range-fields.ts';
import { TermSearch } from './text/term-search.ts';
import { escapeWildcards, listedTerms, termsBetween, wildcardTerms, type TermSet } from './text/term-sets.ts';

export const STRINGS: readonly FieldFamily[] = ['keyword', 'text'];

export const holdsStrings = ({ family, type }: Field) =>
  family === 'text' || family === 'keyword' || type === 'completion';

export const isSearchable = ({ family, type, options }: Field) =>
  type !== 'binary' && (options.index !== false || (family !== 'text' && options.doc_values !== false));

export function requireSearchable(field: Field): void {
  if (!isSearchable(field)) throw badRequest(`[${field.name}] is not indexed, so it cannot be searched`);
}

/** With `lenient`, a query that does not suit its field matches nothing. */
export function leniently<Built>(lenient: boolean | undefined, build: () => Built): Built | Query {
  try {
    return build();
  } catch (error) {
    const isMisfit =
      error instanceof EngineError && error.status === 400 && error.type !== 'task_cancelled_exception';
    if (!lenient || !isMisfit || error instanceof LimitError) throw error;
    return nothing;
  }
}

/** For the kinds that only strings can answer. */
export function stringSearch(field: Field, kind: string, context: QueryContext): TermSearch {
  requireSearchable(field);
  if (holdsStrings(field)) return new TermSearch(field, context);
  throw badRequest(
    `[${field.name}] is of type [${field.type}], and a ${kind} search needs a keyword or a text`,
  );
}

/** A value as a string field's terms have it: through a keyword's normalizer, and not analysed. */
export const searchedTerm = (field: Field, value: Scalar) =>
  holdsStrings(field) ? Buffer.from((field.codec as TermCodec).bound(value)).toString() : String(value);

export function inTermSet(
  field: Field,
  set: TermSet,
  kind: string,
  context: QueryContext,
  rewrite?: string,
): Query {
  const search = stringSearch(field, kind, context);
  return search.rows(search.any(set, rewrite));
}

const anyMatch = (queries: readonly Query[]): Query =>
  unscored((segment) => matchAny(queries.map((query) => query(segment))));

const point = (value: Scalar): ValueRange => ({
  from: { value, inclusive: true },
  to: { value, inclusive: true },
});

/** A `scaled_float` is found by any number that would be stored as it. */
const asStored = ({ type, codec }: Field, value: Scalar) =>
  type === 'scaled_float' && codec.storage === 'number' ? codec.adjust!(codec.parse(value))[0] : value;

/** The values that one stands for: a block of addresses, or all of a partial date. */
function spanOf(field: Field, value: Scalar): ValueRange {
  const block = field.family === 'ip' || field.type === 'ip_range' ? parseCidr(String(value)) : undefined;
  return block
    ? { from: point(formatIp(block.first)).from, to: point(formatIp(block.last)).to }
    : point(value);
}

export function equalTo(
  field: Field,
  value: Scalar,
  context: QueryContext,
  options: Notation & { ignoreCase?: boolean } = {},
): Query {
  requireSearchable(field);
  if (field.name === '_id' || field.name === '_index') return among(field, [value], context);
  if (field.family === 'boolean') {
    return new TermSearch(field, context).term([
      String((field.codec.parse(value) as readonly number[])[0] === 1),
    ]);
  }
  if (!holdsStrings(field)) return between(field, spanOf(field, asStored(field, value)), context, options);
  const term = searchedTerm(field, value);
  if (options.ignoreCase)
    return inTermSet(field, wildcardTerms(escapeWildcards(term), true), 'term', context);
  const search = new TermSearch(field, context);
  return search.rows(search.term([term]));
}

export function among(field: Field, values: readonly Scalar[], context: QueryContext): Query {
  requireSearchable(field);
  const { codec, family, name } = field;
  const { now } = context;
  if (name === '_id') return withIds(values.map(String), context);
  if (name === '_index') {
    const isNamed = values.some((value) => wildcardTerms(String(value)).has(context.index.name));
    return isNamed ? everything : nothing;
  }
  if (holdsStrings(field))
    return inTermSet(field, listedTerms(values.map((value) => searchedTerm(field, value))), 'terms', context);
  const isSpan = (value: Scalar) => {
    if (family !== 'date' || codec.storage !== 'number')
      return family === 'range' || String(value).includes('/');
    return comparePairs(codec.bound(value, { now }), codec.bound(value, { now, roundUp: true })) !== 0;
  };
  const { spans = [], exact = [] } = Object.groupBy(values, (value) => (isSpan(value) ? 'spans' : 'exact'));
  context.count(spans.length);
  return anyMatch([
    valuesAmong(
      field,
      exact.map((value) => asStored(field, value)),
      now,
    ),
    ...spans.map((value) => between(field, spanOf(field, value), context)),
  ]);
}

export function between(
  field: Field,
  range: ValueRange,
  context: QueryContext,
  options: Notation & { relation?: Relation } = {},
): Query {
  requireSearchable(field);
  const { codec, family } = field;
  const bounds = { format: options.format, zone: options.zone, now: context.now };
  if (family === 'range') return rangesRelated(field, range, options.relation ?? 'intersects', bounds);
  if (!holdsStrings(field) || codec.storage !== 'term') return valuesBetween(field, range, bounds);
  return inTermSet(
    field,
    termsBetween(termBound(codec, range.from), termBound(codec, range.to)),
    'range',
    context,
  );
}

const keepFilled = kernel((offsets: Int32Array, docs: Int32Array, kept: Int32Array) => {
  let count = 0;
  for (let at = 0; at < docs.length; at++) {
    kept[count] = docs[at];
    count += (offsets[docs[at]] - offsets[docs[at] + 1]) >>> 31;
  }
  return count;
});

/** Matches rows with a value in any of the fields. An empty string is a value. */
export function filled(fields: readonly Field[]): Query {
  const hasValue = (field: Field): Query =>
    field.name === '_id'
      ? everything
      : onColumn(field, ({ offsets }) =>
          offsets ? keeping((docs, kept) => keepFilled(offsets, docs, kept)) : ALL,
        );
  return anyMatch(fields.filter(isSearchable).map(hasValue));
}
