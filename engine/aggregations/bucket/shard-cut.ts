import type { JsonObject } from '../../protocol/json.ts';
import { allocate, grown } from '../../threads/budget.ts';
import { checkpoint } from '../../threads/cancel.ts';
import type { Keys } from '../../values/keys.ts';
import type { Bucket } from '../framework/answer.ts';
import { Buckets, type BucketsState } from '../framework/buckets.ts';
import type { AggregationContext, Collector } from '../framework/kind.ts';
import { Order, type Candidate, type Criterion } from '../framework/order.ts';
import type { Shards } from '../framework/shards.ts';
import { isByCount, pick } from './picking.ts';
import type { KeyTest } from './term-filter.ts';

/** Which of its buckets a shard reports. */
export interface Cut {
  readonly size: number;
  readonly least: number;
  readonly criteria: readonly Criterion[];
  readonly accepts: KeyTest | undefined;
}

/** Buckets as a cluster gathers them: each shard reports only its first few, and the rest are lost. */
export class CutBuckets {
  /** What the shards reported, together. */
  readonly all: Buckets;
  readonly #context: AggregationContext;
  readonly #keys: Keys<unknown>;
  readonly #shards: Shards;
  readonly #parts: readonly Buckets[];
  readonly #cut: Cut;
  #owners = 0;
  /** By owner: the documents that no shard reported, and the most that a term can have lost; NaN if unknown. */
  #lost = new Float64Array(0);
  #errors = new Float64Array(0);
  /** By bucket: the part of its owner's error that comes from shards which did report it. */
  #ruledOut = new Float64Array(0);

  constructor(context: AggregationContext, keys: Keys<unknown>, shards: Shards, cut: Cut) {
    this.all = new Buckets(context, keys);
    this.#context = context;
    this.#keys = keys;
    this.#shards = shards;
    this.#parts = shards.list.map(() => new Buckets(context, keys));
    this.#cut = cut;
  }

  lost(owner: number): number {
    return this.#lost[owner];
  }

  /** By how much the count of a bucket, or of any term that is not shown, may fall short; -1 if unknown. */
  error(owner: number, bucket = this.all.empty): number {
    const error = this.#errors[owner] - (this.#ruledOut[bucket] ?? 0);
    return Number.isNaN(error) ? -1 : error;
  }

  show(_owner: number, { bucket }: Candidate, body: JsonObject): Bucket {
    return this.all.show(bucket, body);
  }

  collector({ result, typedName }: Pick<Collector, 'result' | 'typedName'>): Collector<BucketsState[]> {
    const parts = this.#parts;
    return {
      typedName,
      grow: (owners) => {
        this.#owners = owners;
        for (const part of parts) part.grow(owners);
      },
      collect: (batch) => parts[this.#shards.of(batch.segment)].collect(this.#keys.read(batch)),
      state: () => parts.map((part) => part.state()),
      merge: (states, owners) => parts.forEach((part, at) => part.merge(states[at], owners)),
      result: (owner) => {
        if (this.#lost.length === 0) this.#gather();
        return result(owner);
      },
    };
  }

  #gather(): void {
    this.#lost = allocate(Float64Array, this.#owners);
    this.#errors = allocate(Float64Array, this.#owners);
    // What is cut goes to an owner of its own, which is never shown.
    this.all.grow(this.#owners + 1);
    for (const part of this.#parts) if (part.layout.size > 0) this.#report(part);
    this.#context.pass.settle();
  }

  #report(part: Buckets): void {
    const { criteria, size } = this.#cut;
    const { layout } = this.all;
    const order = new Order(criteria, part, (a, b) => this.#keys.compare(a, b));
    const picking = { ...this.#cut, order, byCount: isByCount(criteria), extra: [] };
    const targets = allocate(Int32Array, part.layout.size).fill(layout.bucket(this.#owners, 0));
    for (let owner = 0; owner < this.#owners; owner++) {
      checkpoint();
      const { winners, others } = pick(part, owner, picking);
      const isWhole = winners.length < size || criteria[0].by === '_key';
      const error = isWhole ? 0 : picking.byCount ? part.counts[winners[size - 1].bucket] : NaN;
      this.#lost[owner] += others;
      this.#errors[owner] += error;
      for (const { key, bucket } of winners) {
        targets[bucket] = layout.bucket(owner, key);
        this.#ruledOut = grown(this.#ruledOut, layout.size);
        this.#ruledOut[targets[bucket]] += error;
      }
    }
    this.all.absorb(part, targets);
  }
}
