import { parse } from 'jsonc-parser';
import type { Outline } from '../../mapping/outline.ts';
import { isJsonObject, type JsonObject } from '../../protocol/json.ts';

/** What an export wraps each document in: a search hit, a `_bulk` action on the line above, or a GeoJSON feature. */
export type Envelope = 'hit' | 'action' | 'feature';

export const BULK_ACTIONS = ['index', 'create', 'update', 'delete'];
const ACTION_KEYS =
  /^(_.+|routing|version|version_type|if_seq_no|if_primary_term|pipeline|require_alias|dynamic_templates|retry_on_conflict)$/;
const HIT_KEYS = /^(_.+|sort|fields|highlight|found)$/;

/** The envelope that a file's first record is, if any. */
export function envelopeOf(text: string): Envelope | undefined {
  const record: unknown = parse(text);
  if (!isJsonObject(record)) return undefined;
  const keys = Object.keys(record);
  if (isJsonObject(record._source) && keys.every((key) => HIT_KEYS.test(key))) return 'hit';
  if (record.type === 'Feature' && 'geometry' in record) return 'feature';
  const action = keys.length === 1 && BULK_ACTIONS.includes(keys[0]) ? record[keys[0]] : undefined;
  return isJsonObject(action) && Object.keys(action).every((key) => ACTION_KEYS.test(key))
    ? 'action'
    : undefined;
}

/** A feature's id and properties, with its point as `geometry`. Any other shape is kept as `geometry_shape`. */
export function documentOfFeature(record: JsonObject): JsonObject {
  if (record.type !== 'Feature') return record;
  const { id, properties, geometry } = record;
  const document: JsonObject = { id, ...(isJsonObject(properties) ? properties : {}) };
  if (!isJsonObject(geometry)) return document;
  return geometry.type === 'Point' ? { ...document, geometry } : { ...document, geometry_shape: geometry };
}

/** The mapping of what `documentOfFeature` adds. */
export const FEATURE_FIELDS: Outline['fields'] = [
  ['geometry', { type: 'geo_point' }],
  ['geometry_shape', { type: 'object', enabled: false }],
];
