import { badRequest } from '../protocol/errors.ts';
import { isJsonObject, type Json, type JsonObject } from '../protocol/json.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { search, type ResponseOptions } from './search.ts';

/** Where a scroll stands, as plain data from which any thread can make the next page. */
export interface ScrollPosition {
  /** Its `sort` ends in `_doc`, so that no two hits tie, and each page is a `search_after` the one before. */
  readonly body: JsonObject;
  /** How many of each hit's sort values were asked for. */
  readonly shown: number;
  readonly now: number;
}

type Hit = JsonObject & { sort?: Json[] };

const isOrder = (item: Json, name: string, order: string) =>
  item === name || (isJsonObject(item) && item[name] === order);

export function startOfScroll(body: JsonObject): ScrollPosition {
  const refused = ['search_after', 'collapse', 'from'].find((option) => body[option] && body[option] !== '0');
  if (refused) throw badRequest('cannot be used in a scroll', [refused]);
  if (Number(body.size) === 0) throw badRequest('cannot be 0 in a scroll', ['size']);
  const given = [body.sort ?? []].flat();
  const byScore = given.length === 0 || (given.length === 1 && isOrder(given[0], '_score', 'desc'));
  const sort = byScore ? ['_score'] : given;
  const untied = isOrder(sort[sort.length - 1], '_doc', 'asc') ? sort : [...sort, '_doc'];
  const shown = byScore
    ? 0
    : given.flatMap((item) => (isJsonObject(item) ? Object.keys(item) : [item])).length;
  return { body: { ...body, sort: untied, track_total_hits: true }, shown, now: Date.now() };
}

/** Only the first page has aggregations. */
export function scrollPage(
  snapshots: readonly IndexSnapshot[],
  position: ScrollPosition,
  options: ResponseOptions,
) {
  const { body, shown, now } = position;
  const response = search(snapshots, body, { ...options, now });
  const { hits } = response.hits as { hits: Hit[] };
  const after = hits.at(-1)?.sort ?? body.search_after;
  for (const hit of hits) hit.sort = shown > 0 ? hit.sort?.slice(0, shown) : undefined;
  const next = {
    ...position,
    body: { ...body, aggs: undefined, aggregations: undefined, search_after: after },
  };
  return { response, next };
}
