import type { TermBuilder } from '../../columns/builders.ts';
import type { Zone } from '../../mapping/dates/zone.ts';
import type { Json } from '../../protocol/json.ts';
import type { SegmentBuilder } from '../../segment/builder.ts';
import type { Findings, Sighting } from './findings.ts';

/** What a value was in its file: a table's cell, or a JSON string, number or boolean. */
export const CELL = 0;
export const STRING = 1;
export const NUMBER = 2;
export const FLAG = 3;

/** What the writers of one pass over a chunk share. */
export interface Pass {
  readonly segment: SegmentBuilder;
  readonly zone: Zone;
  /** The decimal mark and the date order to take where both fit. */
  readonly preferred: number;
  /** Shows a value that is being written for `row`. */
  sight(row: number, bytes: Buffer, start: number, end: number): Sighting;
  /** Leaves out the document under way. */
  reject(reason: string): void;
  /** Gives another field the value too, once the document under way has ended. */
  copy(path: string, row: number, value: Json): void;
}

/** Takes one field's values, as bytes, to its column. */
export interface FieldWriter {
  readonly findings: Findings;
  /** See `AS_STRINGS`. */
  readonly storage: number;
  /** Once it is settled that every string goes to a column as it is: that column. */
  readonly strings: TermBuilder | undefined;
  /** Returns the piece of a shape that gives the value back, `ALTERED` or `APART`. */
  add(row: number, bytes: Buffer, start: number, end: number, token: number): number;
}
