/** Parents and their children, found through the ordinals of the id that they share. */

import { BLOCK, startOf } from '../columns/column.ts';
import { consecutive, Scratch } from '../columns/runs.ts';
import type { Field } from '../mapping/field.ts';
import type { Mapping } from '../mapping/mapping.ts';
import type { Segment } from '../segment/segment.ts';
import { allocate } from '../threads/budget.ts';
import { pinning } from '../threads/cache.ts';
import { checkpoint } from '../threads/cancel.ts';
import { Ordinals } from '../values/ordinals.ts';
import { fieldSource } from '../values/sources.ts';
import { matchCodes } from './column-matchers.ts';
import { valuesAmong } from './field-values.ts';
import { foldScore, type ScoreMode } from './inner-scores.ts';
import { matchBits, NONE, selectAll } from './matchers.ts';
import { perShard, type Query, type QueryContext } from './query.ts';

export const joinFieldOf = ({ fields }: Mapping) => fields.values().find(({ type }) => type === 'join');

/** The field in which a `parent` has its own id, and each of its children the same. */
export const familyField = (join: Field, parent: string) =>
  join.parts.find(({ name }) => name === `${join.name}#${parent}`)!;

export const inRelations = (join: Field, names: readonly string[]) => valuesAmong(join, names, 0);

/** Numbers the families in the segments of one shard, the same each time. Valid within one `pinning`. */
export const familyOrdinals = (family: Field, segments: readonly Segment[]) =>
  new Ordinals(
    fieldSource(() => family),
    segments,
  );

export interface Kinship {
  /** See `familyField`. */
  readonly family: Field;
  /** The relatives that count, and the documents to be matched by theirs. */
  readonly relatives: Query;
  readonly members: Query;
  /** How many relatives a member must have. */
  readonly least: number;
  readonly most: number;
  readonly mode: ScoreMode;
}

/** Calls `visit` with the family and the score of each live match in a shard. Scores are 1 unless `scored`. */
function eachRelative(
  { family, relatives }: Kinship,
  segments: readonly Segment[],
  scored: boolean,
  visit: (family: number, score: number) => void,
): void {
  const ordinals = familyOrdinals(family, segments);
  const [docScratch, scoreScratch] = [new Scratch(Int32Array), new Scratch(Float32Array)];
  function visitSegment(segment: Segment): void {
    const [column, live] = [ordinals.column(segment), segment.live()];
    const matcher = column ? relatives(segment) : NONE;
    if (!column || matcher === NONE) return;
    const matchers = live ? [matchBits(live), matcher] : [matcher];
    for (let from = 0; from < segment.rows; from += BLOCK) {
      checkpoint();
      const matches = selectAll(matchers, consecutive(from, Math.min(segment.rows, from + BLOCK)));
      const [docs, scores] = [docScratch.take(matches.length), scoreScratch.take(matches.length).fill(1)];
      docs.set(matches);
      if (scored && docs.length > 0) matcher.score(docs, scores);
      for (let at = 0; at < docs.length; at++) visit(column.codes[startOf(column, docs[at])], scores[at]);
    }
  }
  for (const segment of segments) pinning(() => visitSegment(segment));
}

/** For each family of a shard, how many relatives match, and their score together. */
function tally(kinship: Kinship, segments: readonly Segment[], scored: boolean) {
  const { size } = familyOrdinals(kinship.family, segments);
  const [counts, scores] = [allocate(Int32Array, size), allocate(Float64Array, scored ? size : 0)];
  eachRelative(kinship, segments, scored, (family, score) => {
    if (scored) scores[family] = foldScore(kinship.mode, scores[family], counts[family], score);
    counts[family]++;
  });
  return { counts, scores };
}

/** Matches documents by their parent or their children. */
export function byRelatives(kinship: Kinship, context: QueryContext): Query {
  const { family, members, least, most, mode } = kinship;
  const shardOf = perShard(context, (segments) => segments);
  const passing = perShard(context, (segments) => {
    const { counts } = tally(kinship, segments, false);
    const table = allocate(Uint8Array, counts.length);
    for (let at = 0; at < table.length; at++) table[at] = Number(counts[at] >= least && counts[at] <= most);
    return table;
  });
  const scoring = perShard(context, (segments) => tally(kinship, segments, true));
  return (segment) => {
    const own = members(segment);
    const column = own === NONE ? undefined : familyOrdinals(family, shardOf(segment)).column(segment);
    if (!column) return NONE;
    const matchers = [own, matchCodes(column, 0, Infinity, passing(segment))];
    return {
      select: (docs) => selectAll(matchers, docs),
      score(docs, out) {
        if (mode === 'none') return void out.fill(1);
        const { counts, scores } = scoring(segment);
        for (let at = 0; at < docs.length; at++) {
          const ordinal = column.codes[startOf(column, docs[at])];
          out[at] = scores[ordinal] / (mode === 'avg' ? counts[ordinal] : 1);
        }
      },
    };
  };
}
