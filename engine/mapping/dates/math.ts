import { badRequest } from '../../protocol/errors.ts';
import { DAY } from './calendar.ts';
import type { DateFormat } from './format.ts';
import { CALENDAR_STEPS, type LocalSteps } from './rounding.ts';
import { UTC, type Zone } from './zone.ts';

export interface DateMathOptions {
  readonly format: DateFormat;
  readonly zone?: Zone;
  readonly now: number;
  /** Take the last millisecond of a rounded or partial date, as `lte` and `gt` do. */
  readonly roundUp?: boolean;
}

const { year, month, week, day, hour, minute, second } = CALENDAR_STEPS;
const UNITS = new Map(
  Object.entries({ y: year, M: month, w: week, d: day, h: hour, H: hour, m: minute, s: second }),
);

/** Keeps arithmetic exact; about 140,000 years. */
const FARTHEST = 2 ** 52;

const refuse = (reason: string) => badRequest(reason, [], 'parse_exception');

/** A date, `now-1d/d` or `2020-01-01||+1M/M` as epoch milliseconds. */
export function parseDateMath(text: string, options: DateMathOptions): number {
  const { format, zone = UTC, now, roundUp = false } = options;
  if (text.startsWith('now')) return applyMath(now, text.slice(3), zone, roundUp);
  const bars = text.indexOf('||');
  const date = bars < 0 ? text : text.slice(0, bars);
  const anchor = format.parse(date, { zone, roundUp: roundUp && bars < 0 });
  if (anchor === undefined)
    throw refuse(`failed to parse date field [${date}] with format [${format.pattern}]`);
  return bars < 0 ? anchor : applyMath(anchor, text.slice(bars + 2), zone, roundUp);
}

function applyMath(anchor: number, math: string, zone: Zone, roundUp: boolean): number {
  let time = anchor;
  for (const [, operator, digits, letter] of math.matchAll(/(.)(\d*)(.?)/gs)) {
    if (!'+-/'.includes(operator)) throw refuse(`operator not supported for date math [${math}]`);
    if (!letter) throw refuse(`truncated date math [${math}]`);
    const unit = UNITS.get(letter);
    if (!unit) throw refuse(`unit [${letter}] not supported for date math [${math}]`);
    const amount = digits ? Number(digits) : 1;
    if (operator === '/') {
      if (amount !== 1) throw refuse(`rounding [/] can only be used on single unit types [${math}]`);
      time = onClock(time, unit.floor(time + zone.offsetAt(time)), zone);
      if (roundUp) time = add(time, unit, 1, zone) - 1;
    } else {
      if (!(Math.abs(time) + amount * unit.length < FARTHEST))
        throw refuse(`date math [${math}] is out of range`);
      time = add(time, unit, operator === '-' ? -amount : amount, zone);
    }
  }
  return time;
}

/** Days and longer move the calendar and keep the time of day; shorter units are elapsed time. */
function add(time: number, unit: LocalSteps, amount: number, zone: Zone): number {
  if (unit.length < DAY) return unit.add(time, amount);
  return onClock(time, unit.add(time + zone.offsetAt(time), amount), zone);
}

/** The instant at which the clock shows `local`; in an overlap, the one with the offset of `from`. */
function onClock(from: number, local: number, zone: Zone): number {
  const offset = zone.offsetAt(from);
  return zone.offsetAt(local - offset) === offset ? local - offset : zone.toInstant(local);
}
