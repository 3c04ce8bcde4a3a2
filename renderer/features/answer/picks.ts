import type { Brush, Pick } from '../../../engine/charts/picks/pick.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { addClause } from '../filters/clauses.ts';
import { timeBounds, zoneOf } from '../filters/time.ts';
import { refineIntervals, setRange } from '../filters/zoom.ts';
import { headOf, requestOf, valueAt } from '../request/parse.ts';
import { scopeOf } from '../request/scope.ts';

/** Keeps or excludes a bucket. A bucket that is kept gives one pill for each of its levels. */
export function withPick(text: string, { action, query }: Pick): string {
  if (action === 'exclude') return addClause(text, query, 'must_not');
  const [occurrence, levels] = headOf(query.bool);
  const isPlain =
    occurrence === 'filter' && Array.isArray(levels) && Object.keys(query.bool as JsonObject).length === 1;
  return (isPlain ? (levels as JsonObject[]) : [query]).reduce((next, level) => addClause(next, level), text);
}

/** Narrows the request to a stretch of a histogram, and makes its buckets finer. */
export function withBrush(text: string, { field, dated, from, to, query }: Brush): string {
  const bounds = dated ? timeBounds({ from, to }, zoneOf(requestOf(text))) : { gte: from, lt: to };
  // Under `nested`, or with a script, the stretch is more than a range on one field.
  const narrowed = valueAt(query, ['range', field]) ? setRange(text, field, bounds) : addClause(text, query);
  return refineIntervals(narrowed, field, to - from);
}

/** The scope of exactly those documents that a bucket of the request counted. */
export function scopeOfPick(request: JsonObject, { query, global }: Pick): JsonObject {
  if (global) return { runtime_mappings: request.runtime_mappings, query };
  return {
    ...scopeOf(request),
    query: { bool: { must: request.query ?? { match_all: {} }, filter: query } },
  };
}
