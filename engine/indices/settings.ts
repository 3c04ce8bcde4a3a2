import { z } from 'zod';
import { parseDuration } from '../mapping/dates/duration.ts';
import { at, badRequest } from '../protocol/errors.ts';
import { matchesGlob } from '../protocol/filter-path.ts';
import { getOwn, isJsonObject, setOwn, type Json, type JsonObject } from '../protocol/json.ts';
import { flag, integer, jsonObject, number, oneOrMany, parseOptions, scalar } from '../protocol/options.ts';
import type { IndexReader } from '../segment/reader.ts';

/** Settings that say how documents are stored, and so cannot change. */
const fixed = {
  number_of_shards: integer(1, 1024),
  number_of_routing_shards: integer(1, 1024),
  analysis: jsonObject(),
  'similarity.default.type': z.literal('BM25'),
  'similarity.default.k1': number(z.number().min(0)),
  'similarity.default.b': number(z.number().min(0).max(1)),
  'mapping.coerce': flag(),
  'mapping.ignore_malformed': flag(),
};

const changeable = {
  number_of_replicas: integer(),
  refresh_interval: scalar(),
  'query.default_field': oneOrMany(z.string()),
  'merge.policy.segments_per_tier': integer(2),
  'blocks.write': flag(),
  'blocks.read_only': flag(),
  'blocks.read_only_allow_delete': flag(),
};

const schema = z.strictObject({ ...fixed, ...changeable }).partial();

/** Settings that tune a cluster or raise its limits. None can change an answer here, so they are only kept. */
const HINT =
  /^(auto_expand_replicas|codec|priority|gc_deletes|max_(ngram_diff|shingle_diff|terms_count|(inner_)?result_window)|(translog|sort|merge|store|routing|unassigned|soft_deletes|requests\.cache|queries\.cache|search\.idle|search\.slowlog|indexing\.slowlog|write)\..+|mapping\.\w+\.limit)$/;

/** Settings by their dotted names without `index.`, however the request nests them. `analysis` stays one object. */
export function flattenSettings(given: JsonObject): JsonObject {
  const flat: JsonObject = {};
  const visit = (value: Json | undefined, keys: string[]) => {
    if (isJsonObject(value) && (Object.keys(value).length > 0 || !keys.includes('analysis'))) {
      for (const [key, inner] of Object.entries(value)) visit(inner, [...keys, ...key.split('.')]);
      return;
    }
    const parts = keys[0] === 'index' ? keys.slice(1) : keys;
    if (value !== undefined) setNested(flat, parts[0] === 'analysis' ? parts : [parts.join('.')], value);
  };
  visit(given, []);
  return flat;
}

function setNested(top: JsonObject, keys: readonly string[], value: Json): void {
  let object = top;
  for (const key of keys.slice(0, -1)) {
    if (!isJsonObject(getOwn(object, key))) setOwn(object, key, {});
    object = object[key] as JsonObject;
  }
  setOwn(object, keys[keys.length - 1], value);
}

/** Checks flat settings, and gives each its type. A null stands for the default. */
export function checkSettings(flat: JsonObject): JsonObject {
  const entries = Object.entries(flat).filter(([, value]) => value !== null);
  const known = entries.filter(([name]) => Object.hasOwn(schema.shape, name) || !HINT.test(name));
  const parsed = parseOptions(schema, Object.fromEntries(known), ['settings']);
  const settings = { ...Object.fromEntries(entries), ...parsed };
  at(['settings', 'refresh_interval'], () => refreshMillis(settings));
  if ((parsed.number_of_routing_shards ?? 0) % (parsed.number_of_shards ?? 1) !== 0) {
    throw badRequest('must be a multiple of [number_of_shards]', ['settings', 'number_of_routing_shards']);
  }
  return settings;
}

export function updateSettings(current: JsonObject, changes: JsonObject): JsonObject {
  const name = Object.keys(changes).find((key) => Object.hasOwn(fixed, key));
  if (name === undefined) return checkSettings({ ...current, ...changes });
  throw badRequest(
    `[index.${name}] cannot be changed; create an index that has it, and [_reindex] into that`,
  );
}

function* leavesOf(value: Json | undefined, keys: readonly string[]): Generator<[readonly string[], Json]> {
  if (isJsonObject(value))
    for (const [key, inner] of Object.entries(value)) yield* leavesOf(inner, [...keys, ...key.split('.')]);
  else yield [keys, Array.isArray(value) ? value.map(String) : `${value}`];
}

/** As `GET _settings` shows them: every value a string, and only those that `names` match. */
export function describeSettings(index: IndexReader, { flat = false, names = '*' }): JsonObject {
  const { name: provided_name, uuid } = index.snapshot;
  const all = { number_of_shards: 1, number_of_replicas: 0, provided_name, uuid, ...index.settings };
  const described: JsonObject = {};
  for (const [keys, value] of leavesOf(all, ['index'])) {
    const name = keys.join('.');
    const isWanted = names.split(',').some((pattern) => pattern === '_all' || matchesGlob(pattern, name));
    if (isWanted) setNested(described, flat ? [name] : keys, value);
  }
  return described;
}

/** How long a write may stay hidden from searches. */
export function refreshMillis(settings: JsonObject): number {
  const millis = parseDuration(`${(settings.refresh_interval ?? '1s') as string | number}`);
  return millis < 0 ? Infinity : millis;
}
