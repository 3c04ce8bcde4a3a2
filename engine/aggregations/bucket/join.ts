import { z } from 'zod';
import { groupPositions } from '../../columns/grouping.ts';
import { PairTable } from '../../columns/pair-table.ts';
import { Scratch } from '../../columns/runs.ts';
import { parentOf, relationsOf } from '../../mapping/types/join.ts';
import { familyField, familyOrdinals, inRelations, joinFieldOf } from '../../query/families.ts';
import type { Query } from '../../query/query.ts';
import { eachMatch } from '../../query/scanning.ts';
import type { Segment } from '../../segment/segment.ts';
import { whilePinned } from '../../threads/cache.ts';
import type { Batch } from '../../values/batch.ts';
import { EntryReader, type Entries } from '../../values/entries.ts';
import type { Ordinals } from '../../values/ordinals.ts';
import { defineAggregation, type AggregationContext, type Collector } from '../framework/kind.ts';
import { lateBucket } from '../framework/replay.ts';
import { Shards } from '../framework/shards.ts';
import { matching } from './filter.ts';

type Side = 'parent' | 'child';

/** One shard's families, and which owners each was met under. */
class Families {
  /** Pairs of a family and an owner. */
  readonly met = new PairTable();
  readonly collect: (batch: Batch) => void;
  /** Visits the relatives of what was collected, once for each owner. */
  readonly relatives: (visit: (batch: Batch) => void) => void;

  /** Undefined where the index has no such child relation. */
  static of(segments: readonly Segment[], child: string, wanted: Side): Families | undefined {
    const join = joinFieldOf(segments[0].index.mapping);
    const parent = join && parentOf(relationsOf(join), child);
    if (!join || parent === undefined) return undefined;
    const [from, to] = (wanted === 'child' ? [parent, child] : [child, parent]).map((name) =>
      inRelations(join, [name]),
    );
    return new Families(segments, familyOrdinals(familyField(join, parent), segments), from, to);
  }

  constructor(segments: readonly Segment[], ordinals: Ordinals, from: Query, to: Query) {
    const [select, reader] = [matching(from), new EntryReader()];
    const columnOf = whilePinned((segment: Segment) => ordinals.column(segment));
    const read = (batch: Batch | undefined) => {
      const column = batch && columnOf(batch.segment);
      return column && reader.read(batch, column);
    };
    this.collect = (batch) => {
      const entries = read(select(batch));
      if (!entries) return;
      const { codes, positions, owners } = entries;
      for (let at = 0; at < positions.length; at++) this.met.intern(codes[positions[at]], owners[at]);
    };
    this.relatives = (visit) => {
      const spread = this.#spreader(ordinals.size);
      eachMatch(segments, [to], (batch) => {
        const entries = read(batch);
        const owned = entries && spread(entries);
        if (owned) visit(owned);
      });
    };
  }

  /** Repeats each document for each owner of its family. */
  #spreader(families: number): (entries: Entries) => Batch | undefined {
    const { firsts, seconds, size } = this.met;
    const { starts, items } = groupPositions(firsts.subarray(0, size), families);
    const scratches = [new Scratch(Int32Array), new Scratch(Int32Array)];
    return ({ segment, docs: given, codes, positions }) => {
      let count = 0;
      for (const position of positions) count += starts[codes[position] + 1] - starts[codes[position]];
      const [docs, owners] = scratches.map((scratch) => scratch.take(count));
      for (let at = 0, next = 0; at < given.length; at++) {
        const family = codes[positions[at]];
        for (let item = starts[family]; item < starts[family + 1]; item++) {
          docs[next] = given[at];
          owners[next++] = seconds[items[item]];
        }
      }
      return count > 0 ? { segment, docs, owners, uniform: false } : undefined;
    };
  }
}

type JoinState = readonly (readonly [families: Int32Array, owners: Int32Array] | undefined)[];

function relativesCollector(child: string, wanted: Side, context: AggregationContext): Collector {
  const shards = new Shards(context.segments);
  const all = shards.list.map((segments) =>
    context.nestedPath === '' ? Families.of(segments, child, wanted) : undefined,
  );
  const ones = new Scratch(Float32Array);
  // Relatives need not match the query, so it has no score for them.
  const unscored: AggregationContext = {
    ...context,
    scores: ({ docs }) => ones.take(docs.length).fill(1),
    scoresEvenly: () => true,
    documentScores: undefined,
  };
  return lateBucket<JoinState>(unscored, {
    collect: (batch) => all[shards.of(batch.segment)]?.collect(batch),
    state: () => all.map((own) => own && [own.met.firsts.subarray(0, own.met.size), own.met.seconds]),
    merge(state, owners) {
      for (const [shard, [families, theirs] = [[], []]] of state.entries()) {
        for (let at = 0; at < families.length; at++) all[shard]!.met.intern(families[at], owners[theirs[at]]);
      }
    },
    choose(visit) {
      for (const families of all) if (families?.met.size) families.relatives(visit);
    },
  });
}

const options = () =>
  z.strictObject({ type: z.string().describe('The children’s relation in the join field.') });

export const children = defineAggregation({
  summary: 'One bucket of the children of each parent document.',
  role: 'bucket',
  shape: 'single-bucket',
  costly: true,
  example: { type: 'answer' },
  options,
  collector: ({ type }, context) => relativesCollector(type, 'child', context),
});

export const parent = defineAggregation({
  summary: 'One bucket of the parents of some child documents.',
  role: 'bucket',
  shape: 'single-bucket',
  costly: true,
  example: { type: 'answer' },
  options,
  collector: ({ type }, context) => relativesCollector(type, 'parent', context),
});
