import { badRequest, EngineError } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import { modernizeSearch } from '../protocol/legacy/search.ts';
import { checkComplete, type Completeness } from './completeness.ts';
import type { Connection } from './connection/connection.ts';
import { ask, pathTo } from './endpoint.ts';
import { lacksOf } from './lacks.ts';

export interface RemoteSearch {
  readonly index: string;
  readonly request: JsonObject;
  readonly parameters?: URLSearchParams;
  readonly signal?: AbortSignal;
}

/**
 * Searches a cluster as a local index is searched: old syntax runs, the total is exact, and an answer is whole or
 * an error, unless `allow_partial_search_results=true` asks for whatever there is.
 */
export async function searchCluster(connection: Connection, search: RemoteSearch): Promise<JsonObject> {
  const { index, request, parameters = new URLSearchParams(), signal } = search;
  const { value, restoreAnswer } = modernizeSearch(request);
  const path = pathTo({ endpoint: connection, index }, `/_search?${parameters.toString()}`);
  const body = parameters.has('track_total_hits') ? value : { track_total_hits: true, ...value };
  try {
    const answer = await ask<JsonObject & Completeness>(connection, { method: 'POST', path, body, signal });
    if (!parameters.has('allow_partial_search_results', 'true')) checkComplete(connection, answer);
    restoreAnswer(answer);
    return answer;
  } catch (error) {
    if (EngineError.from(error).status !== 400) throw error;
    const [lack] = lacksOf(value, await connection.server(signal));
    throw lack ? badRequest(`${lack.message}; pull the index to run this locally`, lack.path) : error;
  }
}
