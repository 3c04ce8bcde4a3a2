import type { Dataset, DatasetSummary } from '../../engine/protocol/datasets.ts';
import type { JsonObject } from '../../engine/protocol/json.ts';
import type { Kinds } from '../../engine/protocol/kinds.ts';
import { call, route } from './http.ts';

export interface Hit extends JsonObject {
  _id: string;
  _source?: JsonObject;
  highlight?: Record<string, string[]>;
}

/** `Aggregations` is the shape that the caller's own request gives them. */
export type SearchResponse<Aggregations = JsonObject> = {
  took: number;
  hits: { total?: { value: number; relation: 'eq' | 'gte' }; hits: Hit[] };
  aggregations?: Aggregations;
};

export function search<Aggregations = JsonObject>(
  dataset: string,
  body: JsonObject | string,
  signal?: AbortSignal,
) {
  const path = route`/${dataset}/_search?allow_partial_search_results=false`;
  return call<SearchResponse<Aggregations>>('POST', path, { body, signal });
}

export const getKinds = () => call<Kinds>('GET', '/_app/schema');
export const listDatasets = () => call<DatasetSummary[]>('GET', '/_app/datasets');
export const getDataset = (name: string) => call<Dataset>('GET', route`/_app/datasets/${name}`);
export const deleteDataset = (name: string) => call<unknown>('DELETE', route`/${name}`);

/** One kind of the user's saved work, which the engine keeps beside the datasets. */
export function savedWork<Value>(kind: string) {
  return {
    list: () => call<{ id: string; value: Value }[]>('GET', route`/_app/saved/${kind}`),
    put: (id: string, body: Value, keepalive = false) =>
      call<unknown>('PUT', route`/_app/saved/${kind}/${id}`, { body, keepalive }),
    remove: (id: string, keepalive = false) =>
      call<unknown>('DELETE', route`/_app/saved/${kind}/${id}`, { keepalive }),
  };
}
