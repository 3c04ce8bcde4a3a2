import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { indexListParams, type IndexListOptions } from '../../indices/names.ts';
import { matchesGlob } from '../../protocol/filter-path.ts';
import { IndexReader } from '../../segment/reader.ts';
import { switchParam, type RawCall } from '../endpoint.ts';

export const ACKNOWLEDGED = { acknowledged: true };

/** They say how long to wait for a cluster's other nodes, of which there are none. */
export const adminParams = {
  timeout: z.string().optional(),
  master_timeout: z.string().optional(),
  cluster_manager_timeout: z.string().optional(),
  wait_for_active_shards: z.string().optional(),
  local: switchParam(),
};

export const listParams = { ...adminParams, ...indexListParams };

/** Whether a list of patterns from a URL, such as `logs-*,orders`, takes in a name. */
export const isNamed = (name: string, patterns = '*') =>
  patterns.split(',').some((pattern) => pattern === '_all' || matchesGlob(pattern, name));

export interface ListCall {
  readonly parts: RawCall['parts'];
  readonly params: IndexListOptions;
}

export const openIndices = ({ parts, params }: ListCall) =>
  catalogue()
    .snapshots(parts.index, params)
    .map((snapshot) => new IndexReader(snapshot));

export const byIndex = <Value>(call: ListCall, describe: (index: IndexReader) => Value) =>
  Object.fromEntries(openIndices(call).map((index) => [index.name, describe(index)]));

export function shardReport(indices: readonly IndexReader[]) {
  const total = indices.reduce((sum, { shards }) => sum + shards, 0);
  return { _shards: { total, successful: total, failed: 0 } };
}
