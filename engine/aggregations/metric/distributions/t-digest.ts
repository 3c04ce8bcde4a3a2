import { charge } from '../../../threads/budget.ts';
import { advance } from '../../../threads/cancel.ts';
import type { Batch } from '../../../values/batch.ts';
import { NumberDecoder } from '../../../values/entries.ts';
import type { Values } from '../../../values/values.ts';
import type { Distribution } from './distribution.ts';
import type { Sample } from './sample.ts';

/** Values wait until there are this many for each unit of compression, and are then merged in. */
const WAITING_PER_UNIT = 20;
/** About what a digest of one value costs, with its three arrays. */
const BYTES_PER_DIGEST = 512;

/** Dunning's merging digest: centroids that may be heavy in the middle, and stay light towards both ends. */
export class TDigest {
  means: number[] = [];
  weights: number[] = [];
  readonly #compression: number;
  #waiting: number[] = [];

  constructor(compression: number) {
    this.#compression = compression;
  }

  add(value: number): void {
    if (this.#waiting.push(value) > WAITING_PER_UNIT * this.#compression) this.compress();
  }

  /** Takes in another's centroids and waiting values. */
  absorb(other: TDigest): void {
    const [means, weights] = [this.means.concat(other.means), this.weights.concat(other.weights)];
    const order = [...means.keys()].sort((a, b) => means[a] - means[b]);
    this.means = order.map((at) => means[at]);
    this.weights = order.map((at) => weights[at]);
    this.#waiting = this.#waiting.concat(other.#waiting);
    this.compress();
  }

  compress(): void {
    const waiting = Float64Array.from(this.#waiting).sort();
    const { means: oldMeans, weights: oldWeights } = this;
    const total = oldWeights.reduce((a, b) => a + b, waiting.length);
    const [means, weights]: number[][] = [[], []];
    for (let old = 0, fresh = 0, before = 0; old + fresh < oldMeans.length + waiting.length;) {
      const takesOld = fresh === waiting.length || (old < oldMeans.length && oldMeans[old] <= waiting[fresh]);
      const mean = takesOld ? oldMeans[old] : waiting[fresh++];
      const weight = takesOld ? oldWeights[old++] : 1;
      const last = means.length - 1;
      const joined = last < 0 ? Infinity : weights[last] + weight;
      const share = (before - (weights.at(-1) ?? 0) + joined / 2) / total;
      // The two ends stay single, so that the least and the greatest value are exact.
      if (
        last > 0 &&
        before + weight < total &&
        joined <= (4 * total * share * (1 - share)) / this.#compression
      ) {
        means[last] += ((mean - means[last]) * weight) / joined;
        weights[last] = joined;
      } else {
        means.push(mean);
        weights.push(weight);
      }
      before += weight;
    }
    [this.means, this.weights, this.#waiting] = [means, weights, []];
  }
}

/** A digest for each owner. A digest depends on the order of its values, so one thread must see them all. */
export class TDigests implements Distribution {
  readonly #values: Values;
  readonly #compression: number;
  readonly #digests = new Map<number, TDigest>();
  readonly #decoder = new NumberDecoder();
  #held = 0;

  constructor(values: Values, compression: number) {
    this.#values = values;
    this.#compression = Math.max(1, compression);
  }

  grow(): void {}

  collect(batch: Batch): void {
    const entries = this.#values.entries(batch);
    if (!entries) return;
    const numbers = this.#decoder.decode(entries);
    for (let at = 0; at < numbers.length; at++)
      (this.#digests.get(entries.owners[at]) ?? this.#start(entries.owners[at])).add(numbers[at]);
    this.#chargeFor(numbers.length);
  }

  /** Never leaves this thread, where a parent that regroups its buckets merges it. */
  state(): ReadonlyMap<number, TDigest> {
    return this.#digests;
  }

  merge(theirs: ReadonlyMap<number, TDigest>, owners: Int32Array): void {
    for (const [owner, digest] of theirs) {
      const own = this.#digests.get(owners[owner]);
      if (own) own.absorb(digest);
      else this.#digests.set(owners[owner], digest);
      advance(this.#compression);
    }
  }

  sample(owner: number): Sample {
    const digest = this.#digests.get(owner) ?? new TDigest(this.#compression);
    digest.compress();
    const counts = Int32Array.from(digest.weights);
    return {
      method: 'tdigest',
      size: counts.reduce((a, b) => a + b, 0),
      values: Float64Array.from(digest.means),
      counts,
    };
  }

  #start(owner: number): TDigest {
    charge(BYTES_PER_DIGEST);
    const digest = new TDigest(this.#compression);
    this.#digests.set(owner, digest);
    return digest;
  }

  /** The digests hold no more numbers than they were given, nor more than can wait in each. */
  #chargeFor(added: number): void {
    const held = Math.min(this.#held + added, this.#digests.size * WAITING_PER_UNIT * this.#compression);
    charge(Float64Array.BYTES_PER_ELEMENT * (held - this.#held));
    this.#held = held;
  }
}
