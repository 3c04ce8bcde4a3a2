import type { Answer } from '../charts/answer/model.ts';
import { isRemote } from '../protocol/clusters.ts';
import { isJsonObject, parseJson, stringifyJson, type Json, type JsonObject } from '../protocol/json.ts';
import type { Kinds } from '../protocol/kinds.ts';
import { modernizeSearch } from '../protocol/legacy/search.ts';
import type { Session } from './session.ts';

export async function call<Result = JsonObject>(
  { send }: Session,
  method: string,
  path: string,
  body?: Json,
): Promise<Result> {
  const response = await send(method, path, body === undefined ? undefined : stringifyJson(body));
  return parseJson(await response.text()) as Result;
}

export function requestIn(value: Json): JsonObject {
  if (!isJsonObject(value)) throw new Error('the request must be a JSON object');
  return modernizeSearch(value).value;
}

/** Runs a search, and gathers what its tables and charts are made from. */
export async function answerOf(session: Session, index: string, request: JsonObject): Promise<Answer> {
  const [response, { aggregations }] = await Promise.all([
    call(
      session,
      'POST',
      `/${encodeURIComponent(index)}/_search?allow_partial_search_results=false`,
      request,
    ),
    call<Kinds>(session, 'GET', '/_app/schema'),
  ]);
  return { request, response, kinds: aggregations, fromCluster: isRemote(index) };
}
