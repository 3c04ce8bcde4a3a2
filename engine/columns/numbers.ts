import {
  assembleColumn,
  BLOCK,
  codesFor,
  DOUBLES,
  type Codes,
  type Column,
  type Encoding,
  type RowLayout,
} from './column.ts';
import { kernel } from './kernel.ts';

const MOST_SCALE = 1e9;
/** Under this, scaled integers and their differences are exact, and scaling by ten more keeps a decimal exact. */
const MOST_SCALED = 2 ** 50;

export function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestCommonDivisor(b, a % b);
}

/** The least power of ten from `from` on that makes every value whole, or one above `most`. Widens `extremes`. */
const findScale = kernel((values: Float64Array, from: number, most: number, extremes: Float64Array) => {
  let scale = from;
  let min = extremes[0];
  let max = extremes[1];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    extremes[0] = min = Math.min(min, value);
    extremes[1] = max = Math.max(max, value);
    if (Math.floor(value) === value) continue;
    while (scale <= most && Math.floor(value * scale + 0.5) / scale !== value) scale *= 10;
  }
  return scale;
});

/** The first position from `from` on whose distance from `base` is no multiple of `step`, or else the length. */
const findOffStep = kernel(
  (values: Float64Array, from: number, scale: number, base: number, step: number) => {
    const inverse = step === 0 ? 0 : 1 / step;
    let at = from;
    for (; at < values.length; at++) {
      const distance = Math.floor(values[at] * scale + 0.5) - base;
      if (Math.floor(distance * inverse + 0.5) * step !== distance) break;
    }
    return at;
  },
);

/** Finds the narrowest exact form: integers or short decimals, as steps from the least of them. */
function chooseEncoding(values: Float64Array): Encoding & { high: number } {
  const extremes = Float64Array.of(Infinity, -Infinity);
  let scale = 1;
  for (let at = 0; at < values.length && scale <= MOST_SCALE; at += BLOCK)
    scale = findScale(values.subarray(at, at + BLOCK), scale, MOST_SCALE, extremes);
  const [min, max] = extremes;
  if (scale > MOST_SCALE || !(Math.max(-min, max) * scale < MOST_SCALED) || values.length === 0)
    return { ...DOUBLES, high: Infinity };

  const base = Math.round(min * scale) + 0;
  let step = 0;
  for (let at = 0; step !== 1; at++) {
    at = findOffStep(values, at, scale, base, step);
    if (at === values.length) break;
    step = greatestCommonDivisor(Math.floor(values[at] * scale + 0.5) - base, step);
  }
  step ||= 1;
  return { base, step, scale, integral: true, high: (Math.round(max * scale) - base) / step };
}

const toCodes = kernel(
  (values: Float64Array, base: number, step: number, scale: number, unit: boolean, codes: Codes) => {
    for (let at = 0; at < values.length; at++) {
      const distance = Math.floor(values[at] * scale + 0.5) - base;
      codes[at] = unit ? distance : distance / step;
    }
  },
);

/** Encodes finite numbers. The column may keep `values` and `minors` as its own. */
export function encodeNumbers(layout: RowLayout, values: Float64Array, minors?: Float64Array): Column {
  const encoding = chooseEncoding(values);
  if (!encoding.integral) return assembleColumn(layout, encoding, values, minors);
  const codes = codesFor(encoding.high, values.length);
  toCodes(values, encoding.base, encoding.step, encoding.scale, encoding.step === 1, codes);
  return assembleColumn(layout, encoding, codes, minors);
}

const fromCodes = kernel((codes: Codes, base: number, step: number, scale: number, values: Float64Array) => {
  for (let at = 0; at < codes.length; at++) values[at] = (base + codes[at] * step) / scale;
});

/** Every value of a column, in a new array. */
export function decodeNumbers({
  codes,
  base,
  step,
  scale,
}: Encoding & { readonly codes: Codes }): Float64Array {
  const values = new Float64Array(codes.length);
  fromCodes(codes, base, step, scale, values);
  return values;
}
