import { z } from 'zod';
import { at, badRequest } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { integer, number, type Scalar } from '../../protocol/options.ts';
import { everything } from '../../query/matchers.ts';
import { queryOption } from '../../query/query.ts';
import { allocate } from '../../threads/budget.ts';
import { advance } from '../../threads/cancel.ts';
import { keyTable, type Keys } from '../../values/keys.ts';
import {
  advanced,
  ANY_VALUES,
  fieldOption,
  openValues,
  timeZoneOption,
  valueOptions,
} from '../../values/open.ts';
import type { Term } from '../../values/values.ts';
import { Buckets, type BucketsState } from '../framework/buckets.ts';
import { defineAggregation, type AggregationContext, type Collector } from '../framework/kind.ts';
import { Baskets, type BasketsState } from './item-sets/baskets.ts';
import { closedSets, type ItemSet, type Wanted } from './item-sets/closed-sets.ts';
import { matching } from './filter.ts';
import { termFilter, termFilterOptions, type KeyTest } from './terms/term-filter.ts';
import { termShower } from './terms/term-keys.ts';
import { hint } from './terms/top-terms.ts';

interface Part {
  readonly name: string;
  readonly keys: Keys<Term>;
  readonly accepts: KeyTest | undefined;
  readonly show: (term: Term) => Scalar;
}

/** For each part, the keys that are frequent under some owner. No other can be in a frequent set. */
type Memo = readonly ReadonlySet<number>[];

const options = () =>
  z.strictObject({
    fields: z
      .array(
        valueOptions().extend({ field: fieldOption(), time_zone: timeZoneOption(), ...termFilterOptions() }),
      )
      .min(1, 'at least one field is required')
      .describe('The fields whose values are the items.'),
    minimum_set_size: integer(1).default(1).describe('The fewest items in a set.'),
    minimum_support: number(z.number().positive().max(1))
      .default(0.1)
      .describe('The least share of documents that have a set.'),
    size: integer(1).default(10).describe('How many sets to show.'),
    filter: queryOption()
      .optional()
      .meta({
        description: 'Looks only at these documents, while support is still a share of all.',
        'x-holds': 'query',
        ...advanced,
      }),
    execution_hint: hint(z.enum(['map', 'global_ordinals'])),
  });

/** The best sets of one owner's baskets, whose items are `key * parts + part`. */
function bestSets(baskets: readonly ItemSet[], parts: readonly Part[], wanted: Wanted): ItemSet[] {
  const [partOf, keyOf] = [
    (item: number) => item % parts.length,
    (item: number) => Math.floor(item / parts.length),
  ];
  const counts = new Map<number, number>();
  for (const { items, count } of baskets) {
    advance(items.length);
    for (const item of items) counts.set(item, (counts.get(item) ?? 0) + count);
  }
  const frequent = [...counts.keys()]
    .filter(
      (item) =>
        counts.get(item)! >= wanted.leastCount && parts[partOf(item)].accepts?.(keyOf(item)) !== false,
    )
    .sort((a, b) => {
      advance();
      return (
        counts.get(b)! - counts.get(a)! ||
        partOf(a) - partOf(b) ||
        parts[partOf(a)].keys.compare(keyOf(a), keyOf(b))
      );
    });
  const ranks = new Map(frequent.map((item, rank) => [item, rank]));
  const ranked = baskets.map(({ items, count }) => {
    advance(items.length);
    return { count, items: items.filter((item) => ranks.has(item)).map((item) => ranks.get(item)!) };
  });
  return closedSets(ranked, wanted).map(({ items, count }) => ({
    count,
    items: items.map((rank) => frequent[rank]),
  }));
}

function writeSet({ items }: ItemSet, parts: readonly Part[]): JsonObject {
  const shown = items.map((item) => {
    const { name, keys, show } = parts[item % parts.length];
    return { name, value: show(keys.value(Math.floor(item / parts.length))) };
  });
  return Object.fromEntries(
    [...Map.groupBy(shown, ({ name }) => name)].map(([name, own]) => [name, own.map(({ value }) => value)]),
  );
}

/** A first pass counts single items, so that the second can leave the rare ones out of its baskets. */
function itemSetsCollector(
  given: z.output<ReturnType<typeof options>>,
  context: AggregationContext,
): Collector<[BucketsState[], BasketsState]> {
  const { node, pass } = context;
  if (node.children.some(({ kind }) => !kind.role.endsWith('pipeline')))
    throw badRequest('cannot hold aggregations, since its sets overlap');
  const parts = given.fields.map((own, place) =>
    at([...node.path, 'fields', place], (): Part => {
      const values = openValues(own, context, ANY_VALUES);
      const keys = values.keys();
      return {
        name: own.field,
        keys,
        accepts: termFilter(own, values, keys, context),
        show: termShower(values, own),
      };
    }),
  );
  const select = matching(given.filter ? context.compile(given.filter, ['filter']) : everything);
  const memo = pass.recall(node) as Memo | undefined;
  const tableOf = ({ width }: Keys<Term>, kept: ReadonlySet<number>) => {
    const table = allocate(Int32Array, width).fill(-1);
    for (const key of kept) table[key] = key;
    return keyTable(table);
  };
  const baskets = new Baskets(
    parts.map(({ keys }, place) => ({
      keys,
      table: memo && Number.isFinite(keys.width) ? tableOf(keys, memo[place]) : undefined,
    })),
  );
  const totals = new Buckets(context, { width: 1 }, []);
  const singles = parts.map(({ keys }) => new Buckets(context, keys, []));
  const tallies = [totals, ...singles];
  const frequent = parts.map((_, place) => new Set(memo?.[place]));

  return {
    grow: (owners) => tallies.forEach((tally) => tally.grow(owners)),
    collect(batch) {
      totals.collectKey(batch, 0);
      const selected = select(batch);
      if (!selected) return;
      for (const [place, { keys }] of parts.entries())
        if (Number.isFinite(keys.width)) singles[place].collect(keys.read(selected));
      if (memo) baskets.collect(selected);
    },
    state: () => [tallies.map((tally) => tally.state()), baskets.state()],
    merge([states, theirs], owners) {
      for (const [place, tally] of tallies.entries()) tally.merge(states[place], owners);
      baskets.merge(theirs, owners);
    },
    result(owner) {
      const total = totals.counts[owner];
      const leastCount = Math.max(1, Math.ceil(total * given.minimum_support));
      for (const [place, { counts, layout }] of singles.entries()) {
        for (const bucket of layout.bucketsOf(owner))
          if (counts[bucket] >= leastCount) frequent[place].add(layout.keyOf(bucket));
      }
      // A parent that takes two passes itself may show other owners in the second.
      if (frequent.some(({ size }, place) => size !== memo?.[place].size)) pass.revisit(node, frequent);
      const sets = bestSets(baskets.of(owner), parts, {
        size: given.size,
        leastCount,
        leastItems: given.minimum_set_size,
      });
      pass.countBuckets(sets.length);
      const show = (set: ItemSet) => ({
        key: writeSet(set, parts),
        doc_count: set.count,
        support: set.count / total,
      });
      return { body: {}, buckets: sets.map((set) => ({ body: show(set), answers: new Map() })) };
    },
  };
}

export const frequentItemSets = defineAggregation({
  summary: 'A bucket for each set of values that often occur together.',
  role: 'bucket',
  shape: 'term-buckets',
  fields: ANY_VALUES,
  example: { fields: [{ field: 'service' }, { field: 'method' }, { field: 'status' }], minimum_set_size: 2 },
  options,
  collector: itemSetsCollector,
});
