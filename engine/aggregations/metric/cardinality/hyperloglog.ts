import { routingHash } from '../../../mapping/murmur3.ts';
import { allocate, charge, withBudget } from '../../../threads/budget.ts';
import type { Batch } from '../../../values/batch.ts';
import { KeyResolver, type Keys } from '../../../values/keys.ts';
import type { Term, Values } from '../../../values/values.ts';
import type { Accumulator } from '../results/numbers.ts';

const MOST_THRESHOLD = 40_000;
const BYTES_PER_LISTED = 16;

/** The distinct hashes themselves while they are few, and then one register for each value of their first bits. */
type Sketch = Set<number> | Uint8Array;

/** MurmurHash3's last step, which maps 32-bit integers one to one. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** The correction for empty registers in Ertl's estimator, which needs no table of biases. */
function sigma(share: number): number {
  let sum = share;
  for (let power = share * share, weight = 1; sum + power * weight > sum; power *= power, weight *= 2)
    sum += power * weight;
  return sum;
}

function estimate(sketch: Sketch): number {
  if (sketch instanceof Set) return sketch.size;
  const empty = sketch.reduce((count, register) => count + Number(register === 0), 0);
  const sum = sketch.reduce((total, register) => total + (register > 0 ? 2 ** -register : 0), 0);
  return Math.round(
    sketch.length ** 2 / (2 * Math.LN2) / (sum + sketch.length * sigma(empty / sketch.length)),
  );
}

/** A HyperLogLog++ sketch for each owner: exact up to the threshold, and past it in about 8 bytes for each unit. */
export class HyperLogLogs implements Accumulator<ReadonlyMap<number, Sketch>> {
  readonly #values: Values;
  readonly #keys: Keys<Term>;
  readonly #threshold: number;
  readonly #precision: number;
  readonly #sketches = new Map<number, Sketch>();
  readonly #resolver = new KeyResolver();

  constructor(values: Values, threshold: number) {
    this.#values = values;
    this.#keys = values.keys();
    this.#threshold = Math.min(threshold, MOST_THRESHOLD);
    this.#precision = Math.max(4, 32 - Math.clz32(4 * Math.ceil(this.#threshold / 0.75)));
  }

  grow(): void {}

  collect(batch: Batch): void {
    // Keys that are handed out as values come would keep every value, so each batch gets its own.
    const keys = this.#keys.numbering ? this.#values.keys() : this.#keys;
    const keyed = keys.numbering ? withBudget(() => keys.read(batch)) : keys.read(batch);
    const { codes = [], owners = [] } = (keyed && this.#resolver.resolve(keyed)) ?? {};
    const hashes = keys.numbering?.().map((value) => routingHash(String(value)));
    for (let at = 0; at < codes.length; at++)
      this.#add(this.#sketches, owners[at], hashes ? hashes[codes[at]] : mix(codes[at] + 1));
  }

  state(): ReadonlyMap<number, Sketch> {
    return this.#sketches;
  }

  merge(theirs: ReadonlyMap<number, Sketch>, owners: Int32Array): void {
    for (const [owner, sketch] of theirs) this.#absorb(this.#sketches, owners[owner], sketch);
  }

  count(owner: number): number {
    return estimate(this.#sketches.get(owner) ?? new Set());
  }

  runningCount(): (owner: number) => number {
    const running = new Map<number, Sketch>([[0, new Set()]]);
    return (owner) => {
      this.#absorb(running, 0, this.#sketches.get(owner) ?? new Set());
      return estimate(running.get(0)!);
    };
  }

  #add(sketches: Map<number, Sketch>, owner: number, hash: number): void {
    let sketch = sketches.get(owner);
    if (!sketch) sketches.set(owner, (sketch = new Set()));
    if (!(sketch instanceof Set)) return this.#raise(sketch, hash);
    const { size } = sketch;
    charge(BYTES_PER_LISTED * (sketch.add(hash).size - size));
    if (sketch.size > this.#threshold) this.#registersOf(sketches, owner);
  }

  #raise(registers: Uint8Array, hash: number): void {
    const register = hash >>> (32 - this.#precision);
    registers[register] = Math.max(registers[register], Math.clz32(mix(hash ^ 0x9e3779b9)) + 1);
  }

  #registersOf(sketches: Map<number, Sketch>, owner: number): Uint8Array {
    const sketch = sketches.get(owner) ?? new Set<number>();
    if (!(sketch instanceof Set)) return sketch;
    const registers = allocate(Uint8Array, 2 ** this.#precision);
    for (const hash of sketch) this.#raise(registers, hash);
    charge(-BYTES_PER_LISTED * sketch.size);
    sketches.set(owner, registers);
    return registers;
  }

  #absorb(sketches: Map<number, Sketch>, owner: number, other: Sketch): void {
    if (other instanceof Set) return other.forEach((hash) => this.#add(sketches, owner, hash));
    const registers = this.#registersOf(sketches, owner);
    for (let at = 0; at < registers.length; at++) registers[at] = Math.max(registers[at], other[at]);
  }
}
