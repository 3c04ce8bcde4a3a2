import { PairTable } from '../../../columns/pair-table.ts';
import { badRequest } from '../../../protocol/errors.ts';
import { allocate, charge, grown } from '../../../threads/budget.ts';
import { rootBatch, type Batch } from '../../../values/batch.ts';
import { KeyResolver, type Keys } from '../../../values/keys.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import { replay, type Chooser } from '../../framework/replay.ts';
import { Shards } from '../../framework/shards.ts';

/** A document that may be sampled. `segment` is its place among the search's segments. */
interface Contender {
  readonly owner: number;
  readonly key: number;
  readonly score: number;
  readonly segment: number;
  readonly row: number;
}

interface SampleState {
  readonly contenders: readonly Contender[];
  readonly numbering: readonly unknown[] | undefined;
}

/** At most `most` sampled documents share a key. Every document has one. */
export interface Diversity {
  readonly keys: Keys<unknown>;
  readonly most: number;
}

const BYTES_PER_CONTENDER = 80;
const FEWEST_TO_TRIM = 1024;

const inIndexOrder = (a: Contender, b: Contender) => a.segment - b.segment || a.row - b.row;

const losesTo = (bar: Contender | undefined, score: number, segment: number, row: number) =>
  bar !== undefined && (bar.score - score || segment - bar.segment || row - bar.row) > 0;

/** Each owner's best-scoring documents in each shard. Those that tie are taken in the order of the index. */
export class Sample implements Chooser<SampleState> {
  readonly #context: AggregationContext;
  readonly #size: number;
  readonly #diversity: Diversity | undefined;
  readonly #shards: Shards;
  readonly #resolver = new KeyResolver();
  #contenders: Contender[] = [];
  #trimAt = FEWEST_TO_TRIM;
  /** The document to beat in each full *slot*, an owner's share of a shard, and in each full group of a slot and a key. */
  readonly #bars = new Map<number, Contender>();
  readonly #groups = new PairTable();
  readonly #groupBars: (Contender | undefined)[] = [];

  constructor(context: AggregationContext, size: number, diversity?: Diversity) {
    this.#context = context;
    this.#size = size;
    this.#diversity = diversity;
    this.#shards = new Shards(context.segments);
  }

  collect(batch: Batch): void {
    const { docs, owners, uniform } = batch;
    const context = this.#context;
    const segment = context.segments.indexOf(batch.segment);
    const [shard, shards] = [this.#shards.of(batch.segment), this.#shards.list.length];
    const shared = uniform ? this.#bars.get(owners[0] * shards + shard) : undefined;
    if (shared && context.scoresEvenly?.(batch.segment)) {
      const [score] = context.scores(rootBatch(batch.segment, docs.subarray(0, 1)));
      if (losesTo(shared, score, segment, docs[0])) return;
    }
    const keys = this.#keysOf(batch);
    const scores = context.scores(batch);
    for (let at = 0; at < docs.length; at++) {
      const slot = owners[at] * shards + shard;
      if (losesTo(uniform ? shared : this.#bars.get(slot), scores[at], segment, docs[at])) continue;
      const group = keys ? this.#groups.find(slot, keys[at]) : -1;
      if (group >= 0 && losesTo(this.#groupBars[group], scores[at], segment, docs[at])) continue;
      this.#add({ owner: owners[at], key: keys ? keys[at] : 0, score: scores[at], segment, row: docs[at] });
    }
    if (this.#contenders.length >= this.#trimAt) this.#trim();
  }

  state(): SampleState {
    this.#trim();
    return { contenders: this.#contenders, numbering: this.#diversity?.keys.numbering?.() };
  }

  merge({ contenders, numbering }: SampleState, owners: Int32Array): void {
    const keys = numbering && this.#diversity?.keys.adopt?.(numbering);
    for (const one of contenders)
      this.#add({ ...one, owner: owners[one.owner], key: keys ? keys[one.key] : one.key });
  }

  choose(visit: (batch: Batch) => void): void {
    this.#trim();
    for (const [place, own] of Map.groupBy(this.#contenders.sort(inIndexOrder), ({ segment }) => segment)) {
      const [docs, owners] = [allocate(Int32Array, own.length), allocate(Int32Array, own.length)];
      for (const [at, { row, owner }] of own.entries()) [docs[at], owners[at]] = [row, owner];
      replay(this.#context.segments[place], docs, owners, visit);
    }
  }

  #keysOf(batch: Batch): Int32Array | undefined {
    if (!this.#diversity) return undefined;
    const { codes } = this.#resolver.resolve(this.#diversity.keys.read(batch)!)!;
    if (codes.length === batch.docs.length) return codes;
    throw badRequest(
      'a document has several values; diversity needs at most one each',
      this.#context.node.path,
    );
  }

  #add(contender: Contender): void {
    charge(BYTES_PER_CONTENDER);
    this.#contenders.push(contender);
  }

  /** Keeps just the sample so far, and notes what a document must beat to enter it. */
  #trim(): void {
    const all = this.#contenders.sort((a, b) => b.score - a.score || inIndexOrder(a, b));
    const shardOf = this.#context.segments.map((segment) => this.#shards.of(segment));
    let [inSlots, inGroups] = [new Int32Array(0), new Int32Array(0)];
    this.#contenders = all.filter((contender) => {
      const slot = contender.owner * this.#shards.list.length + shardOf[contender.segment];
      inSlots = grown(inSlots, slot + 1);
      if (inSlots[slot] === this.#size) return false;
      if (this.#diversity) {
        const group = this.#groups.intern(slot, contender.key);
        inGroups = grown(inGroups, group + 1);
        if (inGroups[group] === this.#diversity.most) return false;
        if (++inGroups[group] === this.#diversity.most) this.#groupBars[group] = contender;
      }
      if (++inSlots[slot] === this.#size) this.#bars.set(slot, contender);
      return true;
    });
    charge(
      BYTES_PER_CONTENDER * (this.#contenders.length - all.length) - inSlots.byteLength - inGroups.byteLength,
    );
    this.#trimAt = Math.max(FEWEST_TO_TRIM, 2 * this.#contenders.length);
  }
}
