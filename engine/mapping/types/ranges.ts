import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { isJsonObject, type Json } from '../../protocol/json.ts';
import { flag, parseOptions, scalar, type Scalar } from '../../protocol/options.ts';
import { defineFieldType, misfit, type FieldType, type NumberCodec, type TermCodec } from '../field.ts';
import { formatIp, parseCidr } from '../ip.ts';
import { date } from './dates.ts';
import { ip } from './ip.ts';
import { double, float, integer, long } from './numbers.ts';
import { valueOptions } from './shared-options.ts';

const options = valueOptions.extend({ coerce: flag().default(true) });
const limit = scalar().nullish();
const limits = z.strictObject({ gt: limit, gte: limit, lt: limit, lte: limit });

/** The ends of a range, each made inclusive by `end`, whose `step` says in which direction to leave the value. */
function readRange<End>(
  source: Json,
  open: readonly [End, End],
  end: (value: Scalar, step: number, isUpper: boolean) => End,
) {
  if (!isJsonObject(source)) throw misfit(source, 'a range, such as {"gte": 1, "lt": 5}');
  const { gt = null, gte = null, lt = null, lte = null } = parseOptions(limits, source);
  const from = gt !== null ? end(gt, 1, false) : gte !== null ? end(gte, 0, false) : open[0];
  const to = lt !== null ? end(lt, -1, true) : lte !== null ? end(lte, 0, true) : open[1];
  return [from, to] as const;
}

const backwards = (source: Json) => misfit(source, 'a range, as it ends before it starts');

/** The nearest float, or double, beyond `value` in the direction of `step`. */
function adjacent(value: number, step: number, isFloat: boolean): number {
  const floats = isFloat ? Float32Array.of(value) : Float64Array.of(value);
  const outwards = value === 0 || Math.sign(value) === step ? 1 : -1;
  if (value === 0) floats[0] = step < 0 ? -0 : 0;
  if (isFloat) new Int32Array(floats.buffer)[0] += outwards;
  else new BigInt64Array(floats.buffer)[0] += BigInt(outwards);
  return floats[0];
}

/**
 * A range is the pair of its first and last value; `minors` is absent when every last value is 0.
 * An open end is the type's most distant value. `bound` and `printer` are those of one end.
 */
function numberRange(element: FieldType, most: number, schema: z.ZodObject = options): FieldType {
  return {
    options: schema,
    codec(given, analysis) {
      const one = element.codec(given, analysis) as NumberCodec;
      const end = (value: Scalar, step: number, isUpper: boolean) => {
        const roundUp = isUpper ? step === 0 : step !== 0;
        const [exact] = element === date ? one.bound(value, { now: Date.now(), roundUp }) : one.parse(value);
        const rounded = one.adjust?.([exact, 0])[0] ?? exact;
        return one.whole || step === 0 ? rounded + step : adjacent(rounded, step, element === float);
      };
      return {
        storage: 'number',
        whole: one.whole,
        isOneValue: isJsonObject,
        parse(source) {
          const range = readRange(source, one.whole ? [-most - 1, most] : [-most, most], end);
          if (range[0] > range[1]) throw backwards(source);
          return range;
        },
        spell: ([gte, lte]) => ({ gte, lte }),
        bound: (value, bounds) => one.bound(value, bounds),
        printer: (notation) => one.printer(notation),
      };
    },
  };
}

export const integerRange = numberRange(integer, 2 ** 31 - 1);
export const longRange = numberRange(long, 2 ** 63);
export const floatRange = numberRange(float, Number.MAX_VALUE);
export const doubleRange = numberRange(double, Number.MAX_VALUE);
export const dateRange = numberRange(
  date,
  2 ** 63,
  options.extend({ format: z.string().optional(), locale: z.string().optional() }),
);

const ADDRESS_BYTES = 16;

/** The first and last address in a term of an `ip_range` field. */
export const addressesOf = (term: Uint8Array) =>
  [term.subarray(0, ADDRESS_BYTES), term.subarray(ADDRESS_BYTES)] as const;

function stepAddress(address: Uint8Array, step: number): Uint8Array {
  const next = Uint8Array.from(address);
  for (let at = ADDRESS_BYTES - 1; at >= 0; at--) {
    const sum = next[at] + step;
    next[at] = sum;
    if (next[at] === sum) return next;
  }
  throw badRequest(`no address lies beyond [${formatIp(address)}]`);
}

/** A term of 32 bytes: the first address and the last. `bound` is that of one address. */
export const ipRange = defineFieldType({
  options,
  codec(given, analysis) {
    const one = ip.codec(given, analysis) as TermCodec;
    const open = [new Uint8Array(ADDRESS_BYTES), new Uint8Array(ADDRESS_BYTES).fill(255)] as const;
    return {
      storage: 'term',
      isOneValue: isJsonObject,
      parse(source) {
        const block = typeof source === 'string' ? parseCidr(source) : undefined;
        const range = block
          ? [block.first, block.last]
          : readRange<Uint8Array>(source, open, (value, step) => stepAddress(one.bound(value), step));
        if (Buffer.compare(range[0], range[1]) > 0) throw backwards(source);
        return Buffer.concat(range);
      },
      spell: () => null,
      bound: (value) => one.bound(value),
      print: (term) => addressesOf(term).map(formatIp).join('-'),
    };
  },
});
