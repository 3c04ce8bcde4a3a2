import { decode, startOf } from '../columns/column.ts';
import { textAt } from '../columns/dictionary.ts';
import { ID, ROUTING, SEQ_NO, VERSION } from './names.ts';
import type { Segment } from './segment.ts';

const PREFIX_LENGTH = 8;

/** A document that was given no id has this one, which needs no storage and survives merges. */
export const generatedId = (uuid: string, seqNo: number) => uuid.slice(0, PREFIX_LENGTH) + seqNo.toString(36);

/** The sequence number that an id was generated from, if it is one of this index's generated ids. */
export function seqNoOfGeneratedId(uuid: string, id: string): number | undefined {
  const seqNo = id.startsWith(uuid.slice(0, PREFIX_LENGTH)) ? parseInt(id.slice(PREFIX_LENGTH), 36) : NaN;
  return seqNo >= 0 && generatedId(uuid, seqNo) === id ? seqNo : undefined;
}

function codeAt(segment: Segment, name: string, row: number): number | undefined {
  const column = segment.stored(name);
  if (!column || startOf(column, row) === startOf(column, row + 1)) return undefined;
  return decode(column, column.codes[startOf(column, row)]);
}

function termOf(segment: Segment, name: string, row: number): string | undefined {
  const ordinal = codeAt(segment, name, row);
  return ordinal === undefined ? undefined : textAt(segment.storedDictionary(name), ordinal);
}

export const seqNoOf = (segment: Segment, row: number) =>
  codeAt(segment, SEQ_NO, row) ?? segment.entry.firstSeqNo + row;
export const versionOf = (segment: Segment, row: number) => codeAt(segment, VERSION, row) ?? 1;
export const routingOf = (segment: Segment, row: number) => termOf(segment, ROUTING, row);

export function idOf(segment: Segment, row: number): string {
  return termOf(segment, ID, row) ?? generatedId(segment.index.snapshot.uuid, seqNoOf(segment, row));
}
