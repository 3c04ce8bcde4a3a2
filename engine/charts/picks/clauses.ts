import { getOwn, isJsonObject, type Json, type JsonObject } from '../../protocol/json.ts';
import { isDateText, scalarOf } from '../answer/keys.ts';
import type { Key } from '../answer/model.ts';
import { listOf, numberOf, objectOf, textOf, type AggregationNode } from '../answer/tree.ts';
import { isoDate } from '../format/dates.ts';

export interface ClauseContext {
  readonly node: AggregationNode;
  readonly zone: string;
  /** The name under which a field's whole values are matched: `message.keyword` for the text `message`. */
  readonly wholeValues: (field: string) => string;
}

/** Whatever format the field has, a range with this one reads ISO 8601. */
const ISO = 'strict_date_optional_time';

export function allOf(clauses: readonly JsonObject[]): JsonObject {
  if (clauses.length === 0) return { match_all: {} };
  return clauses.length === 1 ? clauses[0] : { bool: { filter: [...clauses] } };
}

const having = (field: string) => ({ exists: { field } });
const noneOf = (clauses: Json[]) => ({ bool: { must_not: clauses } });
export const lacking = (field: string) => noneOf([having(field)]);

/** Adds the documents that have no value, when the aggregation's `missing` puts them in this bucket. */
function orLacking(clause: JsonObject, field: string, counted: boolean): JsonObject {
  return counted ? { bool: { should: [clause, lacking(field)], minimum_should_match: 1 } } : clause;
}

/** The clause that selects a bucket's documents among its parent's, if there is one. */
export function bucketClause(context: ClauseContext, key: Key): JsonObject | undefined {
  const { node, zone } = context;
  const { options, shape, role } = node;
  const { bucket } = key;
  if (role !== 'bucket' || options.script !== undefined) return undefined;
  if (key.otherThan) return otherClause(context, key.otherThan);
  if (options.filters !== undefined) return filtersClause(node, String(scalarOf(bucket.key)));
  if (Array.isArray(bucket.key) || isJsonObject(bucket.key)) return termsClause(context, bucket.key);
  const field = textOf(options.field);
  // A category of text has a pattern, but no query matches just the documents that were put in it.
  if (field === undefined || 'regex' in bucket) return undefined;
  if (bucket.key === null) return lacking(field);
  if (shape === 'geo-buckets')
    return { geo_grid: { [field]: { [node.kind.replace('_grid', '')]: bucket.key } } };
  if (shape === 'range-buckets') return rangeClause(node, field, bucket, zone);
  if (key.span)
    return orLacking(spanClause(node, field, key.span, zone), field, holdsMissing(node, ...key.span));
  if (shape === 'date-buckets') return undefined;
  return termClause(context, options, key);
}

function termClause(
  { node, zone, wholeValues }: ClauseContext,
  options: JsonObject,
  { bucket, label }: Key,
): JsonObject {
  const field = textOf(options.field) ?? '';
  const { key, key_as_string: text, prefix_length: prefix } = bucket;
  const standsIn =
    options.missing !== undefined &&
    [key, text]
      .map(scalarOf)
      .map(String)
      .includes(String(scalarOf(options.missing)));
  if (typeof key === 'number' && isDateText(text, node)) {
    const at = isoDate(key, zone);
    return orLacking(
      { range: { [field]: { gte: at, lte: at, format: ISO } } },
      field,
      standsIn || holdsMissing(node, key, key + 1),
    );
  }
  const value = prefix !== undefined ? label : text === 'true' || text === 'false' ? text === 'true' : key;
  const name = node.kind === 'significant_text' ? field : wholeValues(field);
  return orLacking({ term: { [name]: value } }, field, standsIn);
}

/** A key of several terms: a list in the order of the option `terms`, or the values of each field. */
function termsClause(context: ClauseContext, key: Json[] | JsonObject): JsonObject | undefined {
  const sources = listOf(context.node.options.terms).map(objectOf);
  if (sources.some(({ script }) => script !== undefined)) return undefined;
  const terms = Array.isArray(key)
    ? key.map((term, at) => [sources[at], term] as const)
    : Object.entries(key).flatMap(([field, values]) =>
        listOf(values).map((term) => [{ field }, term] as const),
      );
  return allOf(
    terms.map(([options, term]) =>
      termClause(context, options, { id: '', label: '', value: null, bucket: { key: term } }),
    ),
  );
}

function otherClause(context: ClauseContext, listed: readonly Key[]): JsonObject | undefined {
  const { options, children } = context.node;
  // Terms that were dropped from the list are not in its remainder either, and nothing names them.
  const thinned =
    options.include ||
    options.exclude ||
    Number(scalarOf(options.min_doc_count)) > 1 ||
    children.some(({ shape }) => shape === 'none');
  const clauses = listed.map((key) => bucketClause(context, key));
  if (listed.length === 0 || thinned || clauses.includes(undefined)) return undefined;
  const sources = Array.isArray(options.terms) ? options.terms.map(objectOf) : [options];
  const present = sources
    .filter(({ missing }) => missing === undefined)
    .map(({ field }) => having(textOf(field) ?? ''));
  return { bool: { filter: present, must_not: clauses.filter((clause) => clause !== undefined) } };
}

function filtersClause({ options, shape }: AggregationNode, key: string): JsonObject {
  const named = Array.isArray(options.filters)
    ? Object.fromEntries(options.filters.map((query, at) => [`Filter ${at + 1}`, query]))
    : objectOf(options.filters);
  if (Object.hasOwn(named, key)) return objectOf(named[key]);
  if (shape !== 'adjacency-buckets') return noneOf(Object.values(named).map(objectOf));
  return allOf((pairOf(options, key) ?? []).map((name) => objectOf(getOwn(named, name))));
}

/** The two filters that a key of an adjacency matrix names. A filter's own name may hold the separator. */
export function pairOf(options: JsonObject, key: string): [string, string] | undefined {
  const names = Object.keys(objectOf(options.filters));
  if (names.includes(key)) return [key, key];
  const separator = textOf(options.separator) ?? '&';
  const restOf = (first: string) => key.slice(first.length + separator.length);
  const first = names.find((name) => key.startsWith(name + separator) && names.includes(restOf(name)));
  return first === undefined ? undefined : [first, restOf(first)];
}

function holdsMissing({ options }: AggregationNode, from = -Infinity, to = Infinity): boolean {
  const { missing } = options;
  const value =
    typeof missing === 'string' && Number.isNaN(Number(missing))
      ? Date.parse(missing)
      : Number(scalarOf(missing) ?? Number.NaN);
  return value >= from && value < to;
}

/** Selects the values that a histogram puts in the buckets of `span`. */
export function spanClause(
  { shape, options }: AggregationNode,
  field: string,
  [from, to]: readonly [number, number],
  zone: string,
): JsonObject {
  if (shape === 'date-buckets')
    return { range: { [field]: { gte: isoDate(from, zone), lt: isoDate(to, zone), format: ISO } } };
  const [interval, offset] = [options.interval, options.offset].map((option) => Number(scalarOf(option)));
  if (!interval) return { range: { [field]: { gte: from, lte: to } } };
  // In binary, 0.3 / 0.1 is just under 3, so a value on a bound may belong to the bucket before it.
  const [low, high] = [from, to].map((bound) =>
    Number.isInteger(bound) ? bound : Number(bound.toPrecision(14)),
  );
  const starts = (bound: number) =>
    Math.floor((bound - offset) / interval) === Math.round((bound - offset) / interval);
  return { range: { [field]: { [starts(low) ? 'gte' : 'gt']: low, [starts(high) ? 'lt' : 'lte']: high } } };
}

function rangeClause(node: AggregationNode, field: string, bucket: JsonObject, zone: string): JsonObject {
  const [from, to] = [bucket.from, bucket.to].map(numberOf);
  const { origin, unit = 'm', distance_type: distanceType } = node.options;
  if (origin !== undefined) {
    const within = (distance: number) => ({
      geo_distance: {
        [field]: origin,
        distance: `${distance}${String(scalarOf(unit))}`,
        distance_type: distanceType,
      },
    });
    return {
      bool: { filter: [to === undefined ? having(field) : within(to)], must_not: from ? [within(from)] : [] },
    };
  }
  const dated = isDateText(bucket.from_as_string ?? bucket.to_as_string, node);
  const [gte, lt] = [bucket.from, bucket.to].map((bound) =>
    dated && typeof bound === 'number' ? isoDate(bound, zone) : bound,
  );
  const bounds = Object.entries({ gte, lt, format: dated ? ISO : undefined }).filter(
    ([, bound]) => bound !== undefined,
  );
  return orLacking(
    bounds.length > 0 ? { range: { [field]: Object.fromEntries(bounds) } } : having(field),
    field,
    holdsMissing(node, from, to),
  );
}
