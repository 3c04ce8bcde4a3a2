import { hasBit, setBit, type Bitset } from '../columns/bitset.ts';
import { startOf } from '../columns/column.ts';
import { firstWhere } from '../columns/dictionary.ts';
import { idOf, seqNoOfGeneratedId, seqNosOf } from './identity.ts';
import { ID } from './names.ts';
import type { Segment } from './segment.ts';

export interface Located {
  readonly segment: Segment;
  readonly row: number;
}

interface IdTable {
  /** Pairs of an id's hash and its row plus one, found by linear probing. */
  readonly slots: Int32Array;
  /** A bit for each hash. Most lookups miss, and this is small enough to stay in the processor's cache. */
  readonly present: Bitset;
  /** Turns a hash into its bit. */
  readonly shift: number;
}

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

function buildIdTable(segment: Segment): IdTable {
  const [column, { bytes, starts }] = [segment.stored(ID)!, segment.storedDictionary(ID)];
  const power = Math.max(2, Math.ceil(Math.log2(1.5 * column.values)));
  const [slots, present, shift] = [
    new Int32Array(2 << power),
    new Int32Array(1 << (power - 2)),
    32 - (power + 3),
  ];
  const mask = slots.length - 2;
  for (let row = 0; row < column.rows; row++) {
    if (startOf(column, row) === startOf(column, row + 1)) continue;
    const ordinal = column.codes[startOf(column, row)];
    const hash = hashOf(bytes, starts[ordinal], starts[ordinal + 1]);
    let slot = hash & mask;
    // Of the rows with one id, only the last can be live.
    while (
      slots[slot + 1] !== 0 &&
      (slots[slot] !== hash || column.codes[startOf(column, slots[slot + 1] - 1)] !== ordinal)
    ) {
      slot = (slot + 2) & mask;
    }
    slots[slot] = hash;
    slots[slot + 1] = row + 1;
    setBit(present, hash >>> shift);
  }
  return { slots, present, shift };
}

function isLive(segment: Segment, row: number): boolean {
  const live = segment.live();
  return !live || hasBit(live, row);
}

let idBytes = Buffer.allocUnsafeSlow(1024);

/** Finds live documents among some segments of one index. Valid within one `pinning`. */
export class DocumentLookup {
  readonly #segments: readonly Segment[];
  /** Of the segments that store ids, newest first. */
  #tables?: readonly (IdTable & { readonly segment: Segment })[];
  #ranges?: readonly { segment: Segment; first: number; last: number; seqNoAt: (row: number) => number }[];

  constructor(segments: readonly Segment[]) {
    this.#segments = segments;
  }

  /** A generated id is found in any shard, since it had no say in which one its document went to. */
  byId(id: string, shard?: number): Located | undefined {
    if (this.#segments.length === 0) return undefined;
    const seqNo = seqNoOfGeneratedId(this.#segments[0].index.snapshot.uuid, id);
    const generated = seqNo === undefined ? undefined : this.bySeqNo(seqNo);
    if (generated && idOf(generated.segment, generated.row) === id) return generated;

    if (id.length * 3 > idBytes.length) idBytes = Buffer.allocUnsafeSlow(id.length * 3);
    const hash = hashOf(idBytes, 0, idBytes.write(id));
    this.#tables ??= this.#loadTables();
    for (const { slots, present, shift, segment } of this.#tables) {
      if (!hasBit(present, hash >>> shift)) continue;
      if (shard !== undefined && seqNo === undefined && segment.entry.shard !== shard) continue;
      const mask = slots.length - 2;
      for (let slot = hash & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
        const row = slots[slot + 1] - 1;
        if (slots[slot] === hash && isLive(segment, row) && idOf(segment, row) === id)
          return { segment, row };
      }
    }
    return undefined;
  }

  /** Sequence numbers ascend within a segment. */
  bySeqNo(seqNo: number): Located | undefined {
    this.#ranges ??= this.#segments.map((segment) => {
      const seqNoAt = seqNosOf(segment);
      return { segment, first: seqNoAt(0), last: seqNoAt(segment.rows - 1), seqNoAt };
    });
    for (const { segment, first, last, seqNoAt } of this.#ranges) {
      if (seqNo < first || seqNo > last) continue;
      const row = firstWhere(0, segment.rows, (at) => seqNoAt(at) >= seqNo);
      if (seqNoAt(row) === seqNo && isLive(segment, row)) return { segment, row };
    }
    return undefined;
  }

  #loadTables() {
    return this.#segments
      .filter((segment) => segment.directory.has(ID))
      .reverse()
      .map((segment) => {
        const { slots, present, shift } = segment.derived('id-table', () => buildIdTable(segment));
        return { slots, present, shift, segment };
      });
  }
}
