import { javaDouble } from '../../mapping/number-format.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { wrapLong } from '../runtime/arithmetic.ts';
import { raise } from '../runtime/exceptions.ts';
import { spend } from '../runtime/meter.ts';
import type { JavaObject } from '../runtime/values.ts';
import { defineClass } from './definition.ts';
import { enumOf, type Constant } from './enums.ts';

/** Whether a quotient moves away from zero. `half` compares what is left over with one half. */
type Rounding = (half: number, positive: boolean, odd: boolean) => boolean;

const ROUNDINGS = {
  UP: () => true,
  DOWN: () => false,
  CEILING: (_, positive) => positive,
  FLOOR: (_, positive) => !positive,
  HALF_UP: (half) => half >= 0,
  HALF_DOWN: (half) => half > 0,
  HALF_EVEN: (half, _, odd) => half > 0 || (half === 0 && odd),
  UNNECESSARY: () => raise('ArithmeticException', 'this needs rounding, so it needs a RoundingMode'),
} satisfies Record<string, Rounding>;

const abs = (value: bigint) => (value < 0n ? -value : value);
const signOf = (value: bigint) => Math.sign(Number(value));

function tenTo(power: number): bigint {
  checkLimit('scriptDigits', power);
  return 10n ** BigInt(Math.max(0, power));
}

/** `digits` with `scale` of them after the point. */
class BigDecimal implements JavaObject {
  readonly javaClass = 'BigDecimal';
  readonly digits: bigint;
  readonly scale: number;

  constructor(digits: bigint, scale: number) {
    const length = Math.max(digits.toString().length, Math.abs(scale));
    checkLimit('scriptDigits', length);
    spend(length);
    this.digits = digits;
    this.scale = scale;
  }

  static parse(this: void, text: string): BigDecimal {
    const [, whole, fraction = '', exponent = 0] =
      /^([+-]?\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,9}))?$/.exec(text.slice(0, 10_000)) ?? [];
    if (!/\d/.test((whole ?? '') + fraction))
      raise('NumberFormatException', `[${text.slice(0, 80)}] is not a number`);
    return new BigDecimal(BigInt(whole + fraction), fraction.length - Number(exponent));
  }

  rescale(scale: number, rounding: Rounding = ROUNDINGS.UNNECESSARY): BigDecimal {
    const [top, bottom] = [this.digits * tenTo(scale - this.scale), tenTo(this.scale - scale)];
    const [quotient, rest] = [top / bottom, abs(top % bottom)];
    const away = rest !== 0n && rounding(signOf(2n * rest - bottom), top > 0n, quotient % 2n !== 0n);
    return new BigDecimal(away ? quotient + BigInt(signOf(top)) : quotient, scale);
  }

  add(other: BigDecimal, sign = 1n): BigDecimal {
    const scale = Math.max(this.scale, other.scale);
    return new BigDecimal(this.rescale(scale).digits + sign * other.rescale(scale).digits, scale);
  }

  compareTo(other: BigDecimal): number {
    return signOf(this.add(other, -1n).digits);
  }

  identity(): string {
    return `decimal ${this.toString()}`;
  }

  toJson(): number {
    return Number(this.toString());
  }

  toString(): string {
    const text = (abs(this.digits) * tenTo(-this.scale)).toString().padStart(this.scale + 1, '0');
    return (
      (this.digits < 0n ? '-' : '') +
      (this.scale > 0 ? `${text.slice(0, -this.scale)}.${text.slice(-this.scale)}` : text)
    );
  }
}

const BIG_DECIMAL = defineClass<BigDecimal>({
  name: 'BigDecimal',
  extends: ['Comparable'],
  methods: {
    'BigDecimal add(BigDecimal)': (self, other: BigDecimal) => self.add(other),
    'BigDecimal subtract(BigDecimal)': (self, other: BigDecimal) => self.add(other, -1n),
    'BigDecimal multiply(BigDecimal)': (self, other: BigDecimal) =>
      new BigDecimal(self.digits * other.digits, self.scale + other.scale),
    'BigDecimal setScale(int)': (self, scale: number) => self.rescale(scale),
    'BigDecimal setScale(int, RoundingMode)': (self, scale: number, mode: Constant<Rounding>) =>
      self.rescale(scale, mode.meaning),
    'BigDecimal negate()': ({ digits, scale }) => new BigDecimal(-digits, scale),
    'BigDecimal abs()': ({ digits, scale }) => new BigDecimal(abs(digits), scale),
    'int signum()': ({ digits }) => signOf(digits),
    'int scale()': ({ scale }) => scale,
    'double doubleValue()': (self) => self.toJson(),
    'long longValue()': (self) => wrapLong(self.rescale(0, ROUNDINGS.DOWN).digits),
    'int intValue()': (self) => Number(BigInt.asIntN(32, self.rescale(0, ROUNDINGS.DOWN).digits)),
    'String toPlainString()': (self) => self.toString(),
  },
  statics: {
    'BigDecimal ZERO': () => new BigDecimal(0n, 0),
    'BigDecimal ONE': () => new BigDecimal(1n, 0),
    'BigDecimal new(String)': BigDecimal.parse,
    'BigDecimal valueOf(double)': (value: number) => BigDecimal.parse(javaDouble(value)),
  },
});

const ROUNDING_MODE = defineClass({
  name: 'RoundingMode',
  extends: ['Enum'],
  statics: enumOf<Rounding>('RoundingMode', ROUNDINGS).statics,
});

export const DECIMAL_CLASSES = [BIG_DECIMAL, ROUNDING_MODE];
