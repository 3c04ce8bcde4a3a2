import { z } from 'zod';
import { Best } from '../../columns/best.ts';
import { BLOCK } from '../../columns/column.ts';
import { at, badRequest } from '../../protocol/errors.ts';
import { getOwn, type JsonObject } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { byName, integer, isScalar, jsonObject } from '../../protocol/options.ts';
import { eachMatch } from '../../query/scanning.ts';
import { checkpoint } from '../../threads/cancel.ts';
import type { Batch } from '../../values/batch.ts';
import { TupleKeys } from '../../values/tuples.ts';
import { Buckets } from '../framework/buckets.ts';
import { defineAggregation, type AggregationContext, type Periods } from '../framework/kind.ts';
import { openSource, sourceOption, type Source } from './composite/sources.ts';
import { roundingOf } from './date-histogram.ts';
import { isCostly } from './terms/winners.ts';

/** Those with a single bucket, so that there is one list to page through. */
const PARENTS = ['filter', 'nested', 'reverse_nested', 'random_sampler'];

/** Up to this many pages' worth of combinations, counting them all is quicker than hashing those of one page. */
const FEW_PAGES = 16;
const ALWAYS_FEW = 4096;

function checkParents({ parent }: AggregationContext): void {
  if (parent && !PARENTS.includes(parent.node.type))
    throw badRequest(`cannot stand under a [${parent.node.type}]; only under [${PARENTS.join(', ')}]`);
  if (parent) checkParents(parent);
}

/** Makes `keys` skip what it can of the earlier pages, and returns the exact test of a key. */
function startAfter(
  after: JsonObject,
  sources: ReadonlyMap<string, Source>,
  keys: TupleKeys,
): (key: number) => boolean {
  const names = [...sources.keys()];
  if (Object.keys(after).length !== names.length || names.some((name) => !Object.hasOwn(after, name)))
    throw badRequest(`must have a value for each source and no other: [${names.join(', ')}]`);
  const comparisons = [...sources].map(([name, source]) => {
    const value = getOwn(after, name);
    if (value !== null && !isScalar(value)) throw badRequest(`[${name}] must be a single value or null`);
    return source.against(value);
  });
  // Once a source lacks the value, the next one that it has starts the page, whatever the later sources say.
  const ranks = comparisons.slice(0, keys.digits).map((compare) => -compare(0));
  const lacking = ranks.findIndex((rank) => !Number.isInteger(rank));
  keys.bound(
    'low',
    ranks.map((rank, place) => (lacking >= 0 && place > lacking ? 0 : Math.ceil(rank))),
  );
  return (key) => keys.value(key).reduce((order, own, place) => order || comparisons[place](own), 0) > 0;
}

/**
 * A key that the page is unlikely to run past, from the last rows of the index. In a file in ascending order,
 * each row would otherwise enter a descending page, only to be pushed out by the next.
 */
function guessEnd(
  keys: TupleKeys,
  size: number,
  isAfter: (key: number) => boolean,
  { segments, query }: AggregationContext,
): number | undefined {
  const found = new Set<number>();
  const gather = (batch: Batch) => {
    for (const key of keys.read(batch)?.codes ?? []) if (!found.has(key) && isAfter(key)) found.add(key);
  };
  function* backwards(rows: number) {
    for (let block = Math.ceil(rows / BLOCK) - 1; block >= 0 && found.size < size; block--) {
      checkpoint();
      yield block * BLOCK;
    }
  }
  for (const segment of segments.toReversed()) {
    if (found.size < size) eachMatch([segment], [query], gather, { starts: backwards(segment.rows) });
  }
  return [...found].sort((a, b) => keys.compare(a, b)).at(size - 1);
}

/** Set where exactly one source cuts time. `partsOf` gives a bucket's key in each source. */
function periodsOf(
  sources: readonly Source[],
  partsOf: (bucket: number) => number[],
  { node }: AggregationContext,
): Periods | undefined {
  const [timed, other] = sources.filter(({ dates }) => dates);
  if (!timed?.dates || other) return undefined;
  const rounding = roundingOf(timed.dates);
  return {
    node,
    interval: timed.dates,
    lengthOf(bucket) {
      const start = timed.keys.value(partsOf(bucket)[sources.indexOf(timed)]);
      return typeof start === 'number' ? rounding.next(start) - start : NaN;
    },
  };
}

export const composite = defineAggregation({
  summary: 'Every combination of some sources’ values, in order, a page at a time.',
  role: 'bucket',
  shape: 'composite-buckets',
  example: {
    sources: [{ service: { terms: { field: 'service' } } }, { status: { terms: { field: 'status' } } }],
    size: 20,
  },
  options: () =>
    z.strictObject({
      sources: z
        .array(
          byName(sourceOption()).refine(
            (named) => Object.keys(named).length === 1,
            'must hold exactly one named source',
          ),
        )
        .min(1, 'at least one source is required')
        .refine(
          (list) => new Set(list.flatMap(Object.keys)).size === list.length,
          'two sources have the same name',
        )
        .describe('The parts of the key, each under its name.'),
      size: integer(1).default(10).describe('How many buckets a page has.'),
      after: jsonObject().nullish().describe('The `after_key` of the page before.'),
    }),
  collector({ sources: given, size, after }, context) {
    const { node, pass } = context;
    checkParents(context);
    checkLimit('buckets', size);
    const sources = new Map(
      given
        .flatMap(Object.entries)
        .map(([name, options], place) => [
          name,
          at([...node.path, 'sources', place, name], () => openSource(options, context)),
        ]),
    );
    const keys = new TupleKeys([...sources.values()].map((source) => source.keys));
    const isAfter = after ? at([...node.path, 'after'], () => startAfter(after, sources, keys)) : () => true;

    // Costly children wait for a second pass, which knows where the page ends.
    const end = pass.recall(node) as number[] | undefined;
    const waits = !end && keys.digits > 0 && node.children.some(isCostly);
    if (end?.length) keys.bound('high', end);
    const isFew = keys.width <= Math.max(ALWAYS_FEW, FEW_PAGES * size);
    const [{ keys: leading }] = sources.values();
    const isScripted = sources.values().some((source) => source.keys.width === Infinity);
    const guesses = leading.descending && !(end || isFew || isScripted || context.parent);
    const guess = guesses ? guessEnd(keys, size, isAfter, context) : undefined;
    if (guess !== undefined) keys.bound('high', keys.value(guess));
    const hashed = { width: Infinity, numbering: () => keys.numbering(), adopt: keys.adopt.bind(keys) };
    const periods = periodsOf([...sources.values()], (bucket) => keys.value(layout.keyOf(bucket)), context);
    const buckets: Buckets = new Buckets(
      { ...context, periods },
      isFew ? keys : hashed,
      waits ? [] : node.children,
    );
    const { layout } = buckets;

    // As the digits of one number, keys ascend in the sources' order.
    const compare = (a: number, b: number) => (keys.width < Infinity ? a - b : keys.compare(a, b));
    // The page so far. Whatever comes after its last key can never be shown, and is not collected.
    const page = new Best<number>(size, compare);
    let offered = 0;
    function fillPage(): void {
      for (; offered < layout.size; offered++) {
        const key = layout.keyOf(offered);
        const mayEnter =
          buckets.counts[offered] > 0 && (page.last === undefined || compare(key, page.last) < 0);
        if (mayEnter && isAfter(key)) page.offer(key);
      }
    }
    const write = (key: number): JsonObject => {
      const parts = keys.value(key);
      return Object.fromEntries(
        [...sources].map(([name, source], place) => [name, source.show(parts[place])]),
      );
    };

    return buckets.collector({
      collect(batch) {
        buckets.collect(keys.read(batch));
        if (isFew || offered === layout.size) return;
        fillPage();
        if (page.last !== undefined && !end?.length) keys.bound('high', keys.value(page.last));
      },
      result(owner) {
        fillPage();
        const shown = page.sorted().filter((key) => buckets.counts[buckets.find(owner, key)] > 0);
        // An alias's filter or `min_score` can leave a page short of a guess, which must then be dropped.
        if (waits || (guess !== undefined && page.last === undefined))
          pass.revisit(node, page.last === undefined ? [] : keys.value(page.last));
        pass.countBuckets(shown.length);
        return {
          body: { after_key: shown.length > 0 ? write(shown.at(-1)!) : undefined },
          buckets: shown.map((key) => buckets.show(buckets.find(owner, key), { key: write(key) })),
        };
      },
    });
  },
});
