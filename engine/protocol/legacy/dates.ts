import type { Json, JsonObject } from '../json.ts';
import { renameKey, type Rewrite } from './place.ts';

const CAMEL_CASE_NAME = /^(?:strict|basic|date|epoch|hour|ordinal|time|week|weekyear|year)(?:[A-Z][a-z]*)+$/;
const QUOTED = /'[^']*'/g;

function modernizePattern(pattern: string): string {
  if (CAMEL_CASE_NAME.test(pattern))
    return pattern.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  // Joda's Y is the calendar year and Java's the week-based one, which makes no sense beside a month.
  const letters = pattern.replaceAll(QUOTED, '');
  if (!letters.includes('M') || letters.includes('w')) return pattern;
  return pattern.replaceAll(/'[^']*'|Y+/g, (part) => (part[0] === 'Y' ? part.toLowerCase() : part));
}

/** Joda's patterns and camel-case names in `format`. */
export const rewriteFormat: Rewrite = (node, place) => {
  if (typeof node.format !== 'string') return node;
  const format = node.format.split('||').map(modernizePattern).join('||');
  if (format === node.format) return node;
  place.at('format').note(`the format [${node.format}] is now written [${format}]`);
  return { ...node, format };
};

const CALENDAR_UNIT = /^(?:minute|hour|day|week|month|quarter|year|1[mhdwMqy])$/;
const MILLIS: Readonly<Record<string, number>> = { w: 6048e5, d: 864e5, h: 36e5, m: 6e4, s: 1e3, ms: 1 };

/** Weeks, fractions and bare milliseconds, in the largest unit of today that holds them whole. */
function fixedInterval(interval: Json): Json {
  if (interval === 'second') return '1s';
  if (typeof interval !== 'string' && typeof interval !== 'number') return interval;
  const [, amount, unit] = /^(\d+(?:\.\d+)?)(ms|[smhdw])?$/.exec(String(interval)) ?? [];
  if (!amount || (unit && unit !== 'w' && !amount.includes('.'))) return interval;
  const millis = Math.round(Number(amount) * MILLIS[unit ?? 'ms']);
  const whole = ['d', 'h', 'm', 's'].find((name) => millis % MILLIS[name] === 0) ?? 'ms';
  return `${millis / MILLIS[whole]}${whole}`;
}

/** The options of a `date_histogram`, as an aggregation or as a source of `composite`. */
export const rewriteDateHistogram: Rewrite = (given, place): JsonObject => {
  const node = place.rename(place.drop(given, ['pre_zone_adjust_large_interval']), { pre_zone: 'time_zone' });
  const { interval } = node;
  if (interval === undefined || 'calendar_interval' in node || 'fixed_interval' in node) return node;
  const calendar = typeof interval === 'string' && CALENDAR_UNIT.test(interval);
  const name = calendar ? 'calendar_interval' : 'fixed_interval';
  place.at('interval').note(`[interval] is now [${name}]`);
  return { ...renameKey(node, 'interval', name), [name]: calendar ? interval : fixedInterval(interval) };
};
