import { z } from 'zod';
import { kernel } from '../../columns/kernel.ts';
import { consecutive, isConsecutive, Scratch } from '../../columns/runs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { descendantOffsets } from '../../query/kinds/nested.ts';
import type { Segment } from '../../segment/segment.ts';
import { allocate, grown } from '../../threads/budget.ts';
import { whilePinned } from '../../threads/cache.ts';
import type { Batch } from '../../values/batch.ts';
import { countValues } from '../../values/entries.ts';
import { singleBucket } from '../framework/buckets.ts';
import { defineAggregation, type AggregationContext } from '../framework/kind.ts';

const isBelow = (path: string, outer: string) => outer === '' || path.startsWith(`${outer}.`);

/** A path that is not mapped at all has no rows, and is no fault. */
const isOtherField = (path: string, { indices }: AggregationContext) =>
  indices.some(
    ({ mapping }) => !mapping.isNested(path) && (mapping.containers.has(path) || mapping.fields.has(path)),
  );

/** Turns a batch's rows of `path` into their ancestors among the rows of `outer`. */
function ancestorReader(outer: string, path: string): (batch: Batch) => Int32Array {
  const ancestorsIn = whilePinned(
    (segment: Segment) =>
      segment.derived(`ancestors/${JSON.stringify([outer, path])}`, () => {
        const offsets = descendantOffsets(segment, outer, path);
        const rows = allocate(Int32Array, segment.rowsOf(path));
        for (let row = 0; row + 1 < offsets.length; row++) {
          for (let child = offsets[row]; child < offsets[row + 1]; child++) rows[child] = row;
        }
        return { rows };
      }).rows,
  );
  const scratch = new Scratch(Int32Array);
  return ({ segment, docs }) => {
    const [all, rows] = [ancestorsIn(segment), scratch.take(docs.length)];
    for (let at = 0; at < rows.length; at++) rows[at] = all[docs[at]];
    return rows;
  };
}

/** The context among the rows of another path, each of which has its document's score. */
function movedTo(nestedPath: string, context: AggregationContext): AggregationContext {
  const { documentScores = context.scores } = context;
  const documentsOf = nestedPath === '' ? ({ docs }: Batch) => docs : ancestorReader('', nestedPath);
  return {
    ...context,
    nestedPath,
    documentScores,
    scores: (batch) => documentScores({ ...batch, docs: documentsOf(batch) }),
  };
}

/** A row with several owners gives each child to all of them in turn, which keeps the children ascending. */
const listChildren = kernel(
  (
    docs: Int32Array,
    owners: Int32Array,
    offsets: Int32Array,
    children: Int32Array,
    childOwners: Int32Array,
  ) => {
    for (let from = 0, to = 1, count = 0; from < docs.length; from = to++) {
      const doc = docs[from];
      while (to < docs.length && docs[to] === doc) to++;
      for (let child = offsets[doc]; child < offsets[doc + 1]; child++) {
        for (let at = from; at < to; at++, count++) {
          children[count] = child;
          childOwners[count] = owners[at];
        }
      }
    }
  },
);

export const nested = defineAggregation({
  summary: 'One bucket of the nested objects of each document.',
  role: 'bucket',
  shape: 'single-bucket',
  example: { path: 'lines' },
  options: () =>
    z.strictObject({ path: z.string().meta({ description: 'The nested field.', 'x-holds': 'nested-path' }) }),
  collector({ path }, context) {
    const outer = context.nestedPath;
    if (isOtherField(path, context)) {
      throw badRequest(`[${path}] is not a nested field`);
    }
    const offsetsIn = whilePinned((segment: Segment) =>
      isBelow(path, outer) && segment.rowsOf(path) > 0 ? descendantOffsets(segment, outer, path) : undefined,
    );
    const [rowScratch, ownerScratch] = [new Scratch(Int32Array), new Scratch(Int32Array)];
    return singleBucket(movedTo(path, context), ({ segment, docs, owners, uniform }) => {
      const offsets = offsetsIn(segment);
      if (!offsets) return undefined;
      const [first, end] = [offsets[docs[0]], offsets[docs[docs.length - 1] + 1]];
      const count = isConsecutive(docs) ? end - first : countValues(docs, offsets);
      if (count === 0) return undefined;
      const [children, childOwners] = [rowScratch.take(count), ownerScratch.take(count)];
      if (uniform && isConsecutive(docs)) childOwners.fill(owners[0]);
      else listChildren(docs, owners, offsets, children, childOwners);
      return {
        segment,
        docs: isConsecutive(docs) ? consecutive(first, end) : children,
        owners: childOwners,
        uniform,
      };
    });
  },
});

export const reverseNested = defineAggregation({
  summary: 'One bucket of the documents that the nested objects belong to.',
  role: 'bucket',
  shape: 'single-bucket',
  example: {},
  options: () =>
    z.strictObject({
      path: z
        .string()
        .default('')
        .meta({ description: 'A nested field to go back to instead.', 'x-holds': 'nested-path' }),
    }),
  collector({ path }, context) {
    if (context.nestedPath === '') throw badRequest('must stand inside a [nested] aggregation');
    if (path === context.nestedPath) return singleBucket(context, (batch) => batch);
    if (!isBelow(context.nestedPath, path) || isOtherField(path, context)) {
      throw badRequest(`[${path}] is not a nested field above [${context.nestedPath}]`);
    }
    const ancestorsOf = ancestorReader(path, context.nestedPath);
    const ownerScratch = new Scratch(Int32Array);
    // An owner gets each ancestor once: `lastMet` holds, for each owner, the number of the last that it got.
    let lastMet = new Float64Array(0);
    let met = 0;
    const collector = singleBucket(movedTo(path, context), (batch) => {
      const [docs, owners] = [ancestorsOf(batch), ownerScratch.take(batch.docs.length)];
      let count = 0;
      for (let at = 0, last = -1; at < docs.length; at++) {
        const owner = batch.owners[at];
        met += Number(docs[at] !== last);
        docs[count] = last = docs[at];
        owners[count] = owner;
        count += Number(lastMet[owner] !== met);
        lastMet[owner] = met;
      }
      return { ...batch, docs: docs.subarray(0, count), owners: owners.subarray(0, count) };
    });
    return {
      ...collector,
      grow(owners) {
        lastMet = grown(lastMet, owners);
        collector.grow(owners);
      },
    };
  },
});
