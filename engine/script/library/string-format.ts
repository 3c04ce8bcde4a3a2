import { raise } from '../runtime/exceptions.ts';
import { spendOnText } from '../runtime/meter.ts';
import { classOf, textOf, typeOf, unbox, type Value } from '../runtime/values.ts';
import type { Long } from '../runtime/arithmetic.ts';

const SPECIFIER = /%(?:(\d{1,3})\$)?([-+0,]{0,4})(\d{1,4})?(?:\.(\d{1,2}))?(.?)/gs;

function convert(
  conversion: string,
  value: Value,
  precision: number | undefined,
  useGrouping: boolean,
): string {
  if (conversion === 's' || conversion === 'c' || value === null) return textOf(value).slice(0, precision);
  if (conversion === 'b') return String(value !== false);
  const type = typeOf(value);
  const number = unbox(value) as Long;
  if (['int', 'long', 'short', 'byte'].includes(type)) {
    if (conversion === 'd') return useGrouping ? number.toLocaleString('en') : String(number);
    if (conversion === 'x') return BigInt.asUintN(type === 'long' ? 64 : 32, BigInt(number)).toString(16);
  } else if (type === 'double' || type === 'float') {
    const digits = precision ?? 6;
    if (!Number.isFinite(number)) return String(number);
    if (conversion === 'e')
      return Number(number)
        .toExponential(digits)
        .replace(/(?<=e[+-])\d$/, '0$&');
    if (conversion === 'f') return fixedFormat(digits, useGrouping).format(number);
  }
  return raise('IllegalArgumentException', `[%${conversion}] cannot format a [${classOf(value)}]`);
}

const fixedFormats: Intl.NumberFormat[] = [];

/** Intl rounds the shortest decimal form half up, as Java does; `toFixed` rounds the binary value. */
function fixedFormat(digits: number, useGrouping: boolean): Intl.NumberFormat {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping };
  return (fixedFormats[digits * 2 + Number(useGrouping)] ??= new Intl.NumberFormat('en', options));
}

/** Java's `String.format`, for `%s`, `%c`, `%b`, `%d`, `%x`, `%f` and `%e`. */
export function formatText(template: string, args: readonly Value[]): string {
  let next = 0;
  let length = template.length;
  const fill = (
    whole: string,
    ...[index, flags = '', width, precision, letter = '']: (string | undefined)[]
  ) => {
    if (letter === '%' || letter === 'n') return letter === '%' ? '%' : '\n';
    const value = args[index ? Number(index) - 1 : next++];
    if (value === undefined) raise('IllegalArgumentException', `there is no argument for [${whole}]`);
    let text = convert(
      letter.toLowerCase(),
      value,
      precision ? Number(precision) : undefined,
      flags.includes(','),
    );
    if (letter !== letter.toLowerCase()) text = text.toUpperCase();
    if (flags.includes('+') && !text.startsWith('-')) text = `+${text}`;
    const padding = Math.max(0, Number(width ?? 0) - text.length);
    spendOnText((length += text.length + padding));
    if (flags.includes('0')) return text.replace(/^[+-]?/, (sign) => sign + '0'.repeat(padding));
    return flags.includes('-') ? text + ' '.repeat(padding) : ' '.repeat(padding) + text;
  };
  return template.replaceAll(SPECIFIER, fill);
}
