import { z } from 'zod';
import { Scratch } from '../../columns/runs.ts';
import { numberPrinter } from '../../mapping/types/numbers.ts';
import { badRequest } from '../../protocol/errors.ts';
import { byPlace } from '../../values/batch.ts';
import type { Batch } from '../../values/batch.ts';
import { NumberDecoder } from '../../values/entries.ts';
import { ofDocuments, perDocument } from '../../values/measures.ts';
import { formatOption, NUMERIC, openValues, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { singleValue, together } from './results/numbers.ts';
import { Totals } from './statistics/totals.ts';

/** Refuses a document with several values where a kind can use only one. */
export const onlyOne = (what: string) => (): never => {
  throw badRequest(`a document has several values for [${what}], which takes only one`);
};

export const weightedAvg = defineAggregation({
  summary: 'The mean of some values, each counted by its document’s weight.',
  role: 'metric',
  shape: 'value',
  example: { value: { field: 'latency_ms' }, weight: { field: 'bytes' } },
  options: () =>
    z.strictObject({
      value: valueOptions().meta({ description: 'The values to average.', 'x-fields': NUMERIC }),
      weight: valueOptions().meta({ description: 'Each document’s one weight.', 'x-fields': NUMERIC }),
      format: formatOption(),
      value_type: valueOptions().shape.value_type,
    }),
  collector(options, context) {
    const values = openValues(options.value, context, NUMERIC);
    const weightsOf = perDocument(openValues(options.weight, context, NUMERIC), onlyOne('weight'));
    const [decoder, productScratch, weightScratch] = [
      new NumberDecoder(),
      new Scratch(Float64Array),
      new Scratch(Float64Array),
    ];
    let [products, weights]: Float64Array[] = [];

    /** Each document's part in both sums. With no weight both are NaN, and so left out. */
    function weigh(batch: Batch): void {
      [products, weights] = [productScratch, weightScratch].map((scratch) =>
        scratch.take(batch.docs.length).fill(0),
      );
      const entries = values.entries(byPlace(batch));
      if (!entries) return;
      const [numbers, own] = [decoder.decode(entries), weightsOf(batch)];
      for (let at = 0; at < numbers.length; at++) {
        const place = entries.owners[at];
        products[place] += numbers[at] * own[place];
        weights[place] += own[place];
      }
    }

    const [top, bottom] = [() => products, () => weights].map(
      (read) => new Totals(ofDocuments(read), context, ['sum']),
    );
    const sums = together(top, bottom);
    const collect = (batch: Batch) => {
      weigh(batch);
      sums.collect(batch);
    };
    return singleValue(
      { ...sums, collect },
      (owner) => top.sum(owner) / bottom.sum(owner),
      numberPrinter(options),
    );
  },
});
