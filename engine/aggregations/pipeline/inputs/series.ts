import { z } from 'zod';
import { numberPrinter } from '../../../mapping/types/numbers.ts';
import { badRequest } from '../../../protocol/errors.ts';
import { integer, number } from '../../../protocol/options.ts';
import { advanced, formatOption } from '../../../values/open.ts';
import type { Bucket, Result } from '../../framework/answer.ts';
import type { Pipeline, PipelineContext } from '../../framework/kind.ts';
import { writeNumber, type Printer } from '../../metric/results/numbers.ts';
import type { Stats } from '../../metric/results/stats-body.ts';
import { gapPolicyOption, pathOption, seriesReader, type Point } from './buckets-path.ts';

/** The kinds whose buckets follow one another, with none left out. */
export const HISTOGRAMS = ['histogram', 'date_histogram', 'auto_date_histogram'];

/** The options of most pipelines. */
export const seriesOptions = () =>
  z.strictObject({ buckets_path: pathOption(), gap_policy: gapPolicyOption(), format: formatOption() });

export type SeriesOptions = z.output<ReturnType<typeof seriesOptions>>;

export const windowOptions = () => ({
  window: integer(1).describe('How many buckets the window holds.'),
  shift: number(z.int())
    .default(0)
    .meta({ description: 'Moves the window; 1 takes in the current bucket.', ...advanced }),
});

/** The items in the window of the one at `place`. Unshifted, it ends just before that one. */
export function windowAt<Item>(
  items: readonly Item[],
  place: number,
  { window, shift }: { window: number; shift: number },
) {
  return items.slice(Math.max(0, place + shift - window), Math.max(0, place + shift));
}

export const valueResult = (value: number, print: Printer): Result => ({
  body: writeNumber({}, 'value', Number.isFinite(value) ? value : NaN, print),
  numbers: { value },
  typedName: 'simple_value',
});

/** A parent pipeline that gives each bucket a result, or none. */
export function eachBucket(
  { node, parent }: PipelineContext,
  compute: (buckets: Bucket[]) => (Result | undefined)[],
): Pipeline {
  const { min_doc_count: least = 0 } = parent!.options as { min_doc_count?: number };
  if (node.kind.parents && least > 0)
    throw badRequest(`needs every bucket, so the [min_doc_count] of [${parent!.name}] must be 0`);
  return {
    onBuckets(buckets) {
      for (const [at, result] of compute(buckets).entries()) {
        if (result) buckets[at].answers.set(node.name, { ...result, node });
      }
      return buckets;
    },
  };
}

/** A sibling pipeline that sums up one number of each bucket. */
export function overBuckets(
  options: SeriesOptions,
  context: PipelineContext,
  sumUp: (points: Point[], print: Printer) => Result,
): Pipeline {
  const read = seriesReader(options.buckets_path, options.gap_policy, context);
  const print = numberPrinter(options);
  return { beside: (answers) => sumUp(read(answers), print) };
}

/** Compensated, as every sum is. */
export function sumOf(values: Iterable<number>): number {
  let [sum, error] = [0, 0];
  for (const value of values) {
    const next = sum + value;
    error += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
  }
  return Number.isFinite(error) ? sum + error : sum;
}

export function summarize(values: readonly number[]): Stats {
  const [count, sum] = [values.length, sumOf(values)];
  const min = values.reduce((a, b) => Math.min(a, b), values[0] ?? NaN);
  const max = values.reduce((a, b) => Math.max(a, b), values[0] ?? NaN);
  return { count, min, max, avg: sum / count, sum };
}

export const valuesOf = (points: readonly Point[]) => points.map(({ value }) => value);
