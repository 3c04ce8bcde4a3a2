import { EngineError } from '../protocol/errors.ts';
import { reasonOf, type Endpoint, type ServerError } from './endpoint.ts';

/** The keys by which a search's answer admits that it is partial. */
export interface Completeness {
  timed_out?: boolean;
  _shards?: {
    readonly total: number;
    readonly successful: number;
    readonly failures?: readonly { readonly reason?: ServerError }[];
  };
}

/** A cluster sends a partial answer as a success. Drawn or copied, it would pass for the whole. */
export function checkComplete({ name }: Endpoint, { timed_out, _shards }: Completeness): void {
  if (timed_out) {
    const reason = `the search ran out of time on ${name}, so its answer covers only some of the documents`;
    throw new EngineError(504, 'partial_results_exception', reason);
  }
  if (!_shards || _shards.successful >= _shards.total) return;
  const cause = _shards.failures?.[0]?.reason;
  const what = `${_shards.total - _shards.successful} of ${_shards.total} shards ${cause ? 'failed' : 'are unavailable'}`;
  const reason = `${what} on ${name}, so its answer leaves out their documents${cause ? `: ${reasonOf(cause)}` : ''}`;
  throw new EngineError(502, 'shard_failure_exception', reason);
}
