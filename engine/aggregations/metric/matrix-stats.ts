import { z } from 'zod';
import { getOwn } from '../../protocol/json.ts';
import { byName, number } from '../../protocol/options.ts';
import { anyCase } from '../../query/query.ts';
import { perDocument } from '../../values/measures.ts';
import { advanced, fieldOption, NUMERIC, openValues } from '../../values/open.ts';
import { defineAggregation, type Collector } from '../framework/kind.ts';
import { Moments } from './statistics/moments.ts';

const sumOf = (values: Float64Array) => values.reduce((a, b) => a + b);

/** A field's values in one document are ascending. */
const MODES = {
  avg: (values: Float64Array) => sumOf(values) / values.length,
  min: (values: Float64Array) => values[0],
  max: (values: Float64Array) => values[values.length - 1],
  sum: sumOf,
  median: (values: Float64Array) => (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2,
};

const shown = (value: number) => (Number.isFinite(value) ? value : String(value));

export const matrixStats = defineAggregation({
  summary: 'The shape of several numbers, and how each varies with the others.',
  role: 'metric',
  shape: 'matrix',
  fields: NUMERIC,
  example: { fields: ['latency_ms', 'bytes'] },
  options: () =>
    z.strictObject({
      fields: z
        .array(fieldOption())
        .min(1)
        .max(100)
        .describe('The fields. A document counts only if it has them all.'),
      missing: byName(number())
        .default({})
        .meta({ description: 'A value for each field that may lack one.', ...advanced }),
      mode: anyCase(['avg', 'min', 'max', 'sum', 'median'])
        .default('avg')
        .meta({ description: 'Makes one value of several.', ...advanced }),
    }),
  collector({ fields, missing, mode }, context): Collector<Float64Array> {
    const readers = fields.map((field) =>
      perDocument(openValues({ field, missing: getOwn(missing, field) }, context, NUMERIC), MODES[mode]),
    );
    const moments = new Moments(fields.length);
    return {
      grow: (owners) => moments.grow(owners),
      collect(batch) {
        const columns = readers.map((read) => read(batch));
        for (let at = 0; at < batch.owners.length; at++) moments.add(batch.owners[at], columns, at);
      },
      state: () => moments.cells,
      merge: (cells, owners) => owners.forEach((owner, theirs) => moments.absorb(owner, cells, theirs)),
      result(owner) {
        const { count, mean, third, fourth, product } = moments.of(owner);
        const byField = (measure: (j: number) => number) =>
          Object.fromEntries(fields.map((name, j) => [name, shown(measure(j))]));
        const describe = (name: string, i: number) => ({
          name,
          count,
          mean: mean(i),
          variance: shown(product(i, i) / (count - 1)),
          skewness: shown((Math.sqrt(count) * third(i)) / product(i, i) ** 1.5),
          kurtosis: shown((count * fourth(i)) / product(i, i) ** 2),
          covariance: byField((j) => product(i, j) / (count - 1)),
          correlation: byField((j) =>
            i === j ? 1 : product(i, j) / Math.sqrt(product(i, i) * product(j, j)),
          ),
        });
        return { body: { doc_count: count, fields: count > 0 ? fields.map(describe) : undefined } };
      },
    };
  },
});
