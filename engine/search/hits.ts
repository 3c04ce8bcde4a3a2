import type { HitsContext } from '../hits/context.ts';
import type { SortValue } from '../hits/criterion.ts';
import { HitList } from '../hits/hit-list.ts';
import { CollapsedRanking, plainRanking, type Ranking } from '../hits/ranking.ts';
import { at, badRequest } from '../protocol/errors.ts';
import { setOwn, type JsonObject } from '../protocol/json.ts';
import { compileQuery } from '../query/compile.ts';
import type { Matcher } from '../query/query.ts';
import type { Segment } from '../segment/segment.ts';
import { whilePinned } from '../threads/cache.ts';
import { rootBatch, type Batch } from '../values/batch.ts';
import type { Term } from '../values/values.ts';
import type { SearchRequest } from './request.ts';
import { rescoredRanking } from './rescore.ts';

export interface HitsState {
  readonly total: number;
  readonly bestScore: number;
  readonly ranking: unknown;
}

/** A search's own hits, on one thread. */
export class SearchHits {
  /** The values of the last hit that was shown. */
  last: readonly SortValue[] | undefined;
  #total = 0;
  #bestScore = -Infinity;
  /** How far to count. */
  readonly #most: number;
  readonly #request: SearchRequest;
  readonly #list: HitList;
  readonly #ranking: Ranking;
  readonly #postFilterOf: ((segment: Segment) => Matcher) | undefined;

  constructor(request: SearchRequest, context: HitsContext, scrolled?: readonly SortValue[]) {
    const { post_filter: postFilter, track_total_hits: tracked } = request;
    const list = new HitList(request, [], context);
    const after = scrolled ?? at(['search_after'], () => valuesAfter(request, list));
    this.#most = tracked === true ? Infinity : tracked === false ? -1 : tracked;
    this.#request = request;
    this.#list = list;
    this.#ranking = rankingOf(request, list, context, after);
    this.#postFilterOf = postFilter && whilePinned(compileQuery(postFilter, ['post_filter'], context).open);
  }

  collect(batch: Batch): void {
    const docs = this.#postFilterOf?.(batch.segment).select(batch.docs) ?? batch.docs;
    this.#total += docs.length;
    if (docs.length === 0 || this.#list.window === 0) return;
    const hits = rootBatch(batch.segment, docs);
    this.#bestScore = Math.max(this.#bestScore, this.#list.bestScoreIn(hits));
    this.#ranking.collect(hits);
  }

  /** Whether the best hits seem to lie at the end, as the latest do in a log. Every thread finds the same. */
  leadsAtEnd(): boolean {
    return this.#list.window > 0 && this.#ranking.leadsAtEnd();
  }

  /** Whether some rows need neither be counted nor ranked. */
  canSkip(segment: Segment, start: number, end: number): boolean {
    if (this.#total <= this.#most || this.#request.track_scores) return false;
    return this.#list.window === 0 || this.#ranking.excludes(segment, start, end);
  }

  state(): HitsState {
    return { total: this.#total, bestScore: this.#bestScore, ranking: this.#ranking.state() };
  }

  merge({ total, bestScore, ranking }: HitsState): void {
    this.#bestScore = Math.max(this.#bestScore, bestScore);
    this.#total += total;
    this.#ranking.merge(ranking);
  }

  /** The `hits` of the answer. `search` runs another request on the same indices, for a group's inner hits. */
  show(totalAsInteger: boolean | undefined, search: (body: JsonObject) => JsonObject): JsonObject {
    const { from, collapse } = this.#request;
    const most = this.#most;
    if (totalAsInteger && most >= 0 && most < Infinity)
      throw badRequest('cannot be a number with [rest_total_hits_as_int], which shows no bound', [
        'track_total_hits',
      ]);
    const value = Math.min(this.#total, most);
    const total = most < 0 ? undefined : { value, relation: value < this.#total ? 'gte' : 'eq' };
    const ranked = this.#ranking.sorted();
    this.last = ranked.at(-1)?.values;
    const shown = this.#list.show(ranked, this.#bestScore);
    if (collapse)
      for (const [place, hit] of shown.hits.entries())
        this.#addGroup(hit, ranked[from + place].group ?? null, search);
    return { total: totalAsInteger ? value : total, ...shown };
  }

  #addGroup(hit: JsonObject, group: Term | null, search: (body: JsonObject) => JsonObject): void {
    const { collapse, query, post_filter, runtime_mappings, indices_boost } = this.#request;
    const { field, inner_hits: requests } = collapse!;
    // The request may have asked for the field too, in a format of its own.
    if (group !== null) hit.fields = { [field]: [group], ...(hit.fields as JsonObject | undefined) };
    const inGroup =
      group === null ? { must_not: { exists: { field } } } : { filter: { terms: { [field]: [group] } } };
    for (const { name = field, ...options } of requests) {
      if (typeof name !== 'string') throw badRequest('[name] must be a string', ['collapse', 'inner_hits']);
      const { hits } = search({
        size: 3,
        ...options,
        query: { bool: { must: query, ...inGroup } },
        post_filter,
        runtime_mappings,
        indices_boost,
      });
      setOwn((hit.inner_hits ??= {}) as JsonObject, name, { hits });
    }
  }
}

function rankingOf(
  { collapse, rescore = [] }: SearchRequest,
  { criteria, window }: HitList,
  context: HitsContext,
  after: readonly SortValue[] | undefined,
): Ranking {
  if (rescore.length > 0) {
    const [{ isScore, sign }, second] = criteria;
    if (collapse || after || second || !isScore || sign > 0)
      throw badRequest('cannot be used with [sort], [search_after] or [collapse]', ['rescore']);
    return rescoredRanking(rescore, criteria, window, context);
  }
  if (!collapse) return plainRanking(criteria, window, context, after);
  return at(['collapse'], () => new CollapsedRanking(collapse.field, criteria, window, context, after));
}

function valuesAfter({ search_after: after, sort, from, collapse }: SearchRequest, { criteria }: HitList) {
  if (!after) return undefined;
  if (from > 0) throw badRequest('cannot be used with [from]');
  if (!sort?.length || after.length !== criteria.length)
    throw badRequest('needs a [sort], and one value for each of its criteria');
  const sortedBy = sort.flatMap((item) => (typeof item === 'string' ? item : Object.keys(item)));
  if (collapse && (sortedBy.length > 1 || sortedBy[0] !== collapse.field))
    throw badRequest('with [collapse] needs a [sort] by its field alone, or a group could come on two pages');
  return after.map((value, place) => criteria[place].read(value));
}
