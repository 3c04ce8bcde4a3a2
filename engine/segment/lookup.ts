import { hasBit } from '../columns/bitset.ts';
import { startOf } from '../columns/column.ts';
import { firstWhere } from '../columns/dictionary.ts';
import { idOf, seqNoOf, seqNoOfGeneratedId } from './identity.ts';
import { ID } from './names.ts';
import type { Segment } from './segment.ts';

export interface Located {
  readonly segment: Segment;
  readonly row: number;
}

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

/** Pairs of an id's hash and its row plus one, found by linear probing. Most lookups miss, and read one pair. */
function idTable(segment: Segment): Int32Array | undefined {
  if (!segment.directory.has(ID)) return undefined;
  return segment.derived('id-table', () => {
    const [column, { bytes, starts }] = [segment.stored(ID)!, segment.storedDictionary(ID)];
    const slots = new Int32Array(2 * 2 ** Math.ceil(Math.log2(1.5 * column.values)));
    const mask = slots.length - 2;
    for (let row = 0; row < column.rows; row++) {
      if (startOf(column, row) === startOf(column, row + 1)) continue;
      const ordinal = column.codes[startOf(column, row)];
      const hash = hashOf(bytes, starts[ordinal], starts[ordinal + 1]);
      let slot = hash & mask;
      // Of the rows with one id, only the last can be live.
      while (slots[slot + 1] !== 0 && column.codes[startOf(column, slots[slot + 1] - 1)] !== ordinal) {
        slot = (slot + 2) & mask;
      }
      slots[slot] = hash;
      slots[slot + 1] = row + 1;
    }
    return { slots };
  }).slots;
}

function isLive(segment: Segment, row: number): boolean {
  const live = segment.live();
  return !live || hasBit(live, row);
}

let idBytes = Buffer.allocUnsafeSlow(1024);

/** Finds live documents among some segments of one index. Valid within one `pinning`. */
export class DocumentLookup {
  readonly #segments: readonly Segment[];
  #tables?: readonly (Int32Array | undefined)[];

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
    const tables = (this.#tables ??= this.#segments.map(idTable));
    for (let at = tables.length - 1; at >= 0; at--) {
      const [slots, segment] = [tables[at], this.#segments[at]];
      if (!slots || (shard !== undefined && seqNo === undefined && segment.entry.shard !== shard)) continue;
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
    for (const segment of this.#segments) {
      if (seqNo < segment.entry.firstSeqNo || seqNo > seqNoOf(segment, segment.rows - 1)) continue;
      const row = firstWhere(0, segment.rows, (at) => seqNoOf(segment, at) >= seqNo);
      if (seqNoOf(segment, row) === seqNo && isLive(segment, row)) return { segment, row };
    }
    return undefined;
  }
}

/** The live rows of a segment that have one of these ids, ascending. */
export function rowsWithIds(segment: Segment, ids: Iterable<string>): Int32Array {
  const lookup = new DocumentLookup([segment]);
  return Int32Array.from([...new Set(ids)].flatMap((id) => lookup.byId(id)?.row ?? [])).sort();
}
