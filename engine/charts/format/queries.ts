import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../../protocol/json.ts';
import { inZone } from './dates.ts';

const SIGNS = { gt: '>', gte: '≥', lt: '<', lte: '≤' };
const FIELD_KINDS = ['term', 'terms', 'match', 'match_phrase', 'prefix', 'wildcard', 'regexp', 'fuzzy'];

function words(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(words).join(', ');
  return typeof value === 'string' && value !== '' ? value : stringifyJson(value ?? null);
}

/** A query in a few words, such as `status: 500`. */
export function describeQuery(query: Json | undefined, zone: string): string {
  const [kind, body] = (isJsonObject(query) && Object.entries(query)[0]) || [''];
  if (!isJsonObject(body)) return words(query);
  const [key, held] = Object.entries(body).find(([name]) => name !== 'boost' && name !== '_name') ?? [''];
  const field = key.replace(/\.keyword$/, '');
  if (FIELD_KINDS.includes(kind)) {
    const value = words(isJsonObject(held) ? (held.value ?? held.query ?? held) : held);
    return `${field}: ${value}${kind === 'prefix' ? '*' : ''}`;
  }
  if (kind === 'range' && isJsonObject(held)) return `${field}: ${describeBounds(held, zone)}`;
  if (kind === 'exists') return `${words(body.field)} exists`;
  if (kind === 'nested') return describeQuery(body.query, zone);
  if (kind === 'bool') return describeBool(body, zone);
  if (typeof body.query === 'string') return body.query;
  return `${kind.replaceAll('_', ' ')}${kind.startsWith('geo_') ? `: ${field}` : ''}`;
}

function describeBool(bool: JsonObject, zone: string): string {
  const describe = (queries: Json | undefined) =>
    [queries ?? []].flat().map((query) => {
      const text = describeQuery(query, zone);
      return / (and|or) /.test(text) ? `(${text})` : text;
    });
  const [required, either] = [
    [...describe(bool.must), ...describe(bool.filter)],
    describe(bool.should).join(' or '),
  ];
  const parts = [...required, ...describe(bool.must_not).map((text) => `not ${text}`)];
  if (either && (required.length === 0 || bool.minimum_should_match))
    parts.push(parts.length > 0 ? `(${either})` : either);
  return parts.join(' and ') || 'everything';
}

/** `≥ 10, < 20`, or a span of time in `zone`. */
export function describeBounds(bounds: JsonObject, zone: string): string {
  const given = Object.entries(SIGNS).filter(([key]) => (bounds[key] ?? null) !== null);
  const isTime = (key: string) => typeof bounds[key] === 'string' || bounds.format !== undefined;
  const instants = given.flatMap(([key]) => (isTime(key) ? (instantOf(bounds[key], bounds) ?? []) : []));
  if (instants.length === 0 || instants.length < given.length) {
    return given.map(([key, sign]) => `${sign} ${words(bounds[key])}`).join(', ') || 'any';
  }
  const format = timeFormat(instants, zone);
  if (instants.length === 2) return format.formatRange(instants[0], instants[1]);
  return `${given[0][1]} ${format.format(instants[0])}`;
}

export function isZone(zone: Json | undefined): zone is string {
  try {
    return typeof zone === 'string' && Boolean(Temporal.Now.zonedDateTimeISO(zone));
  } catch {
    return false;
  }
}

/** The instant that a bound names. None for date math and other formats, which only the engine reads. */
export function instantOf(bound: Json | undefined, { format, time_zone }: JsonObject): number | undefined {
  const isMillis = typeof bound === 'number' ? format !== 'epoch_second' : format === 'epoch_millis';
  if (isMillis) return Math.abs(Number(bound)) <= 8.64e15 ? Number(bound) : undefined;
  if (typeof bound !== 'string' || !/^\d{4}-\d\d-\d\d/.test(bound)) return undefined;
  try {
    if (/T.*[Z+-]/.test(bound)) return Temporal.Instant.from(bound).epochMilliseconds;
    return Temporal.PlainDateTime.from(bound).toZonedDateTime(isZone(time_zone) ? time_zone : 'UTC')
      .epochMilliseconds;
  } catch {
    return undefined;
  }
}

/** Dates, with times only as fine as the instants need. */
export function timeFormat(instants: readonly number[], zone: string): Intl.DateTimeFormat {
  const times = instants.map((millis) => inZone(millis, zone));
  const seconds = times.some(({ second }) => second > 0);
  const clock = seconds || times.some(({ hour, minute }) => hour + minute > 0);
  const timeStyle = seconds ? 'medium' : clock ? 'short' : undefined;
  return new Intl.DateTimeFormat('en', {
    dateStyle: 'medium',
    timeStyle,
    hourCycle: 'h23',
    timeZone: times[0].timeZoneId,
  });
}
