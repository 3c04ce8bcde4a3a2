/** The number formats that a chart can be given, with a sample of each. */
export const NUMBER_FORMATS = {
  auto: 'Automatic',
  full: '1,234,567.89',
  compact: '1.2M',
  percent: '12.5% (of 0.125)',
  bytes: '1.2 MB',
  milliseconds: '1.2 s (of milliseconds)',
  dollars: '$1,234',
  euros: '€1,234',
} as const;

export type NumberFormat = keyof typeof NUMBER_FORMATS;

/** Writes a number in full, for tooltips, and briefly, for axes and labels. */
export interface NumberWriter {
  readonly full: (value: number | bigint) => string;
  /** `step` is the distance between an axis's ticks, which must all read differently. */
  readonly brief: (value: number, step?: number) => string;
}

const formats = new Map<string, Intl.NumberFormat>();

function write(value: number | bigint, options: Intl.NumberFormatOptions): string {
  const key = JSON.stringify(options);
  if (!formats.has(key))
    formats.set(key, new Intl.NumberFormat('en', { signDisplay: 'negative', ...options }));
  return formats.get(key)!.format(value);
}

const isExtreme = (size: number) => size >= 1e21 || (size > 0 && size < 1e-6);

/** Two decimals, or four significant digits where that shows more. */
export function fullNumber(value: number | bigint, minimumFractionDigits = 0): string {
  if (typeof value === 'number' && isExtreme(Math.abs(value)))
    return write(value, { notation: 'scientific' });
  const small = value > -1 && value < 1 && Number(Number(value).toFixed(2)) !== value;
  return write(
    value,
    small ? { maximumSignificantDigits: 4 } : { minimumFractionDigits, maximumFractionDigits: 2 },
  );
}

/** Every digit that tells a bucket's bound from its neighbours, with none of a double's noise. */
export function boundNumber(value: number): string {
  if (isExtreme(Math.abs(value))) return write(value, { notation: 'scientific' });
  // Years and status codes read wrongly with a separator.
  return write(value, { maximumSignificantDigits: Number.isInteger(value) ? 21 : 12, useGrouping: 'min2' });
}

export function briefNumber(value: number, step?: number): string {
  const size = Math.abs(value);
  const needed = step && size ? Math.floor(Math.log10(size)) - Math.floor(Math.log10(step)) + 2 : 3;
  const maximumSignificantDigits = Math.min(Math.max(needed, 3), 15);
  if (size >= 1e15 || isExtreme(size))
    return write(value, { notation: 'scientific', maximumSignificantDigits });
  const compact = size >= (step && step >= 1000 ? 1000 : 10_000) && maximumSignificantDigits <= 5;
  if (compact) return write(value, { notation: 'compact', maximumSignificantDigits });
  return write(value, size >= 100 && !step ? { maximumFractionDigits: 0 } : { maximumSignificantDigits });
}

export const PLAIN: NumberWriter = { full: fullNumber, brief: briefNumber };

function withAffixes(prefix: string, suffix: string, factor = 1): NumberWriter {
  const dress = (text: string) => text.replace(/^-?/, (sign) => sign + prefix) + suffix;
  return {
    full: (value) => dress(fullNumber(factor === 1 ? value : Number(value) * factor)),
    brief: (value, step) => dress(briefNumber(value * factor, step && step * factor)),
  };
}

const percent = withAffixes('', '%');

/** Of a number from 0 to 100. Only the whole reads as 100%. */
export const PERCENT: NumberWriter = {
  full: (value) => (value > 99.99 && value < 100 ? '>99.99%' : percent.full(value)),
  brief: (value, step) =>
    value > 99.9 && value < 100 - 1e-9 ? PERCENT.full(value) : percent.brief(value, step),
};

function inUnits(units: Record<string, number>): NumberWriter {
  const ladder = Object.entries(units);
  const brief = (value: number, step?: number) => {
    const [name, size] = ladder.findLast(([, least]) => Math.abs(value) >= least) ?? ladder[0];
    return `${briefNumber(value / size, step && step / size)} ${name}`;
  };
  return { full: (value) => brief(Number(value)), brief };
}

export const WRITERS: Record<Exclude<NumberFormat, 'auto'>, NumberWriter> = {
  full: {
    full: fullNumber,
    brief: (value, step) => (step ? write(value, { maximumSignificantDigits: 12 }) : fullNumber(value)),
  },
  compact: { full: (value) => briefNumber(Number(value)), brief: briefNumber },
  percent: withAffixes('', '%', 100),
  bytes: inUnits({ B: 1, kB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, PB: 1e15 }),
  milliseconds: inUnits({ ms: 1, s: 1e3, min: 6e4, h: 3.6e6, d: 8.64e7 }),
  dollars: withAffixes('$', ''),
  euros: withAffixes('€', ''),
};

const DECIMAL_PATTERN = /^([^#0;]*)[#0,.]*[#0]([^#0;]*)/;

export const isDecimalPattern = (pattern: string | undefined) => DECIMAL_PATTERN.test(pattern ?? '');

/** Keeps the currency, unit or per cent sign of a request's `format`, such as `$#,##0.00`. */
export function patternWriter(pattern: string | undefined): NumberWriter {
  const [, prefix = '', suffix = ''] = DECIMAL_PATTERN.exec(pattern ?? '') ?? [];
  const share = suffix.replaceAll(/'[^']*'/g, '').includes('%');
  return withAffixes(prefix.replaceAll("'", ''), suffix.replaceAll("'", ''), share ? 100 : 1);
}

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${fullNumber(count)} ${count === 1 ? one : many}`;
