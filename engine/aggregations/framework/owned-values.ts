import { accumulate } from '../../columns/column.ts';
import { groupAt, groupPositions, type Groups } from '../../columns/grouping.ts';
import { kernel } from '../../columns/kernel.ts';
import { allocate, charge, grown } from '../../threads/budget.ts';
import type { Batch } from '../../values/batch.ts';
import { countCells } from './counting.ts';

type Items = Int32Array | Float64Array;

interface ItemsType<Array> {
  new (length: number): Array;
  readonly BYTES_PER_ELEMENT: number;
}

/** Values in order of their owners. Piece `n` belongs to `owners[n]`, and ends at `ends[n]`. */
export interface Chunk<Array extends Items> {
  readonly values: Array;
  readonly owners: Int32Array;
  readonly ends: Int32Array;
}

/** Values wait until there are enough to sort: as many as the processor's cache holds, and several for each owner. */
const LEAST_CHUNK = 2 ** 16;
const LEAST_FOR_EACH_OWNER = 4;

/** Moves each value to its owner's cursor in `next`. */
const scatter = kernel((values: Items, owners: Int32Array, next: Int32Array, grouped: Items) => {
  for (let at = 0; at < values.length; at++) grouped[next[owners[at]]++] = values[at];
});

/** Every value that each owner was given, for kinds that can sum nothing up until they have seen them all. */
export class OwnedValues<Array extends Items> {
  readonly #type: ItemsType<Array>;
  readonly #chunks: Chunk<Array>[] = [];
  #owners = 0;
  #waiting: { values: Array; owners: Int32Array; length: number; mixed: boolean };
  /** The pieces of all chunks, numbered on from one to the next. */
  #pieces: { byOwner: Groups; chunks: Int32Array; firsts: number[] } | undefined;

  constructor(type: ItemsType<Array>) {
    this.#type = type;
    this.#waiting = { values: new type(0), owners: new Int32Array(0), length: 0, mixed: false };
  }

  grow(owners: number): void {
    this.#owners = owners;
  }

  append(values: Array, { owners, uniform }: Pick<Batch, 'owners' | 'uniform'>): void {
    const waiting = this.#waiting;
    const { length } = waiting;
    waiting.length += values.length;
    (waiting.values = grown(waiting.values, waiting.length)).set(values, length);
    (waiting.owners = grown(waiting.owners, waiting.length)).set(owners, length);
    waiting.mixed ||= !uniform || owners[0] !== waiting.owners[0];
    if (waiting.length >= Math.max(LEAST_CHUNK, LEAST_FOR_EACH_OWNER * this.#owners)) this.#seal();
  }

  chunks(): readonly Chunk<Array>[] {
    this.#seal();
    return this.#chunks;
  }

  merge(chunks: readonly Chunk<Array>[], owners: Int32Array): void {
    for (const chunk of chunks) {
      charge(chunk.values.byteLength + 2 * chunk.owners.byteLength);
      for (let at = 0; at < chunk.owners.length; at++) chunk.owners[at] = owners[chunk.owners[at]];
      this.#add(chunk);
    }
  }

  /** An owner's values, in no particular order. The caller may reorder each piece. */
  piecesOf(owner: number): Array[] {
    this.#seal();
    const { byOwner, chunks, firsts } = (this.#pieces ??= this.#listPieces());
    return Array.from(groupAt(byOwner, owner), (piece) => {
      const { values, ends } = this.#chunks[chunks[piece]];
      const at = piece - firsts[chunks[piece]];
      return values.subarray(at === 0 ? 0 : ends[at - 1], ends[at]) as Array;
    });
  }

  #add(chunk: Chunk<Array>): void {
    this.#chunks.push(chunk);
    this.#pieces = undefined;
  }

  #seal(): void {
    const waiting = this.#waiting;
    const { length, mixed } = waiting;
    if (length === 0) return;
    const [values, owners] = [waiting.values.subarray(0, length), waiting.owners.subarray(0, length)];
    const grouped = allocate(this.#type, length);
    if (mixed) {
      // Each owner's cursor starts at the end of the owner before it, and stops at its own.
      const cursors = new Int32Array(this.#owners + 1);
      countCells(owners, cursors.subarray(1));
      accumulate(cursors);
      scatter(values, owners, cursors, grouped);
      this.#add({ values: grouped, ...filledPieces(cursors) });
    } else {
      grouped.set(values);
      this.#add({ values: grouped, owners: Int32Array.of(owners[0]), ends: Int32Array.of(length) });
    }
    Object.assign(waiting, { length: 0, mixed: false });
  }

  #listPieces() {
    const firsts = [0];
    for (const { owners } of this.#chunks) firsts.push(firsts[firsts.length - 1] + owners.length);
    const [owners, chunks] = [allocate(Int32Array, firsts.at(-1)!), allocate(Int32Array, firsts.at(-1)!)];
    for (const [place, chunk] of this.#chunks.entries()) {
      owners.set(chunk.owners, firsts[place]);
      chunks.fill(place, firsts[place], firsts[place + 1]);
    }
    return { byOwner: groupPositions(owners, this.#owners), chunks, firsts };
  }
}

/** The owners that have values, given where those of every owner end. */
function filledPieces(everyEnd: Int32Array): Pick<Chunk<Items>, 'owners' | 'ends'> {
  const isFilled = (owner: number) => everyEnd[owner] > (owner === 0 ? 0 : everyEnd[owner - 1]);
  let count = 0;
  for (let owner = 0; owner < everyEnd.length; owner++) count += Number(isFilled(owner));
  const [owners, ends] = [allocate(Int32Array, count), allocate(Int32Array, count)];
  for (let owner = 0, piece = 0; piece < count; owner++) {
    owners[piece] = owner;
    ends[piece] = everyEnd[owner];
    piece += Number(isFilled(owner));
  }
  return { owners, ends };
}
