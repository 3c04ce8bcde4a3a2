import { z } from 'zod';
import { narrowInteger, type Json } from '../../protocol/json.ts';
import { flag, number } from '../../protocol/options.ts';
import { DECIMAL } from '../decimal.ts';
import { defineFieldType, misfit, type Notation, type NumberCodec, type Pair } from '../field.ts';
import { numberFormat } from '../number-format.ts';
import { parsedOptions } from './shared-options.ts';

const INTEGER = /^[+-]?\d+$/;

/** The spelling of a 64-bit integer, which keeps its digits in `_source` when its field widens to `double`. */
const EVERY_DIGIT = 'integer';

const numberOptions = parsedOptions.extend({ coerce: flag().default(true) });

export function pairOfInteger(value: bigint): Pair {
  const nearest = Number(value);
  return [nearest, Number.isFinite(nearest) ? Number(value - BigInt(nearest)) : 0];
}

export function integerOfPair([major, minor]: Pair): number | bigint {
  return Number.isSafeInteger(major) ? major : narrowInteger(BigInt(major) + BigInt(minor));
}

/** A number or its text, with every digit of an integer. */
export function readNumber(source: Json): Pair {
  if (typeof source === 'number') return [source, 0];
  if (typeof source === 'bigint') return pairOfInteger(source);
  const text = typeof source === 'string' ? source.trim() : '';
  if (!DECIMAL.test(text)) throw misfit(source, 'a number');
  return text.length > 15 && INTEGER.test(text) ? pairOfInteger(BigInt(text)) : [Number(text), 0];
}

export function numberPrinter({ format }: Notation): ((value: number) => string) | undefined {
  if (format === undefined) return undefined;
  const pattern = numberFormat(format);
  return (value) => pattern.format(value);
}

function integerType(name: string, least: bigint, most: bigint) {
  const [low, high] = [pairOfInteger(least), pairOfInteger(most)];
  const fits = ([major, minor]: Pair) =>
    (major > low[0] || (major === low[0] && minor >= low[1])) &&
    (major < high[0] || (major === high[0] && minor <= high[1]));
  return defineFieldType({
    options: numberOptions,
    codec: ({ coerce }) => ({
      storage: 'number',
      whole: true,
      parse(source) {
        const [major, minor] = readNumber(source);
        if (!coerce && (typeof source === 'string' || !Number.isInteger(major)))
          throw misfit(source, 'an integer');
        const value: Pair = [Math.trunc(major) + 0, minor];
        if (!fits(value)) throw misfit(source, `within the range of [${name}]`);
        return value;
      },
      spellingOf: (source) => (typeof source === 'bigint' ? EVERY_DIGIT : ''),
      spell: integerOfPair,
      key: integerOfPair,
      bound: readNumber,
      printer: numberPrinter,
    }),
  });
}

const signed = (name: string, bits: bigint) =>
  integerType(name, -(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n);

export const long = signed('long', 64n);
export const integer = signed('integer', 32n);
export const short = signed('short', 16n);
export const byte = signed('byte', 8n);
export const unsignedLong = integerType('unsigned_long', 0n, 2n ** 64n - 1n);

/** The column keeps the number as written, which is short and gives `_source`; searches see it rounded. */
function decimalCodec(coerce: boolean, round?: (value: number) => number): NumberCodec {
  const rounded = ([value]: Pair): Pair => [round ? round(value) : value, 0];
  return {
    storage: 'number',
    whole: false,
    parse(source) {
      if (!coerce && typeof source === 'string') throw misfit(source, 'a number');
      const value: Pair = [readNumber(source)[0], 0];
      if (!Number.isFinite(rounded(value)[0])) throw misfit(source, 'a finite number of this type');
      return value;
    },
    adjust: round && rounded,
    spell: (value, spelling) =>
      value[1] !== 0 || spelling === EVERY_DIGIT ? integerOfPair(value) : value[0],
    bound: (value) => rounded(readNumber(value)),
    printer: numberPrinter,
  };
}

const floatType = (round?: (value: number) => number) =>
  defineFieldType({ options: numberOptions, codec: ({ coerce }) => decimalCodec(coerce, round) });

export const double = floatType();
export const float = floatType(Math.fround);
export const halfFloat = floatType(Math.f16round);

export const scaledFloat = defineFieldType({
  options: numberOptions.extend({ scaling_factor: number(z.number().positive()) }),
  codec: ({ coerce, scaling_factor: factor }) => ({
    ...decimalCodec(coerce, (value) => Math.round(value * factor) / factor),
    bound: readNumber,
  }),
});
