import { z } from 'zod';
import { valuesGetter } from '../../hits/fields.ts';
import { sortOption } from '../../hits/options.ts';
import { compileSort } from '../../hits/sort.ts';
import { TopDocs, type RankedDoc, type TopDocsState } from '../../hits/top-docs.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { Json } from '../../protocol/json.ts';
import { integer, oneOrMany, scalar } from '../../protocol/options.ts';
import { pinning } from '../../threads/cache.ts';
import { ANY_VALUES, fieldOption, mappedFields } from '../../values/open.ts';
import { defineAggregation, type Collector } from '../framework/kind.ts';

export const topMetrics = defineAggregation({
  summary: 'Some fields of the first document of each bucket, such as the latest reading.',
  role: 'metric',
  shape: 'top-metrics',
  costly: true,
  example: { metrics: [{ field: 'status' }], sort: { '@timestamp': 'desc' } },
  options: () =>
    z.strictObject({
      metrics: oneOrMany(z.strictObject({ field: fieldOption(), missing: scalar().optional() })).describe(
        'The fields to show.',
      ),
      sort: sortOption()
        .unwrap()
        .meta({ description: 'The one criterion by which documents come first.', 'x-holds': 'sort' }),
      size: integer(1, 100).default(1).describe('How many documents to show.'),
    }),
  collector({ metrics, sort, size }, context): Collector<TopDocsState> {
    const criteria = compileSort(sort, context.node.path, context);
    if (criteria.length !== 1 || sort.length === 0)
      throw badRequest('[sort] must name exactly one criterion');
    for (const { field } of metrics) mappedFields(field, context, ANY_VALUES);
    const [criterion] = criteria;
    const top = new TopDocs(criteria, size, context.segments);

    /** Several numbers in one document are averaged, and of several terms the first is shown. */
    const read = (
      { segment: place, row }: RankedDoc,
      { field: name, missing }: (typeof metrics)[number],
      format?: string,
    ): Json =>
      pinning(() => {
        const segment = context.segments[place];
        const field = segment.index.mapping.valuesField(name);
        const values =
          field?.nestedPath === context.nestedPath
            ? valuesGetter(segment, field, false, field.family === 'date' ? format : undefined)(row)
            : [];
        if (values.length > 1 && typeof values[0] === 'number')
          return (values as number[]).reduce((a, b) => a + b) / values.length;
        return values.at(0) ?? missing ?? null;
      });
    const show = (doc: RankedDoc) => ({
      sort: [criterion.describe?.(doc.values[0]) ?? criterion.show(doc.values[0])],
      metrics: Object.fromEntries(metrics.map((metric) => [metric.field, read(doc, metric)])),
    });

    return {
      grow: (owners) => top.grow(owners),
      collect: (batch) => top.collect(batch),
      state: () => top.state(),
      merge: (state, owners) => top.merge(state, owners),
      result: (owner) => ({ body: { top: top.sorted(owner).map(show) } }),
      value(name) {
        const metric = metrics.find(({ field }) => field === (name ?? (metrics.length === 1 && field)));
        if (!metric) throw badRequest(`name one of [${metrics.map(({ field }) => field).join(', ')}]`);
        return (owner) => {
          const [first] = top.sorted(owner);
          return first ? Number(read(first, metric, 'epoch_millis') ?? NaN) : NaN;
        };
      },
    };
  },
});
