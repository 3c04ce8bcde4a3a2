import { isJsonObject, type Json, type JsonObject } from '../../protocol/json.ts';
import { scalarOf } from './keys.ts';
import type { Frame, Scalar } from './model.ts';
import { listOf, objectOf, type AggregationNode } from './tree.ts';

type FlatRecord = Map<string, Scalar>;

/** Adds each value of a document under its dotted path. A list of several values stays JSON. */
function flatten(record: FlatRecord, object: Json | undefined, prefix = ''): FlatRecord {
  for (const [name, value] of Object.entries(objectOf(object))) {
    const only = Array.isArray(value) && value.length === 1 && !isJsonObject(value[0]) ? value[0] : value;
    if (isJsonObject(only)) flatten(record, only, `${prefix}${name}.`);
    else record.set(prefix + name, scalarOf(only));
  }
  return record;
}

function hitRecord({ _id, _source, fields }: JsonObject): FlatRecord {
  return flatten(flatten(flatten(new Map(), _source), fields), _id === undefined ? {} : { _id });
}

function pointRecords({ geometry, properties }: JsonObject): FlatRecord[] {
  const { type, coordinates } = objectOf(geometry);
  const order = listOf(objectOf(properties).sort_values);
  return (type === 'Point' ? [coordinates] : listOf(coordinates)).map((point, at) => {
    const [lon, lat] = listOf(point);
    return flatten(new Map(), at < order.length ? { lat, lon, sort: order[at] } : { lat, lon });
  });
}

/** The rows of a metric that answers with a list: documents, the fields of a matrix, or the points of a line. */
export function recordsOf(shape: AggregationNode['shape'], result: JsonObject): FlatRecord[] {
  switch (shape) {
    case 'matrix':
      return listOf(result.fields).map((field) => flatten(new Map(), field));
    case 'geo-line':
      return pointRecords(result);
    case 'top-metrics':
      return listOf(result.top)
        .map(objectOf)
        .map(({ sort, metrics }) => flatten(flatten(new Map(), { sort }), metrics));
    default:
      return listOf(objectOf(result.hits).hits).map(objectOf).map(hitRecord);
  }
}

export function recordKind(shape: AggregationNode['shape']): Frame['holds'] {
  if (shape === 'matrix') return 'fields';
  return shape === 'geo-line' ? 'points' : 'documents';
}
