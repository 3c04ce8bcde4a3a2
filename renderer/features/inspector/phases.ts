interface Timed {
  readonly type: string;
  readonly description: string;
  readonly time_in_nanos: number;
}

/** The `profile` of a search's answer. */
export interface Profile {
  readonly shards: readonly {
    readonly searches: readonly { readonly query: readonly Timed[] }[];
    readonly aggregations?: readonly Timed[];
    readonly fetch?: Timed;
  }[];
}

export interface Phase {
  readonly phase: 'Query' | 'Aggregation' | 'Fetch';
  /** The name of an aggregation. */
  readonly name: string;
  readonly millis: number;
}

const millisOf = (parts: readonly (Timed | undefined)[]) =>
  parts.reduce((sum, part) => sum + (part?.time_in_nanos ?? 0), 0) / 1e6;

/** The time of the query, of each top aggregation and of the fetch, summed over shards. */
export function phasesOf({ shards }: Profile): Phase[] {
  const aggregations = Map.groupBy(
    shards.flatMap((shard) => shard.aggregations ?? []),
    ({ description }) => description,
  );
  return [
    {
      phase: 'Query',
      name: '',
      millis: millisOf(shards.flatMap(({ searches }) => searches.flatMap(({ query }) => query))),
    },
    ...[...aggregations].map(([name, parts]): Phase => ({
      phase: 'Aggregation',
      name,
      millis: millisOf(parts),
    })),
    { phase: 'Fetch', name: '', millis: millisOf(shards.map(({ fetch }) => fetch)) },
  ];
}
