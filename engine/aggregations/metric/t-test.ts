import { z } from 'zod';
import { Scratch } from '../../columns/runs.ts';
import { lazyLibrary } from '../../mapping/library.ts';
import { numberPrinter } from '../../mapping/types/numbers.ts';
import { badRequest } from '../../protocol/errors.ts';
import { integer } from '../../protocol/options.ts';
import { queryOption } from '../../query/query.ts';
import type { Batch } from '../../values/batch.ts';
import { ofDocuments, perDocument, type Measures } from '../../values/measures.ts';
import { formatOption, NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { matching } from '../bucket/filter.ts';
import { defineAggregation } from '../framework/kind.ts';
import { singleValue, together } from './results/numbers.ts';
import { spreadOf } from './statistics/spread.ts';
import type { Spread } from './results/stats-body.ts';
import { onlyOne } from './weighted-avg.ts';

const incompleteBeta = lazyLibrary<(x: number, a: number, b: number) => number>(
  '@stdlib/math-base-special-betainc',
);

/** The chance that Student's t lies further from zero than `t`, on either side. */
export const twoTailed = (t: number, freedom: number) =>
  freedom > 0 && !Number.isNaN(t) ? incompleteBeta()(freedom / (freedom + t * t), freedom / 2, 0.5) : NaN;

const errorOf = ({ count, scatter }: Spread) => scatter / (count - 1) / count;

function unpaired(a: Spread, b: Spread, equalVariances: boolean): number {
  const pooledFreedom = a.count + b.count - 2;
  const error = equalVariances
    ? ((a.scatter + b.scatter) / pooledFreedom) * (1 / a.count + 1 / b.count)
    : errorOf(a) + errorOf(b);
  const welchFreedom = error ** 2 / (errorOf(a) ** 2 / (a.count - 1) + errorOf(b) ** 2 / (b.count - 1));
  return a.count < 2 || b.count < 2
    ? NaN
    : twoTailed((a.avg - b.avg) / Math.sqrt(error), equalVariances ? pooledFreedom : welchFreedom);
}

function differences(populations: readonly Measures[]): Measures {
  const [readA, readB] = populations.map((population) => perDocument(population, onlyOne('paired')));
  const scratch = new Scratch(Float64Array);
  return ofDocuments((batch) => {
    const [a, b, out] = [readA(batch), readB(batch), scratch.take(batch.docs.length)];
    for (let at = 0; at < out.length; at++) out[at] = a[at] - b[at];
    return out;
  });
}

export const tTest = defineAggregation({
  summary: 'The chance that two sets of values differ as much as they do by luck alone.',
  role: 'metric',
  shape: 'value',
  example: {
    a: { field: 'latency_ms', filter: { term: { method: 'GET' } } },
    b: { field: 'latency_ms', filter: { term: { method: 'POST' } } },
  },
  options() {
    const population = valueOptions().extend({ filter: queryOption().optional() });
    return z.strictObject({
      a: population.meta({ description: 'The first set.', 'x-fields': NUMERIC }),
      b: population.meta({ description: 'The second set.', 'x-fields': NUMERIC }),
      type: z
        .enum(['heteroscedastic', 'homoscedastic', 'paired'])
        .default('heteroscedastic')
        .describe('The kind of test.'),
      tails: integer(1, 2).default(2).describe('Whether a difference in one direction counts, or in both.'),
      format: formatOption(),
    });
  },
  collector({ a, b, type, tails, format }, context) {
    if (type === 'paired' && (a.filter ?? b.filter)) throw badRequest('a paired test takes no [filter]');
    if (a.field !== undefined && a.field === b.field && !(a.filter ?? b.filter ?? a.script ?? b.script)) {
      throw badRequest(`both sets are all of [${a.field}]; give them filters`);
    }
    const populations = Object.entries({ a, b }).map(([name, options]): Measures => {
      const values = openValues(options, context, NUMERIC);
      const select = options.filter
        ? matching(context.compile(options.filter, [name, 'filter']))
        : (batch: Batch) => batch;
      const entries = (batch: Batch) => {
        const selected = select(batch);
        return selected && values.entries(selected);
      };
      return { extent: values.extent, entries };
    });
    const spreads = (type === 'paired' ? [differences(populations)] : populations).map((own) =>
      spreadOf(own, { documentsOf: undefined }),
    );
    const read = (owner: number) => {
      const [first, second] = spreads.map((spread) => spread.read(owner));
      const both = second
        ? unpaired(first, second, type === 'homoscedastic')
        : twoTailed(first.avg / Math.sqrt(errorOf(first)), first.count - 1);
      return (both * tails) / 2;
    };
    return singleValue(together(...spreads), read, numberPrinter({ format }));
  },
});
