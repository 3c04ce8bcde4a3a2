import type { JsonObject } from '../../../protocol/json.ts';
import { allocate, grown } from '../../../threads/budget.ts';
import { checkpoint } from '../../../threads/cancel.ts';
import type { Keys } from '../../../values/keys.ts';
import type { Bucket } from '../../framework/answer.ts';
import { Buckets, type BucketsState } from '../../framework/buckets.ts';
import type { AggregationContext, Collector } from '../../framework/kind.ts';
import type { Candidate } from '../../framework/order.ts';
import { Shards } from '../../framework/shards.ts';

/** A shard reports its first `size` buckets among those with at least `least` documents. */
export interface Cut {
  readonly shards: Shards;
  readonly size: number;
  readonly least: number;
}

/** One shard's report for an owner: some of its buckets, and a figure for each that adds up over the shards. */
export interface Report {
  readonly winners: readonly Candidate[];
  figure(winner: Candidate): number;
}

export type Reporter = (buckets: Buckets, shard: number) => (owner: number) => Report;

/** Set where the request asks for a cut, and there are several shards for it to matter in. */
export function cutOf(
  options: { size: number; min_doc_count: number; shard_size?: number; shard_min_doc_count: number },
  { segments }: AggregationContext,
): Cut | undefined {
  const { shard_size: given = -1 } = options;
  const size = given < 0 ? Infinity : Math.max(given, options.size);
  const least = Math.min(options.shard_min_doc_count, options.min_doc_count);
  const shards = size < Infinity || least > 1 ? new Shards(segments) : undefined;
  return shards && shards.list.length > 1 ? { shards, size, least } : undefined;
}

/** Buckets as a cluster gathers them: each shard reports only its first few, and the rest are lost. */
export class CutBuckets {
  /** What the shards reported, together. */
  readonly all: Buckets;
  readonly #context: AggregationContext;
  readonly #keys: Keys<unknown>;
  readonly #shards: Shards;
  readonly #parts: readonly Buckets[];
  readonly #reporter: Reporter;
  #owners = 0;
  #gathered = false;
  #figures = new Float64Array(0);

  constructor(context: AggregationContext, keys: Keys<unknown>, shards: Shards, reporter: Reporter) {
    this.all = new Buckets(context, keys);
    this.#context = context;
    this.#keys = keys;
    this.#shards = shards;
    this.#parts = shards.list.map(() => new Buckets(context, keys));
    this.#reporter = reporter;
  }

  /** The sum of the figures that came with a bucket. */
  figure(bucket: number): number {
    return this.#figures[bucket] ?? 0;
  }

  show(_owner: number, { bucket }: Candidate, body: JsonObject): Bucket {
    return this.all.show(bucket, body);
  }

  collector(own: Pick<Collector, 'result' | 'typedName'>): Collector<BucketsState[]> {
    const parts = this.#parts;
    return {
      ...own,
      grow: (owners) => {
        this.#owners = owners;
        for (const part of parts) part.grow(owners);
      },
      collect: (batch) => parts[this.#shards.of(batch.segment)].collect(this.#keys.read(batch)),
      state: () => parts.map((part) => part.state()),
      merge: (states, owners) => parts.forEach((part, at) => part.merge(states[at], owners)),
      result: (owner) => {
        if (!this.#gathered) this.#gather();
        return own.result(owner);
      },
    };
  }

  #gather(): void {
    const { layout } = this.all;
    this.#gathered = true;
    // What is cut goes to an owner of its own, which is never shown.
    this.all.grow(this.#owners + 1);
    for (const [shard, part] of this.#parts.entries()) {
      if (part.layout.size === 0) continue;
      const report = this.#reporter(part, shard);
      const targets = allocate(Int32Array, part.layout.size).fill(layout.bucket(this.#owners, 0));
      for (let owner = 0; owner < this.#owners; owner++) {
        checkpoint();
        const reported = report(owner);
        for (const winner of reported.winners) {
          const target = (targets[winner.bucket] = layout.bucket(owner, winner.key));
          this.#figures = grown(this.#figures, layout.size);
          this.#figures[target] += reported.figure(winner);
        }
      }
      this.all.absorb(part, targets);
    }
    this.#context.pass.settle();
  }
}
