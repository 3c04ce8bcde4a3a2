import { ordinalOf } from '../columns/dictionary.ts';
import { seqNoOfGeneratedId } from '../segment/identity.ts';
import { ID, SEQ_NO } from '../segment/names.ts';
import type { Segment } from '../segment/segment.ts';
import { matchCodeList, matchCodes, matchNumberList } from './column-matchers.ts';
import { matchAny, matchCounted, matchEvery, NONE, nothing } from './matchers.ts';
import type { Matcher, Query, QueryContext } from './query.ts';
import { matchList } from './text/lists.ts';

function matchGiven(segment: Segment, ids: readonly Uint8Array[]): Matcher {
  const column = segment.stored(ID);
  if (!column) return NONE;
  const dictionary = segment.storedDictionary(ID);
  return matchCodeList(
    column,
    ids.map((id) => ordinalOf(dictionary, id)).filter((ordinal) => ordinal >= 0),
  );
}

function matchGenerated(segment: Segment, seqNos: readonly number[]): Matcher {
  if (seqNos.length === 0) return NONE;
  const [column, given] = [segment.stored(SEQ_NO), segment.stored(ID)];
  const rows = seqNos
    .map((seqNo) => seqNo - segment.entry.firstSeqNo)
    .filter((row) => row >= 0 && row < segment.rows);
  const numbered = column
    ? matchNumberList(
        column,
        seqNos.map((seqNo) => [seqNo, 0]),
      )
    : matchList({ texts: Int32Array.from(rows).sort() });
  if (!given) return numbered;
  const unnamed = matchCounted([matchCodes(given, 0, Infinity)], 0, 0);
  return matchEvery([numbered, unnamed]);
}

/** Matches documents by their ids, without ever spelling out those that were generated. */
export function withIds(ids: readonly string[], { index, nestedPath }: QueryContext): Query {
  if (nestedPath !== '') return nothing;
  const given = ids.map((id) => Buffer.from(id));
  const seqNos = [...new Set(ids)].flatMap((id) => seqNoOfGeneratedId(index.snapshot.uuid, id) ?? []);
  return (segment) => matchAny([matchGiven(segment, given), matchGenerated(segment, seqNos)]);
}
