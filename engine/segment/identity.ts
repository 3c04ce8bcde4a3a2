import { decode, startOf, type Column } from '../columns/column.ts';
import { textAt, type Dictionary } from '../columns/dictionary.ts';
import { ID, ROUTING, SEQ_NO, VERSION } from './names.ts';
import type { IndexSnapshot, SegmentEntry } from './snapshot.ts';

/** As much of a `Segment` as tells who its rows are. */
export interface StoredRows {
  readonly index: { readonly snapshot: IndexSnapshot };
  readonly entry: SegmentEntry;
  readonly rows: number;
  stored(name: string): Column | undefined;
  storedDictionary(name: string): Dictionary;
}

const PREFIX_LENGTH = 8;
const NUMBER_LENGTH = 8;

/** A document that was given no id has this one, which needs no storage and survives merges. */
export const generatedId = (uuid: string, seqNo: number) =>
  uuid.slice(0, PREFIX_LENGTH) + seqNo.toString(36).padStart(NUMBER_LENGTH, '0');

/** The sequence number that an id was generated from, if it is one of this index's generated ids. */
export function seqNoOfGeneratedId(uuid: string, id: string): number | undefined {
  const isLikely = id.length === PREFIX_LENGTH + NUMBER_LENGTH && id.startsWith(uuid.slice(0, PREFIX_LENGTH));
  const seqNo = isLikely ? parseInt(id.slice(PREFIX_LENGTH), 36) : NaN;
  return seqNo >= 0 && generatedId(uuid, seqNo) === id ? seqNo : undefined;
}

function valueIn(column: Column | undefined, row: number): number | undefined {
  if (!column || startOf(column, row) === startOf(column, row + 1)) return undefined;
  return decode(column, column.codes[startOf(column, row)]);
}

function termOf(segment: StoredRows, name: string, row: number): string | undefined {
  const ordinal = valueIn(segment.stored(name), row);
  return ordinal === undefined ? undefined : textAt(segment.storedDictionary(name), ordinal);
}

/** The sequence number of each row. Valid within one `pinning`. */
export function seqNosOf(segment: StoredRows): (row: number) => number {
  const [column, { firstSeqNo }] = [segment.stored(SEQ_NO), segment.entry];
  return (row) => firstSeqNo + (valueIn(column, row) ?? row);
}

export const seqNoOf = (segment: StoredRows, row: number) => seqNosOf(segment)(row);
export const versionOf = (segment: StoredRows, row: number) => valueIn(segment.stored(VERSION), row) ?? 1;
export const routingOf = (segment: StoredRows, row: number) => termOf(segment, ROUTING, row);

export function idOf(segment: StoredRows, row: number): string {
  return termOf(segment, ID, row) ?? generatedId(segment.index.snapshot.uuid, seqNoOf(segment, row));
}
