import { getOwn, isJsonObject, type JsonObject } from '../json.ts';
import { rewriteFormat } from './dates.ts';
import { eachNamed, isOff, without, type Rewrite } from './place.ts';

/** A filter's `_name` once stood beside the field, and now goes among the field's options. */
const nameInside: Rewrite = (options, place) => {
  const fields = Object.keys(options).filter((key) => key !== '_name');
  if (typeof options._name !== 'string' || fields.length !== 1) return options;
  place.at('_name').note("[_name] now goes among the field's options");
  const held = options[fields[0]];
  return { [fields[0]]: { ...(isJsonObject(held) ? held : { value: held }), _name: options._name } };
};

const bounds: Rewrite = (given, place) => {
  let options = rewriteFormat(given, place);
  for (const [old, flag, open, closed] of [
    ['from', 'include_lower', 'gt', 'gte'],
    ['to', 'include_upper', 'lt', 'lte'],
  ]) {
    const name = isOff(options[flag]) ? open : closed;
    options = options[old] === null ? place.drop(options, [old]) : place.rename(options, { [old]: name });
    if (!(old in options)) options = place.drop(options, [flag]);
  }
  return options;
};

const range: Rewrite = (given, place) => {
  const options = typeof given.execution === 'string' ? place.drop(given, ['execution']) : given;
  return { range: nameInside(eachNamed(bounds)(options, place), place) };
};

const terms: Rewrite = (options, place) => {
  // A field holds a list or a lookup, so a scalar under one of these names is an option.
  const old = ['execution', 'minimum_match', 'minimum_should_match', 'disable_coord'].filter(
    (key) => options[key] !== undefined && typeof options[key] !== 'object',
  );
  const plain = place.drop(options, old);
  const field = Object.keys(plain).find((key) => Array.isArray(plain[key]));
  const needsAll = typeof options.execution === 'string' && options.execution.startsWith('and');
  const least = needsAll ? '100%' : options[old.find((key) => key.startsWith('minimum')) ?? ''];
  if (old.length === 0 || field === undefined || least === undefined) return { terms: plain };
  place.note('a [terms] that needs several of its values is now [bool] with one [term] for each');
  const should = (plain[field] as JsonObject[]).map((value) => ({ term: { [field]: value } }));
  return { bool: { should, minimum_should_match: least, ...without(plain, field) } };
};

const MATCH_KINDS = { boolean: 'match', phrase: 'match_phrase', phrase_prefix: 'match_phrase_prefix' };

const matching =
  (written: string): Rewrite =>
  (fields, place) => {
    const [field, ...others] = Object.keys(fields);
    if (field === undefined || others.length > 0) return { [written]: fields };
    const held = fields[field];
    let options = isJsonObject(held) ? place.at(field).drop(held, ['cutoff_frequency']) : { query: held };
    const named = typeof options.type === 'string' ? getOwn(MATCH_KINDS, options.type) : undefined;
    const kind = named ?? written;
    if (named) {
      place
        .at(field)
        .at('type')
        .note(`the type [${options.type as string}] is now the query [${kind}]`);
      options = without(options, 'type', kind === 'match' ? 'slop' : 'operator');
    }
    if (field !== '_all') return { [kind]: { [field]: isJsonObject(held) ? options : held } };
    place.at(field).note('the [_all] field is gone; [multi_match] searches every field');
    const type = kind === 'match' ? ('fuzziness' in options ? 'best_fields' : 'cross_fields') : kind.slice(6);
    return { multi_match: { ...options, fields: ['*'], type, lenient: true } };
  };

const TEXT_HINTS = [
  'all_fields',
  'auto_generate_phrase_queries',
  'cutoff_frequency',
  'locale',
  'lowercase_expanded_terms',
  'split_on_whitespace',
  'use_dis_max',
];

const acrossFields =
  (kind: string): Rewrite =>
  (given, place) => {
    let options = place.drop(given, TEXT_HINTS);
    if (isOff(given.use_dis_max)) options = { tie_breaker: 1, ...options };
    if (options.default_field === '_all') options = place.drop(options, ['default_field']);
    const { fields } = options;
    if (!Array.isArray(fields) || !fields.includes('_all')) return { [kind]: options };
    place.at('fields').note('the [_all] field is now [*]');
    return {
      [kind]: { lenient: true, ...options, fields: fields.map((name) => (name === '_all' ? '*' : name)) },
    };
  };

const missing: Rewrite = (options, place) => {
  place.note('[missing] is now [bool] with [must_not] and [exists]');
  return { bool: { must_not: { exists: without(options, 'existence', 'null_value') } } };
};

const everything =
  (kind: string): Rewrite =>
  (options, place) => {
    if (options.value === undefined) return { [kind]: options };
    place.note(`[${kind}] no longer narrows a search`);
    return { match_all: {} };
  };

const geo =
  (kind: string): Rewrite =>
  (given, place) => {
    const hints = ['optimize_bbox', 'type'].filter((key) =>
      ['memory', 'indexed', 'none'].includes(given[key] as string),
    );
    if (given.distance_type === 'sloppy_arc') hints.push('distance_type');
    return { [kind]: place.drop(given, hints) };
  };

const renamed =
  (old: string, kind: string, rule: Rewrite): Rewrite =>
  (options, place) => {
    place.note(`[${old}] is now [${kind}]`);
    return rule(options, place);
  };

const valued =
  (kind: string): Rewrite =>
  (options, place) => ({
    [kind]: nameInside(eachNamed((held, at) => at.rename(held, { [kind]: 'value' }))(options, place), place),
  });

/** Rules for the queries that hold no other. Each takes the options and returns the whole query. */
export const LEAF_RULES = new Map<string, Rewrite>([
  ['range', range],
  ['numeric_range', renamed('numeric_range', 'range', range)],
  ['terms', terms],
  ['in', renamed('in', 'terms', terms)],
  ['missing', missing],
  ['geo_bbox', renamed('geo_bbox', 'geo_bounding_box', geo('geo_bounding_box'))],
  ['ids', (options, place) => ({ ids: place.drop(options, ['type', 'types']) })],
  ...['term', 'prefix'].map((kind) => [kind, valued(kind)] as const),
  ...['type', 'limit'].map((kind) => [kind, everything(kind)] as const),
  ...['geo_distance', 'geo_bounding_box'].map((kind) => [kind, geo(kind)] as const),
  ...Object.values(MATCH_KINDS).map((kind) => [kind, matching(kind)] as const),
  ...['multi_match', 'query_string', 'simple_query_string'].map(
    (kind) => [kind, acrossFields(kind)] as const,
  ),
]);
