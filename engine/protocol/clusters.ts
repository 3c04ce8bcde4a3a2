import type { Json, JsonObject } from './json.ts';

/** An index on a cluster is addressed as `connection:index`. No local index has a colon in its name. */
export function splitAddress(name: string): { connection: string; index: string } | undefined {
  const colon = name.indexOf(':');
  return colon < 0 ? undefined : { connection: name.slice(0, colon), index: name.slice(colon + 1) };
}

export const isRemote = (name: string) => splitAddress(name) !== undefined;

/** The body of `PUT /_app/connections/{name}`. Certificates and keys are PEM text. */
export interface ConnectionSettings {
  readonly url: string;
  readonly username?: string;
  readonly password?: string;
  readonly apiKey?: string;
  readonly ca?: string;
  readonly certificate?: string;
  readonly key?: string;
  /** How long the cluster may stay silent. */
  readonly timeoutSeconds?: number;
  /** Lets a password or API key go to another machine without TLS. */
  readonly allowHttp?: boolean;
}

/** An item of the list that `GET /_app/connections` returns. It holds no secret. */
export interface ConnectionSummary {
  readonly name: string;
  readonly url: string;
  readonly username?: string;
  readonly signIn: 'none' | 'password' | 'api-key' | 'certificate';
  readonly secrets: 'encrypted' | 'private-file';
}

/** The answer to `GET /_app/connections/{name}/server`. */
export interface Server {
  readonly product: 'Elasticsearch' | 'OpenSearch';
  readonly version: string;
}

/** The body of `POST /_app/push`, which answers with one event a line. */
export interface PushRequest {
  readonly index: string;
  /** `connection:index`. */
  readonly to: string;
  /** `create`, the default, refuses an index that exists. `resume` writes into it, over the same ids. */
  readonly mode?: 'create' | 'replace' | 'resume';
  readonly shards?: number;
  /** Pushes even what the cluster cannot hold: those values stay in `_source` and are not searchable. */
  readonly anyway?: boolean;
}

/** The body of `POST /_app/pull`, which answers with one event a line. */
export interface PullRequest {
  /** `connection:index`. */
  readonly from: string;
  readonly index: string;
  readonly query?: JsonObject;
}

export interface Refusal {
  readonly id: string;
  readonly reason: string;
}

export interface TransferReport {
  readonly copied: number;
  readonly refused: number;
  readonly millis: number;
  readonly notes: readonly string[];
}

export type TransferProgress =
  | { readonly event: 'progress'; readonly done: number; readonly total: number }
  | ({ readonly event: 'refused' } & Refusal);

/** The body of `POST /_app/compare`. */
export interface CompareRequest {
  readonly index: string;
  readonly request: JsonObject;
  /** An index on a cluster, or the shards to imagine. */
  readonly with: string | { readonly shards: number; readonly shardSize?: number };
}

export type DifferenceCause = 'shard-truncation' | 'sketch' | 'data';

export interface Difference {
  /** The names of aggregations and the keys of buckets that lead to the figure. */
  readonly path: readonly string[];
  /** Absent where that side has no such bucket. */
  readonly local?: Json;
  readonly other?: Json;
  readonly cause: DifferenceCause;
}

export interface Comparison {
  /** How many figures were set side by side. */
  readonly compared: number;
  readonly shards: number;
  readonly differences: readonly Difference[];
  readonly warnings: readonly string[];
}
