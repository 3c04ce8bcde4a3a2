import { z } from 'zod';
import { Scratch } from '../../columns/runs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { ancestorReader, childReader, isBelow } from '../../query/nesting.ts';
import { grown } from '../../threads/budget.ts';
import type { Batch } from '../../values/batch.ts';
import { singleBucket } from '../framework/buckets.ts';
import { defineAggregation, type AggregationContext } from '../framework/kind.ts';

/** No segment has this many. */
const MOST_ROWS = 2 ** 31;

/** A path that is not mapped at all has no rows, and is no fault. */
const isOtherField = (path: string, { indices }: AggregationContext) =>
  indices.some(
    ({ mapping }) => !mapping.isNested(path) && (mapping.containers.has(path) || mapping.fields.has(path)),
  );

/** The context among the rows of another path, each of which has its document's score. */
function movedTo(nestedPath: string, context: AggregationContext): AggregationContext {
  const { documentScores = context.scores } = context;
  const documentsOf = nestedPath === '' ? ({ docs }: Batch) => docs : ancestorReader('', nestedPath);
  return {
    ...context,
    nestedPath,
    documentScores,
    findings: (index) => ({ ...context.findings(index), named: new Map() }),
    scores: (batch) => documentScores({ ...batch, docs: documentsOf(batch) }),
  };
}

export const nested = defineAggregation({
  summary: 'One bucket of the nested objects of each document.',
  role: 'bucket',
  shape: 'single-bucket',
  example: { path: 'items' },
  options: () =>
    z.strictObject({ path: z.string().meta({ description: 'The nested field.', 'x-holds': 'nested-path' }) }),
  collector({ path }, context) {
    const outer = context.nestedPath;
    if (isOtherField(path, context)) {
      throw badRequest(`[${path}] is not a nested field`);
    }
    return singleBucket(movedTo(path, context), childReader(outer, path));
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
    // An owner gets each ancestor once, though its rows may come in several batches, so each notes the last that it got.
    let lastMet = new Float64Array(0);
    const collector = singleBucket(movedTo(path, context), (batch) => {
      const [docs, owners] = [ancestorsOf(batch), ownerScratch.take(batch.docs.length)];
      const origin = 1 + context.segments.indexOf(batch.segment) * MOST_ROWS;
      let count = 0;
      for (let at = 0; at < docs.length; at++) {
        const owner = batch.owners[at];
        const met = origin + docs[at];
        docs[count] = docs[at];
        owners[count] = owner;
        count += Number(lastMet[owner] !== met);
        lastMet[owner] = met;
      }
      if (count === 0) return undefined;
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
