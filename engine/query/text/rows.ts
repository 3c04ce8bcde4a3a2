import { setBit, wordsFor } from '../../columns/bitset.ts';
import { BLOCK, type Codes } from '../../columns/column.ts';
import { kernel } from '../../columns/kernel.ts';
import { consecutive } from '../../columns/runs.ts';
import type { Field } from '../../mapping/field.ts';
import { once } from '../../protocol/once.ts';
import { postingsOf, rowsByText } from '../../segment/postings/postings.ts';
import type { Segment } from '../../segment/segment.ts';
import { allocateWhilePinned } from '../../threads/cache.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { matchCodes } from '../column-matchers.ts';
import { matchBits, NONE } from '../matchers.ts';
import type { Matcher, Query } from '../query.ts';

/** When fewer than one row in this many match, marking them beats scanning the column. */
const RARE = 16;

const gatherScores = kernel(
  (
    codes: Codes,
    offsets: Int32Array | undefined,
    byText: Float32Array,
    docs: Int32Array,
    scores: Float32Array,
  ) => {
    for (let at = 0; at < docs.length; at++)
      scores[at] = byText[codes[offsets ? offsets[docs[at]] : docs[at]]];
  },
);

const greatest = kernel((scores: Float32Array) => {
  let best = 0;
  for (let at = 0; at < scores.length; at++) if (scores[at] > best) best = scores[at];
  return best;
});

function selectTexts(matcher: Matcher, textCount: number): Int32Array {
  const texts = allocateWhilePinned(Int32Array, textCount);
  let count = 0;
  for (let from = 0; from < textCount; from += BLOCK) {
    checkpoint();
    const selected = matcher.select(consecutive(from, Math.min(textCount, from + BLOCK)));
    texts.set(selected, count);
    count += selected.length;
  }
  return texts.subarray(0, count);
}

function scoreTexts(matcher: Matcher, texts: Int32Array, textCount: number): Float32Array {
  const [byText, scores] = [
    allocateWhilePinned(Float32Array, textCount),
    new Float32Array(Math.min(BLOCK, texts.length)),
  ];
  for (let from = 0; from < texts.length; from += BLOCK) {
    const batch = texts.subarray(from, from + BLOCK);
    matcher.score(batch, scores.subarray(0, batch.length));
    for (let at = 0; at < batch.length; at++) byText[batch[at]] = scores[at];
  }
  return byText;
}

function matchHolders(segment: Segment, field: Field, rowStarts: Int32Array, texts: Int32Array): Matcher {
  const column = segment.stored(field.column)!;
  const matches = texts.reduce((sum, text) => sum + rowStarts[text + 1] - rowStarts[text], 0);
  if (matches * RARE < column.rows) {
    const [rows, bits] = [
      rowsByText(segment, field, rowStarts),
      allocateWhilePinned(Int32Array, wordsFor(column.rows)),
    ];
    for (const text of texts)
      for (let at = rowStarts[text]; at < rowStarts[text + 1]; at++) setBit(bits, rows[at]);
    return matchBits(bits);
  }
  const table = allocateWhilePinned(Uint8Array, rowStarts.length);
  for (const text of texts) table[text] = 1;
  return matchCodes(column, texts[0], texts[texts.length - 1], table);
}

/** Turns a query among a field's texts (see `Postings`) into one among rows. */
export function overRows(field: Field, query: Query): Query {
  if (field.family !== 'text') return query;
  return (segment) => {
    const matcher = query(segment);
    const rowStarts = matcher === NONE ? undefined : postingsOf(segment, field)?.rowStarts;
    if (!rowStarts) return matcher;
    const texts = selectTexts(matcher, rowStarts.length - 1);
    if (texts.length === 0) return NONE;
    let holders: Matcher | undefined;
    const { codes, offsets } = segment.stored(field.column)!;
    const scoresByText = once(() => scoreTexts(matcher, texts, rowStarts.length - 1));
    return {
      best: once(() => greatest(scoresByText())),
      select: (docs) => (holders ??= matchHolders(segment, field, rowStarts, texts)).select(docs),
      score: (docs, scores) => gatherScores(codes, offsets, scoresByText(), docs, scores),
    };
  };
}
