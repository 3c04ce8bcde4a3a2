import type { z } from 'zod';
import { javaDouble } from '../../mapping/number-format.ts';
import type { FieldFamily } from '../../protocol/fields.ts';
import type { JsonObject } from '../../protocol/json.ts';
import type { Scalar } from '../../protocol/options.ts';
import { notationOf, NUMERIC, openValues, valueOptions, type ValueOptions } from '../../values/open.ts';
import { defineAggregation, type AggregationContext } from '../framework/kind.ts';
import { printerOf, writeNumber } from '../metric/results/numbers.ts';
import { byEnds, rangedCollector, rangesOptions, type Range } from './ranges/ranged.ts';

type Options = ValueOptions & z.output<z.ZodObject<ReturnType<typeof rangesOptions>>>;

/** The collector of `range` and `date_range`, which Elasticsearch shows sorted by their ends. */
export function fieldRanges(options: Options, context: AggregationContext, accepted: readonly FieldFamily[]) {
  const values = openValues(options, context, accepted);
  const print = printerOf(values, options);
  const reading = { ...notationOf(options), now: context.now };

  /** An end is shown as it was written, but compared as the field's values are: a float's as a float. */
  function end(given: Scalar | null | undefined, open: number) {
    if (given === undefined || given === null) return { shown: open, compared: open };
    const compared = values.family === 'boolean' ? Number(given) : values.numbers!.bound(given, reading)[0];
    return { shown: values.family === 'date' ? compared : Number(given), compared };
  }

  const ranges = options.ranges.map((range): Range => {
    const ends = { from: end(range.from, -Infinity), to: end(range.to, Infinity) };
    const body: JsonObject = {};
    const texts = Object.entries(ends).map(([name, { shown }]) => {
      if (!Number.isFinite(shown)) return '*';
      writeNumber(body, name, shown, print);
      return (print ?? javaDouble)(shown);
    });
    return { from: ends.from.compared, to: ends.to.compared, key: range.key ?? texts.join('-'), body };
  });
  return rangedCollector(values, ranges.sort(byEnds), options.keyed, context);
}

export const range = defineAggregation({
  summary: 'A bucket for each of some ranges of a number.',
  role: 'bucket',
  shape: 'range-buckets',
  fields: NUMERIC,
  example: { field: 'latency_ms', ranges: [{ to: 100 }, { from: 100, to: 500 }, { from: 500 }] },
  options: () => valueOptions().extend(rangesOptions()),
  collector: (options, context) => fieldRanges(options, context, NUMERIC),
});
