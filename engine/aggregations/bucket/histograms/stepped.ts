import { z } from 'zod';
import type { Json, JsonObject } from '../../../protocol/json.ts';
import { badRequest } from '../../../protocol/errors.ts';
import { flag, integer } from '../../../protocol/options.ts';
import { advanced, valueOptions } from '../../../values/open.ts';
import { spannedKeys, stepKeys, type Steps } from '../../../values/steps.ts';
import type { Values } from '../../../values/values.ts';
import { Buckets } from '../../framework/buckets.ts';
import type { AggregationContext, Collector, Periods } from '../../framework/kind.ts';
import { criteriaOf, Order, orderOption } from '../../framework/order.ts';
import type { Printer } from '../../metric/results/numbers.ts';

/** The options that both histograms have. `bound` is the schema of one end of their bounds. */
export function steppedOptions<Bound extends z.ZodType<Json>>(bound: Bound) {
  const bounds = z.strictObject({ min: bound.nullish(), max: bound.nullish() }).optional();
  return valueOptions().extend({
    min_doc_count: integer().default(0).describe('Leaves out buckets with fewer documents.'),
    extended_bounds: bounds.meta({ description: 'Adds empty buckets out to these values.', ...advanced }),
    hard_bounds: bounds.meta({ description: 'Leaves out buckets beyond these values.', ...advanced }),
    order: orderOption(),
    keyed: flag()
      .default(false)
      .meta({ description: 'Writes an object instead of a list.', ...advanced }),
  });
}

export interface Bounds {
  readonly min?: number;
  readonly max?: number;
}

export interface Stepped {
  readonly values: Values;
  readonly steps: Steps;
  /** Set where the steps are of time. */
  readonly interval?: Periods['interval'];
  /** The starts of the first and the last bucket that must be shown. */
  readonly extended: Bounds;
  readonly hard: Bounds;
  /** Whether the bucket with this start is within the hard bounds. */
  readonly allows: (start: number) => boolean;
  readonly print: Printer;
  /** Names a bucket where they are keyed, if `print` does not. */
  readonly label: (start: number) => string;
}

export function checkBounds(extended: Bounds, hard: Bounds): void {
  for (const [name, { min = -Infinity, max = Infinity }] of Object.entries({ extended, hard })) {
    if (min > max) throw badRequest(`the [min] of [${name}_bounds] is above its [max]`);
  }
  if (extended.min! < hard.min! || extended.max! > hard.max!) {
    throw badRequest('[extended_bounds] must lie inside [hard_bounds]');
  }
}

/** A bucket by its start. The start stands in for its key, since a gap has none. */
interface Step {
  readonly key: number;
  readonly bucket: number;
}

/** The collector of both histograms. */
export function steppedCollector(
  { values, steps, interval, extended, hard, allows, print, label }: Stepped,
  options: Pick<z.output<ReturnType<typeof steppedOptions>>, 'min_doc_count' | 'order' | 'keyed'>,
  context: AggregationContext,
): Collector {
  const keys = values.family === 'range' ? spannedKeys(values, steps, hard) : stepKeys(values, steps);
  const lengthOf = (bucket: number) => {
    const start = keys.value(buckets.layout.keyOf(bucket));
    return steps.next(start) - start;
  };
  const periods = interval ? { node: context.node, interval, lengthOf } : context.periods;
  const buckets: Buckets = new Buckets({ ...context, periods }, keys);
  const order = new Order(criteriaOf(options.order, { by: '_key', sign: 1 }), buckets, (a, b) => a - b);

  function filled(owner: number): Step[] {
    const found: Step[] = [];
    for (const bucket of buckets.layout.bucketsOf(owner)) {
      if (buckets.counts[bucket] < Math.max(1, options.min_doc_count)) continue;
      const key = keys.value(buckets.layout.keyOf(bucket));
      if (!allows(key)) continue;
      context.pass.countBuckets(1);
      found.push({ key, bucket });
    }
    return found.sort((a, b) => a.key - b.key);
  }

  function withGaps(found: readonly Step[]): Step[] {
    const all: Step[] = [];
    let next = Math.min(extended.min ?? Infinity, found.at(0)?.key ?? Infinity);
    const fillWhile = (wanted: (start: number) => boolean) => {
      for (; wanted(next); next = steps.next(next)) {
        context.pass.countBuckets(1);
        all.push({ key: next, bucket: buckets.empty });
      }
    };
    for (const step of found) {
      fillWhile((start) => start < step.key);
      all.push(step);
      next = steps.next(step.key);
    }
    fillWhile((start) => start <= (extended.max ?? -Infinity));
    return all;
  }

  return buckets.collector({
    collect: (batch) => buckets.collect(keys.read(batch)),
    result(owner) {
      const shown = options.min_doc_count === 0 ? withGaps(filled(owner)) : filled(owner);
      if (options.order) shown.sort(order.compare);
      const show = ({ key, bucket }: Step) => {
        const text = print?.(key);
        const body: JsonObject = { key_as_string: text, key };
        return buckets.show(bucket, body, text ?? label(key));
      };
      return { body: {}, buckets: shown.map(show), keyed: options.keyed };
    },
  });
}
