import type { Segment } from '../../segment/segment.ts';

/** The shards that some segments make up, numbered alike on every thread. */
export class Shards {
  /** The segments of each. */
  readonly list: readonly (readonly Segment[])[];
  readonly #places: ReadonlyMap<Segment, number>;

  constructor(segments: readonly Segment[]) {
    this.list = [...Map.groupBy(segments, ({ index, entry }) => `${entry.shard}/${index.name}`).values()];
    this.#places = new Map(this.list.flatMap((own, place) => own.map((segment) => [segment, place])));
  }

  of(segment: Segment): number {
    return this.#places.get(segment)!;
  }
}
