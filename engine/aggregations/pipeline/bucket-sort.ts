import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { isJsonObject, type Json } from '../../protocol/json.ts';
import { byName, integer, oneOrMany } from '../../protocol/options.ts';
import { compareValues } from '../../values/interned.ts';
import type { Term } from '../../values/values.ts';
import type { Bucket } from '../framework/answer.ts';
import { defineAggregation } from '../framework/kind.ts';
import { directionOption } from '../framework/order.ts';
import { gapPolicyOption, pathReader } from './inputs/buckets-path.ts';

/** A key of several parts compares part by part. */
function compareKeys(a: Json | undefined, b: Json | undefined): number {
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  if (!isJsonObject(a) && !Array.isArray(a)) return compareValues(a as Term, b as Term);
  const others = Object.values(b as object) as Json[];
  return Object.values(a).reduce<number>((order, part, at) => order || compareKeys(part, others[at]), 0);
}

export const bucketSort = defineAggregation({
  summary: 'Sorts the buckets that hold it, and keeps a page of them.',
  role: 'parent-pipeline',
  shape: 'none',
  example: { sort: [{ bytes: 'desc' }], size: 3 },
  options() {
    const direction = directionOption();
    const order = z.union([
      direction,
      z.strictObject({ order: direction.default('asc') }).transform((own) => own.order),
    ]);
    const criterion = z.union([byName(order), z.string().transform((path) => ({ [path]: 'asc' as const }))]);
    return z.strictObject({
      sort: oneOrMany(criterion)
        .default([])
        .meta({ description: 'By `_key`, `_count` or any number.', 'x-holds': 'order' }),
      from: integer().default(0).describe('How many buckets to skip.'),
      size: integer(1).optional().describe('How many buckets to keep.'),
      gap_policy: gapPolicyOption(),
    });
  },
  pipeline({ sort, from, size = Infinity, gap_policy: policy }, context) {
    if (sort.length === 0 && from === 0 && size === Infinity)
      throw badRequest('needs one of [sort], [from] and [size]');
    const criteria = sort.flatMap(Object.entries).map(([path, direction]) => {
      const read =
        path === '_key' ? ({ body, label }: Bucket) => body.key ?? label : pathReader(path, policy, context);
      return { read, sign: direction === 'asc' ? 1 : -1 };
    });
    const isGap = (value: unknown) => value === undefined || Number.isNaN(value);
    const compare = (a: (Json | undefined)[], b: (Json | undefined)[]) =>
      criteria.reduce((order, { sign }, at) => {
        if (order !== 0) return order;
        return isGap(a[at]) || isGap(b[at])
          ? Number(isGap(a[at])) - Number(isGap(b[at]))
          : sign * compareKeys(a[at], b[at]);
      }, 0);
    return {
      onBuckets: (buckets) =>
        buckets
          .map((bucket) => ({ bucket, values: criteria.map(({ read }) => read(bucket)) }))
          .filter(({ values }) => values.length === 0 || !values.every(isGap))
          .sort((a, b) => compare(a.values, b.values))
          .slice(from, from + size)
          .map(({ bucket }) => bucket),
    };
  },
});
