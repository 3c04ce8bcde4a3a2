import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { EngineError } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { oneOrMany, parseOptions } from '../../protocol/options.ts';
import { withTiebreak } from '../../search/scroll.ts';
import { search, type SearchSettings } from '../../search/search.ts';
import { IndexReader } from '../../segment/reader.ts';
import type { IndexSnapshot } from '../../segment/snapshot.ts';
import { jsonBody, parseParams, switchParam, toReply, type RawCall } from '../endpoint.ts';
import { keepAlive, targetParams } from './search-call.ts';

/** Whose routes opened a point in time. Only Elasticsearch adds a tiebreak to its sorts. */
export type Dialect = 'elasticsearch' | 'opensearch';

export type OpenPoints = ReadonlyMap<
  string,
  { readonly snapshots: readonly IndexSnapshot[]; readonly dialect: Dialect }
>;

const pitOption = z.strictObject({ id: z.string(), keep_alive: z.string().optional() });

/** Searches points in time for one request. */
export class PointReader {
  /** The new lifetimes that the searches asked for, in milliseconds by id. */
  readonly renewals = new Map<string, number>();
  readonly #points: OpenPoints;

  constructor(points: OpenPoints) {
    this.#points = points;
  }

  search({ pit, ...body }: JsonObject, settings: SearchSettings): JsonObject {
    const { id, keep_alive: lifetime } = parseOptions(pitOption, pit, ['pit']);
    const point = this.#points.get(id);
    if (!point) {
      const reason = `there is no point in time [${id}]: it has expired or was closed, or its index is gone`;
      throw new EngineError(404, 'search_context_missing_exception', reason);
    }
    if (lifetime !== undefined) this.renewals.set(id, keepAlive(lifetime, ['pit', 'keep_alive']));
    const request = point.dialect === 'elasticsearch' ? withTiebreak(body) : body;
    return { pit_id: id, ...search(point.snapshots, request, settings) };
  }
}

const openingParams = parseParams({
  ...targetParams,
  keep_alive: z.string(),
  allow_partial_search_results: switchParam(),
  allow_partial_pit_creation: switchParam(),
});

export const pointTasks = {
  openPoint({ call, id, dialect }: { call: RawCall; id: string; dialect: Dialect }) {
    const params = openingParams(call);
    parseOptions(z.strictObject({}), jsonBody(call));
    const keepAliveMillis = keepAlive(params.keep_alive, ['parameters', 'keep_alive']);
    const snapshots = catalogue().snapshots(call.parts.index, params);
    const total = snapshots.reduce((sum, snapshot) => sum + new IndexReader(snapshot).shards, 0);
    const _shards = { total, successful: total, skipped: 0, failed: 0 };
    const opened = dialect === 'elasticsearch' ? { id } : { pit_id: id, creation_time: Date.now() };
    return { reply: toReply({ ...opened, _shards }, params), snapshots, keepAliveMillis };
  },

  /** The points in time that a request to close some names. */
  namePoints({ call, dialect }: { call: RawCall; dialect: Dialect }): string[] {
    const key = dialect === 'elasticsearch' ? 'id' : 'pit_id';
    return parseOptions(z.strictObject({ [key]: oneOrMany(z.string()) }), jsonBody(call))[key];
  },
};
