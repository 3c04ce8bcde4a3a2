import { firstWhere, ordinalOf } from '../columns/dictionary.ts';
import { seqNoOfGeneratedId, seqNosOf } from '../segment/identity.ts';
import { ID } from '../segment/names.ts';
import type { Segment } from '../segment/segment.ts';
import { matchCodeList, matchCodes } from './column-matchers.ts';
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
  const [seqNoAt, given] = [seqNosOf(segment), segment.stored(ID)];
  const rows = seqNos.flatMap((seqNo) => {
    const row = firstWhere(0, segment.rows, (at) => seqNoAt(at) >= seqNo);
    return row < segment.rows && seqNoAt(row) === seqNo ? row : [];
  });
  const numbered = matchList({ texts: Int32Array.from(rows).sort() });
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
