import { kernel } from '../../columns/kernel.ts';
import { allocate, charge } from '../../threads/budget.ts';
import { countCells } from './counting.ts';

type Items = Int32Array | Float64Array;

export interface Chunk<Array extends Items> {
  values: Array;
  /** Absent while every owner is 0. */
  owners?: Int32Array;
  length: number;
}

const LARGEST_CHUNK = 2 ** 18;

const scatter = kernel((values: Items, owners: Int32Array, next: Int32Array, grouped: Items) => {
  for (let at = 0; at < values.length; at++) grouped[next[owners[at]]++] = values[at];
});

/** Every value that each owner was given, for kinds that can sum nothing up until they have seen them all. */
export class OwnedValues<Array extends Items> {
  readonly chunks: Chunk<Array>[] = [];
  readonly #type: { new (length: number): Array; readonly BYTES_PER_ELEMENT: number };
  #owners = 0;
  #grouped: { values: Array; starts: Int32Array } | undefined;

  constructor(type: { new (length: number): Array; readonly BYTES_PER_ELEMENT: number }) {
    this.#type = type;
  }

  grow(owners: number): void {
    this.#owners = owners;
  }

  append(values: Array, { owners, uniform }: { owners: Int32Array; uniform: boolean }): void {
    let chunk = this.chunks.at(-1);
    if (!chunk || chunk.length + values.length > chunk.values.length) {
      const room = Math.max(values.length, Math.min(LARGEST_CHUNK, 4 * (chunk?.values.length ?? 0)));
      this.chunks.push((chunk = { values: allocate(this.#type, room), length: 0 }));
    }
    chunk.values.set(values, chunk.length);
    if (!uniform || owners[0] !== 0)
      (chunk.owners ??= allocate(Int32Array, chunk.values.length)).set(owners, chunk.length);
    chunk.length += values.length;
    this.#grouped = undefined;
  }

  merge(chunks: readonly Chunk<Array>[], owners: Int32Array): void {
    for (const chunk of chunks) {
      charge(chunk.values.byteLength + (chunk.owners?.byteLength ?? 0));
      if (owners[0] !== 0) chunk.owners ??= allocate(Int32Array, chunk.values.length);
      for (let at = 0; chunk.owners && at < chunk.length; at++) chunk.owners[at] = owners[chunk.owners[at]];
      this.chunks.push(chunk);
    }
    this.#grouped = undefined;
  }

  /** An owner's values, in no particular order. The caller may reorder them. */
  of(owner: number): Array {
    const { values, starts } = (this.#grouped ??= this.#group());
    return (
      owner + 1 < starts.length ? values.subarray(starts[owner], starts[owner + 1]) : values.subarray(0, 0)
    ) as Array;
  }

  #group(): { values: Array; starts: Int32Array } {
    const starts = allocate(Int32Array, this.#owners + 2);
    const counts = starts.subarray(2);
    for (const { owners, length } of this.chunks) {
      if (owners) countCells(owners.subarray(0, length), counts);
      else counts[0] += length;
    }
    for (let at = 2; at < starts.length; at++) starts[at] += starts[at - 1];
    const grouped = allocate(this.#type, starts[starts.length - 1]);
    // Each owner's cursor ends where the next owner's values start, which leaves `starts` as it should be.
    const next = starts.subarray(1);
    for (const { values, owners, length } of this.chunks) {
      if (owners) {
        scatter(values.subarray(0, length), owners, next, grouped);
      } else {
        grouped.set(values.subarray(0, length), next[0]);
        next[0] += length;
      }
    }
    return { values: grouped, starts: starts.subarray(0, this.#owners + 1) };
  }
}
