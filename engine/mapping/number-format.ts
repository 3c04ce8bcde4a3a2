import { badRequest } from '../protocol/errors.ts';
import { checkLimit } from '../protocol/limits.ts';

/** Java's `DecimalFormat`, with the symbols of its root locale. */
export interface NumberFormat {
  format(value: number | bigint): string;
  parse(text: string): number | undefined;
}

/** The number `0.digits` times ten to the `point`. Digits have no zero at either end, so 0 has none. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function decimalOf(magnitude: number | bigint, significant?: number): Decimal {
  const text =
    typeof magnitude === 'bigint'
      ? String(magnitude)
      : magnitude.toExponential(significant && significant - 1);
  const [mantissa, exponent = text.length - 1] = text.split('e');
  return { digits: mantissa.replace('.', '').replace(/0+$/, ''), point: Number(exponent) + 1 };
}

function javaText(value: number, shortest: (magnitude: number) => Decimal): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const sign = value < 0 ? '-' : '';
  const { digits, point } = shortest(Math.abs(value));
  if (point < -2 || point > 7) return `${sign}${digits[0]}.${digits.slice(1) || '0'}E${point - 1}`;
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${digits}`;
  return `${sign}${digits.slice(0, point).padEnd(point, '0')}.${digits.slice(point) || '0'}`;
}

/** Java's `Double.toString`: `50.0`, `1.0E10`. */
export function javaDouble(value: number): string {
  return javaText(value, (magnitude) => decimalOf(magnitude, magnitude === Number.MIN_VALUE ? 2 : undefined));
}

/** Java's `Float.toString`: the fewest digits that tell the value from other 32-bit floats. */
export function javaFloat(value: number): string {
  return javaText(Math.fround(value), (magnitude) => {
    let significant = 2;
    while (Math.fround(Number(magnitude.toPrecision(significant))) !== magnitude) significant++;
    return decimalOf(magnitude, significant);
  });
}

/** Rounds half to even. What looks like a tie in the shortest digits is settled by the exact binary value. */
function keepDigits(magnitude: number | bigint, decimal: Decimal, count: number): Decimal {
  const { digits, point } = decimal;
  if (count >= digits.length) return decimal;
  if (count < 0) return { digits: '', point };
  const kept = digits.slice(0, count);
  const rest = (digits.slice(count) === '5' ? decimalOf(magnitude, 100).digits : digits).slice(count);
  const up = rest === '5' ? Number(kept.at(-1)) % 2 === 1 : rest > '5';
  const rounded = up ? String(BigInt(kept) + 1n) : kept;
  return { digits: rounded.replace(/0+$/, ''), point: point + rounded.length - count };
}

interface Affixes {
  readonly prefix: string;
  readonly suffix: string;
}

interface Pattern {
  readonly positive: Affixes;
  readonly negative: Affixes;
  readonly multiplier: number;
  readonly minInteger: number;
  readonly maxInteger: number;
  readonly minFraction: number;
  readonly maxFraction: number;
  /** Digits between commas, or 0. */
  readonly grouping: number;
  readonly alwaysPoint: boolean;
  /** The least digits in an exponent, or 0 for plain notation. */
  readonly exponentDigits: number;
}

const AFFIX = "(?:'[^']*'|[^#0,.;'])*";
const SUBPATTERN = `(${AFFIX})(?:([#0,.]+)(?:E(0+))?(${AFFIX}))?`;
const PATTERN = new RegExp(`^${SUBPATTERN}(?:;${SUBPATTERN})?$`);
const DIGITS = /^([#,]*[0,]*)(?<!,)(?:(\.)(0*#*))?$/;

const unquote = (affix: string) => affix.replaceAll(/''|'/g, (quotes) => quotes.slice(1));

function parsePattern(pattern: string): Pattern {
  checkLimit('patternLength', pattern.length);
  const parts = PATTERN.exec(pattern);
  const shape = parts && DIGITS.exec(parts[2] ?? '#');
  if (!shape) throw badRequest(`invalid number format [${pattern}]; expected one such as [#,##0.00]`);
  const [, prefix, , exponent = '', suffix = '', negativePrefix = '', , , negativeSuffix = ''] = parts;
  const [, integer, point, fraction = ''] = shape;
  const positive = { prefix: unquote(prefix), suffix: unquote(suffix) };
  const negative = { prefix: unquote(negativePrefix), suffix: unquote(negativeSuffix) };
  const distinct = parts[6] !== undefined && (negativePrefix !== prefix || negativeSuffix !== suffix);
  const symbols = `${prefix}${suffix}`.replaceAll(/'[^']*'/g, '');
  const zeros = (text: string) => text.split('0').length - 1;
  // Java reads a pattern that has a point and no zero as if the digit next to the point were one.
  const implied = point !== undefined && zeros(integer + fraction) === 0;
  return {
    positive,
    negative: distinct ? negative : { ...positive, prefix: `-${positive.prefix}` },
    multiplier: symbols.includes('%') ? 100 : symbols.includes('‰') ? 1000 : 1,
    minInteger: zeros(integer) + Number(implied && integer !== ''),
    maxInteger: integer.replaceAll(',', '').length,
    minFraction: zeros(fraction) + Number(implied && integer === '' && fraction !== ''),
    maxFraction: fraction.length,
    grouping: integer.includes(',') ? integer.length - integer.lastIndexOf(',') - 1 : 0,
    alwaysPoint: point !== undefined && (fraction === '' || integer === ''),
    exponentDigits: exponent.length,
  };
}

function plain(magnitude: number | bigint, pattern: Pattern): string {
  const exact = decimalOf(magnitude);
  const { digits, point } = keepDigits(magnitude, exact, exact.point + pattern.maxFraction);
  const whole = digits === '' || point <= 0 ? '' : digits.slice(0, point).padEnd(point, '0');
  const part = digits === '' ? '' : '0'.repeat(Math.max(0, -point)) + digits.slice(Math.max(0, point));
  const fraction = part.padEnd(pattern.minFraction, '0');
  let integer = whole.padStart(Math.max(pattern.minInteger, Number(fraction === '')), '0');
  for (let at = integer.length - pattern.grouping; pattern.grouping > 0 && at > 0; at -= pattern.grouping) {
    integer = `${integer.slice(0, at)},${integer.slice(at)}`;
  }
  return fraction !== '' || pattern.alwaysPoint ? `${integer}.${fraction}` : integer;
}

function scientific(magnitude: number | bigint, pattern: Pattern): string {
  const { minInteger, maxInteger, minFraction, maxFraction } = pattern;
  const { digits, point } = keepDigits(magnitude, decimalOf(magnitude), maxInteger + maxFraction);
  // `##0.#E0` is engineering notation: the exponent is a multiple of the number of integer places.
  const engineering = maxInteger > 1 && maxInteger > minInteger;
  const exponent = engineering ? Math.floor((point - 1) / maxInteger) * maxInteger : point - minInteger;
  const integerDigits = point - exponent;
  const all = digits.padEnd(Math.max(minInteger + minFraction, integerDigits), '0');
  const fraction = all.slice(integerDigits);
  const power = String(digits === '' ? 0 : Math.abs(exponent)).padStart(pattern.exponentDigits, '0');
  const sign = digits !== '' && exponent < 0 ? '-' : '';
  return `${all.slice(0, integerDigits)}${fraction === '' ? '' : '.'}${fraction}E${sign}${power}`;
}

function formatNumber(value: number | bigint, pattern: Pattern): string {
  if (Number.isNaN(value)) return 'NaN';
  const { prefix, suffix } = value < 0 || Object.is(value, -0) ? pattern.negative : pattern.positive;
  const magnitude =
    typeof value === 'bigint'
      ? (value < 0n ? -value : value) * BigInt(pattern.multiplier)
      : Math.abs(value) * pattern.multiplier;
  const write = pattern.exponentDigits > 0 ? scientific : plain;
  return prefix + (magnitude === Infinity ? '∞' : write(magnitude, pattern)) + suffix;
}

function parseMagnitude(text: string, { prefix, suffix }: Affixes, pattern: Pattern): number | undefined {
  if (!text.startsWith(prefix) || !text.endsWith(suffix)) return undefined;
  const body = text.slice(prefix.length, text.length - suffix.length);
  const digits = pattern.grouping > 0 ? body.replaceAll(',', '') : body;
  if (digits === '∞') return Infinity;
  return /^(\d+(\.\d*)?|\.\d+)(E-?\d+)?$/.test(digits) ? Number(digits) / pattern.multiplier : undefined;
}

/** Compiles a pattern such as `#,##0.00`, `0.0%` or `0.###E0`. A faulty one is a 400. */
export function numberFormat(source: string): NumberFormat {
  const pattern = parsePattern(source);
  return {
    format: (value) => formatNumber(value, pattern),
    parse(text) {
      const negative = parseMagnitude(text, pattern.negative, pattern);
      return negative === undefined ? parseMagnitude(text, pattern.positive, pattern) : -negative;
    },
  };
}
