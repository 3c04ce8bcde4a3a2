import type { Query } from '../../../query/query.ts';
import { eachMatch } from '../../../query/scanning.ts';
import { keyOf } from '../../../query/text/term-sets.ts';
import type { Segment } from '../../../segment/segment.ts';
import { allocate, grown } from '../../../threads/budget.ts';
import { cached } from '../../../threads/cache.ts';
import type { Batch } from '../../../values/batch.ts';
import { FieldValues } from '../../../values/field-values.ts';
import { KeyResolver, type Keys } from '../../../values/keys.ts';
import type { Values } from '../../../values/values.ts';
import { countCells } from '../../framework/counting.ts';
import type { AggregationContext } from '../../framework/kind.ts';

/** The documents that a foreground is compared with. */
export interface Background {
  readonly size: number;
  /** How many of them have a key. */
  count(key: number): number;
}

/**
 * Counts the keys of all the documents in some of the search's segments, or of those that match `filter`.
 * Without a filter the counts are cached until the segments change.
 */
export function backgroundOf(
  values: Values,
  keys: Keys<unknown>,
  segments: readonly Segment[],
  filter: Query | undefined,
  context: AggregationContext,
): Background {
  const { nestedPath } = context;
  function tally() {
    const resolver = new KeyResolver();
    const found = { size: 0, counts: allocate(Int32Array, Number.isFinite(keys.width) ? keys.width : 0) };
    const visit = (batch: Batch) => {
      const keyed = keys.read(batch);
      const resolved = keyed && resolver.resolve(keyed);
      found.size += batch.docs.length;
      found.counts = grown(found.counts, keys.numbering?.().length ?? 0);
      if (resolved) countCells(resolved.codes, found.counts);
    };
    eachMatch(segments, filter ? [filter] : [], visit, { nestedPath });
    return found;
  }
  // The keys are numbered over all the search's segments, so those are part of the name.
  const name = ({ source }: FieldValues) =>
    keyOf(
      nestedPath,
      context.segments.map((segment) => [segment.key, source.name(segment)]),
      segments.map(({ key, entry }) => [key, entry.deleted]),
    );
  const { size, counts } =
    !filter && values instanceof FieldValues ? cached(`background/${name(values)}`, tally) : tally();
  return { size, count: (key) => counts[key] ?? 0 };
}
