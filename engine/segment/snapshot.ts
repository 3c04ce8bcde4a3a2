import type { Outline } from '../mapping/outline.ts';
import { parseJson, stringifyJson, type JsonObject } from '../protocol/json.ts';

/** What an index is, apart from its documents. */
export interface IndexDefinition {
  /** By dotted name, without the leading `index.`; `analysis` stays one object. */
  readonly settings: JsonObject;
  readonly outline: Outline;
}

/** One segment at one moment. Everything that it names is immutable. */
export interface SegmentEntry {
  /** From 1, and never reused within a file. */
  readonly id: number;
  readonly shard: number;
  readonly rows: number;
  /** How many rows are marked as deleted. It only grows, so it also names the live bitset. */
  readonly deleted: number;
  /** See `BuiltSegment`. */
  readonly widest: number;
  /** A row's sequence number is this plus its value in the `seq_no` column or, if it has none, plus the row. */
  readonly firstSeqNo: number;
}

/** One index at one moment: all that a thread needs in order to read it. Plain data. */
export interface IndexSnapshot {
  readonly name: string;
  readonly uuid: string;
  readonly path: string;
  /** Names the blob that holds its `IndexDefinition`. */
  readonly definition: number;
  /** Oldest first. */
  readonly segments: readonly SegmentEntry[];
  /** The filter of the alias through which it was named. */
  readonly filter?: JsonObject;
}

export const jsonToBlob = (value: object): Uint8Array => Buffer.from(stringifyJson(value));

/** The blob's checksum vouches for its shape. */
export const jsonFromBlob = (bytes: Uint8Array): unknown => parseJson(new TextDecoder().decode(bytes));

/** The type of the error that says that a snapshot's blobs are gone. A new snapshot will work. */
export const SNAPSHOT_LOST = 'snapshot_lost_exception';
