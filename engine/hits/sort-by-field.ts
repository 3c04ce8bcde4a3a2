import { z } from 'zod';
import { codeBounds, decode, startOf, type Column } from '../columns/column.ts';
import { ordinalOf, rankOf, termAt, type Dictionary } from '../columns/dictionary.ts';
import { toNanos } from '../mapping/dates/layout.ts';
import { javaFloat } from '../mapping/number-format.ts';
import type { Field, NumberCodec, Pair, TermCodec } from '../mapping/field.ts';
import { pairOfNanos } from '../mapping/types/dates.ts';
import { integerOfPair } from '../mapping/types/numbers.ts';
import { badRequest, type RequestPath } from '../protocol/errors.ts';
import type { Json } from '../protocol/json.ts';
import { scalar, type Scalar } from '../protocol/options.ts';
import { matchNumberRange } from '../query/column-matchers.ts';
import type { Matcher } from '../query/query.ts';
import type { Segment } from '../segment/segment.ts';
import { ANY_VALUES, mappedFields } from '../values/open.ts';
import { fieldSource, tokenSource } from '../values/sources.ts';
import type { ValuesContext } from '../values/values.ts';
import { isTerm, NUMBERS, showDouble, type Criterion, type Measure, type SortValue } from './criterion.ts';
import { nestedDescent, picker, pickingOptions } from './picking.ts';

export const fieldSortOptions = () =>
  z.strictObject({
    ...pickingOptions().shape,
    missing: scalar().default('_last'),
    unmapped_type: z.string().optional(),
    numeric_type: z.enum(['long', 'double', 'date', 'date_nanos']).optional(),
    format: z.string().optional(),
  });

type Options = z.output<ReturnType<typeof fieldSortOptions>>;

const WIDE_TYPES = ['long', 'date', 'date_nanos', 'unsigned_long', 'murmur3'];

/** A number as it stands in an answer: an integer with every digit, a float with no more than it has. */
export function showNumber(type: string, codec: NumberCodec, value: Pair): number | bigint {
  if (type === 'date_nanos') return toNanos({ millis: value[0], nanos: value[1] });
  if (codec.whole) return integerOfPair(value);
  return type === 'float' || type === 'half_float' ? Number(javaFloat(value[0])) : value[0];
}

function numberNotation({ type: own }: Field, codec: NumberCodec, options: Options, now: number) {
  const type = options.numeric_type ?? own;
  const whole = options.numeric_type ? type !== 'double' : codec.whole;
  const print = options.format === undefined ? undefined : codec.printer(options);
  // An integer that is missing is shown as the last one of its width.
  const most = WIDE_TYPES.includes(type) ? 2n ** 63n : 2n ** 31n;
  const greatest = (type === 'unsigned_long' ? 2n * most : most) - 1n;
  const show = (value: SortValue): Json => {
    if (!Number.isFinite(value[0])) return whole ? (value[0] > 0 ? greatest : -most) : showDouble(value);
    return print ? print(value[0], value[1]) : showNumber(type, codec, value as Pair);
  };
  const read = (given: Scalar | null): Pair => {
    const text = String(given);
    if (text === 'Infinity' || (whole && text === String(greatest))) return [Infinity, 0];
    if (text === '-Infinity' || (whole && text === String(-most))) return [-Infinity, 0];
    if (given === null) throw badRequest('a number cannot be null');
    if (type === 'date_nanos' && /^\d+$/.test(text)) return pairOfNanos(BigInt(text));
    const isNumber = typeof given === 'number' && (own === 'boolean' || own === 'date');
    return isNumber ? [given, 0] : codec.bound(given, { now, format: options.format });
  };
  const describe = (value: SortValue) =>
    Number.isFinite(value[0]) ? codec.printer(options)?.(value[0], value[1]) : undefined;
  return { show, read, describe };
}

function termNotation(codec: TermCodec, none: Pair) {
  return {
    show: (value: SortValue): Json => (isTerm(value) ? codec.print(Buffer.from(value)) : null),
    read: (given: Scalar | null): SortValue => (given === null ? none : codec.bound(given)),
  };
}

function fieldFor(name: string, { unmapped_type: type }: Options, context: ValuesContext): Field | undefined {
  const fields = mappedFields(name, context, ANY_VALUES);
  const mapping = context.indices.at(0)?.mapping;
  if (fields.length < context.indices.length && type === undefined) {
    throw badRequest(
      `[${name}] is not mapped, so there is nothing to sort by; set [unmapped_type] to allow that`,
    );
  }
  const widest = fields.find(({ codec }) => codec.storage === 'number' && !codec.whole) ?? fields.at(0);
  return widest ?? mapping?.compile(name, { type });
}

/** Whether `numeric_type` makes whole numbers of decimals, or milliseconds of nanoseconds. */
function losesFraction({ type, codec }: Field, { numeric_type: wanted }: Options): boolean {
  if (type === 'date_nanos') return wanted === 'date';
  return wanted === 'long' && codec.storage === 'number' && !codec.whole;
}

const truncated = (_entries: unknown, numbers: Float64Array) => numbers.map(Math.trunc);

export function byField(
  name: string,
  options: Options,
  path: RequestPath,
  context: ValuesContext,
): Criterion | undefined {
  const field = fieldFor(name, options, context);
  if (!field) return undefined;
  const { codec } = field;
  const sign = options.order === 'desc' ? -1 : 1;
  const { mode = sign === 1 ? 'min' : 'max', missing: rule } = options;
  if (codec.storage === 'term' && mode !== 'min' && mode !== 'max')
    throw badRequest(`strings have no [${mode}]`);
  const { nestedPath, descend } = nestedDescent(options.nested, path, context);
  if (field.nestedPath !== nestedPath && options.unmapped_type === undefined) {
    throw badRequest(
      `[${name}] lies under [${field.nestedPath}], so the sort needs [nested] with that [path]`,
    );
  }

  const none: Pair = [sign * (rule === '_first' ? -Infinity : Infinity), 0];
  const notation =
    codec.storage === 'term' ? termNotation(codec, none) : numberNotation(field, codec, options, context.now);
  const missing = rule === '_first' || rule === '_last' ? none : notation.read(rule);
  const fieldIn = (segment: Segment) => {
    const own = segment.index.mapping.valuesField(name);
    return own?.nestedPath === nestedPath ? { ...own, tolerant: true } : undefined;
  };
  const source = field.family === 'text' ? tokenSource(fieldSource(fieldIn), fieldIn) : fieldSource(fieldIn);
  const picking = { mode, descend, whole: codec.storage === 'number' && codec.whole };

  const measure = (segment: Segment): Measure => {
    const column = source.column(segment);
    const scale =
      codec.storage === 'number' ? NUMBERS : ordinalScale(column && source.dictionary(segment), missing);
    const own = fieldIn(segment);
    const convert = own && losesFraction(own, options) ? truncated : undefined;
    const places = picker(segment, column, { ...picking, missing: scale.placeOf(missing), convert });
    const check = own && segment.failures(own);
    if (check) return { ...scale, places: (docs) => (docs.forEach(check), places(docs)) };
    if (!column || column.paired || convert || options.nested || mode === 'sum') return { ...scale, places };
    const [absent, minor] = scale.placeOf(missing);
    const isKnown = minor === 0 || !column.offsets;
    if (!isKnown) return { ...scale, places };
    const sift = column.multi ? undefined : sifter(column, absent);
    return { ...scale, places, sift, bounds: (docs) => blockBoundsOf(column, docs, absent) };
  };
  return { sign, measure, ...notation };
}

/** Sifts by the column's codes, unless the rows with no value belong within the bounds too. */
function sifter(column: Column, absent: number): Measure['sift'] {
  const bound = (place: number) => ({ value: [place, 0] as const, inclusive: true });
  let last: { low: number; high: number; matcher: Matcher } | undefined;
  return (docs, low, high) => {
    if (column.offsets && low <= absent && absent <= high) return docs;
    if (last?.low !== low || last.high !== high)
      last = { low, high, matcher: matchNumberRange(column, bound(low), bound(high)) };
    return last.matcher.select(docs);
  };
}

/** Where rows may lack a value, the bounds take in the place of those that do. */
function blockBoundsOf(column: Column, docs: Int32Array, absent: number): [number, number] {
  const [start, end] = [startOf(column, docs[0]), startOf(column, docs[docs.length - 1] + 1)];
  if (start === end) return [absent, absent];
  const [low, high] = codeBounds(column, start, end - 1);
  const [least, most] = [decode(column, low), decode(column, high)];
  return column.offsets ? [Math.min(least, absent), Math.max(most, absent)] : [least, most];
}

/** A term's place is its ordinal. One that the segment lacks lies halfway between its neighbours. */
function ordinalScale(dictionary: Dictionary | undefined, missing: SortValue): typeof NUMBERS {
  return {
    valueAt: ([place]) => (Number.isInteger(place) ? new Uint8Array(termAt(dictionary!, place)) : missing),
    placeOf(value) {
      if (!isTerm(value)) return value;
      const ordinal = dictionary ? ordinalOf(dictionary, value) : -1;
      if (ordinal >= 0) return [ordinal, 0];
      // Two absent terms may share a gap, and only the stand-in for a missing value can be met there.
      const side = isTerm(missing) ? Math.sign(Buffer.compare(value, missing)) / 4 : 0;
      return [(dictionary ? rankOf(dictionary, value) : 0) - 0.5 + side, 0];
    },
  };
}
