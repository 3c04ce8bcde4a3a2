import { z } from 'zod';
import { compareTerm, firstWhere, termCount } from '../../../columns/dictionary.ts';
import { MAX_TILE_ZOOM } from '../../../protocol/cells.ts';
import { badRequest } from '../../../protocol/errors.ts';
import { flag, integer, number, type Scalar } from '../../../protocol/options.ts';
import { boundsOf, boxOptions } from '../../../query/kinds/geo.ts';
import { anyCase } from '../../../query/query.ts';
import { compareValues } from '../../../values/interned.ts';
import type { Keys } from '../../../values/keys.ts';
import {
  advanced,
  ANY_VALUES,
  fieldOption,
  notationOf,
  NUMERIC,
  openValues,
  timeZoneOption,
  valueOptions,
  type ValueOptions,
} from '../../../values/open.ts';
import { RankedKeys } from '../../../values/ranked.ts';
import { stepKeys, type Steps } from '../../../values/steps.ts';
import { openTiles } from '../../../values/tiles.ts';
import type { Term, Values } from '../../../values/values.ts';
import type { AggregationContext } from '../../framework/kind.ts';
import { roundingOf, roundingOptions } from '../date-histogram.ts';
import { numberSteps } from '../histogram.ts';
import { termOf } from '../terms/term-filter.ts';
import { termShower } from '../terms/term-keys.ts';

const sharedOptions = () =>
  valueOptions()
    .omit({ missing: true })
    .extend({
      order: anyCase(['asc', 'desc']).default('asc').describe('The direction of its values.'),
      missing_bucket: flag().default(false).describe('Gives documents with no value the key null.'),
      missing_order: anyCase(['first', 'last', 'default'])
        .default('default')
        .meta({ description: 'Where null comes. By default it is the least value.', ...advanced }),
    });

export const sourceOption = () =>
  z
    .strictObject({
      terms: sharedOptions().extend({ time_zone: timeZoneOption() }).describe('Each value.'),
      histogram: sharedOptions()
        .extend({ interval: number(z.number().positive()).describe('The width of a bucket.') })
        .describe('Steps of equal width along a number.'),
      date_histogram: sharedOptions().extend(roundingOptions()).describe('Steps of time.'),
      geotile_grid: sharedOptions()
        .pick({ order: true, missing_bucket: true, missing_order: true })
        .extend({
          field: fieldOption(),
          precision: integer(0, MAX_TILE_ZOOM).default(7).describe('The zoom of the tiles.'),
          bounds: boxOptions()
            .optional()
            .meta({ description: 'Leaves out the tiles outside this box.', ...advanced }),
        })
        .describe('Map tiles.'),
    })
    .partial()
    .refine((given) => Object.keys(given).length === 1, 'a source must be of exactly one kind');

type SourceOptions = z.output<ReturnType<typeof sourceOption>>;

/** What one kind of source makes of its values. */
interface Splitting {
  readonly keys: Keys<Term>;
  readonly show: (value: Term) => Scalar;
  /** Compares keys with a value of `after`, in ascending order. */
  readonly against: (after: Scalar) => (key: number) => number;
}

/** One part of a composite key. */
export interface Source {
  readonly keys: RankedKeys<Term>;
  /** Of a `date_histogram`. */
  readonly dates: SourceOptions['date_histogram'];
  show(key: number): Scalar | null;
  /** Compares keys with a value of `after`, in the source's order. */
  against(after: Scalar | null): (key: number) => number;
}

function byValue(keys: Keys<Term>, values: Values, options: ValueOptions, now: number): Splitting {
  // Unlike elsewhere, a date is shown as its number unless the request gives a format.
  const isRaw = options.format === undefined && values.family !== 'boolean';
  return {
    keys,
    show: isRaw ? (value) => value : termShower(values, options),
    against(after) {
      const isNumber = typeof after === 'number' || typeof after === 'bigint';
      const term = isNumber && values.numbers && isRaw ? after : termOf(after, values, options, now);
      return (key) => compareValues(keys.value(key), term);
    },
  };
}

function byTerm(values: Values, options: ValueOptions, context: AggregationContext): Splitting {
  const keys = values.keys();
  const splitting = byValue(keys, values, options, context.now);
  const [codec, dictionaries] = [values.field?.codec, keys.dictionaries];
  if (codec?.storage !== 'term' || !dictionaries) return splitting;
  const split = termCount(dictionaries[0]);
  // Addresses and tiles sort by their bytes, not by their text.
  const against = (after: Scalar) => {
    const term = codec.bound(after);
    return (key: number) =>
      key < split ? compareTerm(dictionaries[0], key, term) : compareTerm(dictionaries[1], key - split, term);
  };
  return { ...splitting, against };
}

function bySteps(values: Values, steps: Steps, options: ValueOptions, now: number): Splitting {
  const keys = stepKeys(values, steps);
  const notation = notationOf(options);
  const print = options.format === undefined ? undefined : values.numbers!.printer(notation);
  return {
    keys,
    show: (start) => print?.(start as number) ?? start,
    against(after) {
      const start =
        typeof after === 'number' && !print ? after : values.numbers!.bound(after, { ...notation, now })[0];
      return (key) => keys.value(key) - start;
    },
  };
}

function splittingOf(options: SourceOptions, context: AggregationContext): Splitting {
  const { terms, histogram, date_histogram: dates, geotile_grid: tiles } = options;
  if (histogram)
    return bySteps(
      openValues(histogram, context, NUMERIC),
      numberSteps(histogram.interval, 0),
      histogram,
      context.now,
    );
  if (dates)
    return bySteps(openValues(dates, context, ['date', 'number']), roundingOf(dates), dates, context.now);
  if (terms) return byTerm(openValues(terms, context, ANY_VALUES), terms, context);
  const { field, precision, bounds } = tiles!;
  return byTerm(openTiles(field, precision, bounds && boundsOf(bounds), context), {}, context);
}

export function openSource(options: SourceOptions, context: AggregationContext): Source {
  const [{ order, missing_bucket: withAbsent, missing_order: place }] = Object.values(options);
  if (place !== 'default' && !withAbsent)
    throw badRequest('[missing_order] needs [missing_bucket] to be true');
  const descending = order === 'desc';
  const absent = place === 'default' ? (descending ? 'last' : 'first') : place;
  const splitting = splittingOf(options, context);
  const keys = new RankedKeys(splitting.keys, { descending, absent: withAbsent ? absent : undefined });
  return {
    keys,
    dates: options.date_histogram,
    show(key) {
      const value = keys.value(key);
      return value === null ? null : splitting.show(value);
    },
    against(after) {
      if (after === null && !withAbsent)
        throw badRequest('null needs [missing_bucket] to be true in its source');
      const absence = absent === 'first' ? -1 : 1;
      const compare = after === null ? undefined : splitting.against(after);
      const exact = (key: number) => {
        const inner = keys.inner(key);
        if (inner === undefined) return compare ? absence : 0;
        return compare ? (descending ? -1 : 1) * compare(inner) : -absence;
      };
      if (!Number.isFinite(keys.width)) return exact;
      const first = firstWhere(0, keys.width, (key) => exact(key) >= 0);
      const rank = first < keys.width && exact(first) === 0 ? first : first - 0.5;
      return (key) => key - rank;
    },
  };
}
