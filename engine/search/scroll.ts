import type { SortValue } from '../hits/criterion.ts';
import { badRequest } from '../protocol/errors.ts';
import { isJsonObject, type Json, type JsonObject } from '../protocol/json.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { searchPage, type SearchSettings } from './search.ts';

/** Where a scroll stands, as plain data from which any thread can make the next page. */
export interface ScrollPosition {
  /** Its `sort` ends in `_doc`, so that no two hits tie, and each page starts after the last hit of the one before. */
  readonly body: JsonObject;
  /** How many of each hit's sort values were asked for. */
  readonly shown: number;
  readonly now: number;
  /** As they are ranked, since a `format` may show them with less precision. */
  readonly after?: readonly SortValue[];
  /** Only the first page counts, so the others can skip every block that has no hit for them. */
  readonly total?: number;
}

/** Each criterion as its name and its options. */
const criteriaOf = ({ sort }: JsonObject) =>
  [sort ?? []]
    .flat()
    .flatMap((item): [Json, Json?][] => (isJsonObject(item) ? Object.entries(item) : [[item]]));

function isAscending(options: Json | undefined): boolean {
  const order = isJsonObject(options) ? options.order : options;
  return typeof order === 'string' && order.toLowerCase() === 'asc';
}

/** A point in time sorts ties by `_shard_doc`, unless its `search_after` comes from a search that did not. */
export function withTiebreak(body: JsonObject): JsonObject {
  const { sort, collapse, search_after: after } = body;
  const criteria = criteriaOf(body);
  if (criteria.length === 0 || collapse || criteria.at(-1)?.[0] === '_shard_doc') return body;
  if (Array.isArray(after) && after.length !== criteria.length + 1) return body;
  return { ...body, sort: [...[sort ?? []].flat(), '_shard_doc'] };
}

export function startOfScroll(body: JsonObject): ScrollPosition {
  const refused = ['search_after', 'collapse', 'rescore', 'pit', 'from', 'terminate_after'].find(
    (option) => body[option] && body[option] !== '0',
  );
  if (refused) throw badRequest('cannot be used in a scroll', [refused]);
  if (Number(body.size) === 0) throw badRequest('cannot be 0 in a scroll', ['size']);
  const criteria = criteriaOf(body);
  const [name, options] = criteria.at(-1) ?? ['_score'];
  const byScore = criteria.length <= 1 && name === '_score' && !isAscending(options);
  const given = byScore ? ['_score'] : [body.sort ?? []].flat();
  const sort = name === '_doc' ? given : [...given, '_doc'];
  const shown = byScore ? 0 : criteria.length;
  return { body: { ...body, sort, track_total_hits: true }, shown, now: Date.now() };
}

/** Only the first page has aggregations and suggestions. An empty page means the end, so a late one is an error. */
export function scrollPage(
  snapshots: readonly IndexSnapshot[],
  position: ScrollPosition,
  settings: SearchSettings,
): { response: JsonObject; next: ScrollPosition } {
  const { body, shown, now, after } = position;
  const paging = { ...settings, now, after, totalAsInteger: true, failsOnTimeout: true };
  const { response, last = after } = searchPage(snapshots, body, paging);
  const found = response.hits as { total: Json; hits: { sort?: Json[] }[] };
  const { total = found.total as number } = position;
  found.total = settings.totalAsInteger ? total : { value: total, relation: 'eq' };
  for (const hit of found.hits) hit.sort = shown > 0 ? hit.sort?.slice(0, shown) : undefined;
  const { aggs: _aggs, aggregations: _aggregations, suggest: _suggest, ...later } = body;
  return { response, next: { shown, now, total, after: last, body: { ...later, track_total_hits: false } } };
}
