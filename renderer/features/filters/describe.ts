import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../../../engine/protocol/json.ts';
import { headOf } from '../request/parse.ts';
import { clausesOf, isNegated } from './clauses.ts';
import { instantOf, timeFormat, zoneOf } from './time.ts';

const SIGNS = { gt: '>', gte: '≥', lt: '<', lte: '≤' };
const FIELD_KINDS = ['term', 'terms', 'match', 'match_phrase', 'prefix', 'wildcard', 'regexp', 'fuzzy'];

function words(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(words).join(', ');
  return typeof value === 'string' && value !== '' ? value : stringifyJson(value ?? null);
}

/** A query in a few words, such as `status: 500`. */
export function describeQuery(query: Json | undefined, zone: string): string {
  const [kind, body] = headOf(query);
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

/** Every filter of a request, for the caption of an exported chart. */
export function describeFilters(request: JsonObject): string[] {
  const zone = zoneOf(request);
  return clausesOf(request).map(
    (clause) => `${isNegated(clause) ? 'not ' : ''}${describeQuery(clause.query, zone)}`,
  );
}
