import type { JsonObject } from '../../../engine/protocol/json.ts';
import { aggregationsOf, flatten, type Aggregation } from '../request/aggregations.ts';
import { dateInterval, roundInterval, widthOf } from '../request/intervals.ts';
import { requestOf } from '../request/parse.ts';
import { patchValue } from '../request/patch.ts';
import { printJson } from '../request/print.ts';
import { addClause, removeClause, replaceClause } from './clauses.ts';
import { rangeOn } from './time.ts';

/** A histogram with fewer or more buckets than these shows nothing useful. */
const [FEWEST_BUCKETS, MOST_BUCKETS] = [2, 400];

/** Sets the one range on a field. With no bounds, removes it. */
export function setRange(text: string, field: string, bounds?: JsonObject): string {
  const old = rangeOn(requestOf(text), field)?.clause;
  if (!bounds) return old ? removeClause(text, old) : text;
  const query = { range: { [field]: bounds } };
  return old ? replaceClause(text, old, printJson(query)) : addClause(text, query);
}

/** Gives the field's histograms a finer interval, where one suits a span this long. */
export function refineIntervals(text: string, field: string, length: number): string {
  return refit(text, field, length, (width, fitting) => fitting < width);
}

/** Changes only the intervals that would cut a span this long into too few buckets, or too many. */
export function mendIntervals(text: string, field: string, length: number): string {
  return refit(
    text,
    field,
    length,
    (width) => length / width < FEWEST_BUCKETS || length / width > MOST_BUCKETS,
  );
}

function refit(
  text: string,
  field: string,
  length: number,
  should: (width: number, fitting: number) => boolean,
) {
  const isHistogram = ({ kind, options }: Aggregation) =>
    (kind === 'histogram' || kind === 'date_histogram') && options.field === field;
  return flatten(aggregationsOf(requestOf(text)))
    .filter(isHistogram)
    .reduce((next, { path, kind, options }) => {
      const fitting = kind === 'histogram' ? { interval: roundInterval(length) } : dateInterval(length);
      if (!should(widthOf(options), widthOf(fitting))) return next;
      // Bounds that were set for the old span would be filled with the new, finer buckets.
      const old = {
        interval: undefined,
        fixed_interval: undefined,
        calendar_interval: undefined,
        extended_bounds: undefined,
      };
      return patchValue(next, [...path, kind], { ...options, ...old, ...fitting });
    }, text);
}
