import type { z } from 'zod';
import { badRequest, type RequestPath } from '../../protocol/errors.ts';
import { getOwn, type Json, type JsonObject } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { parseObject, parseOptions } from '../../protocol/options.ts';
import { didYouMean } from '../../protocol/suggestions.ts';
import { onlyEntry } from '../../query/query.ts';
import type { AggregationKind, AggregationNode } from './kind.ts';

export type Registry = Readonly<Record<string, AggregationKind>>;

const schemas = new Map<AggregationKind, z.ZodType>();

const refuse = (reason: string, path: RequestPath) => badRequest(reason, path, 'parsing_exception');

/** Checks the aggregations that a request, or an aggregation of type `parent`, holds. */
export function parseAggregations(
  holder: JsonObject,
  kinds: Registry,
  path: RequestPath = [],
  parent?: string,
) {
  const { aggs, aggregations } = holder;
  if (aggs !== undefined && aggregations !== undefined)
    throw refuse('has both [aggs] and [aggregations]', path);
  if (aggs === undefined && aggregations === undefined) return [];
  checkLimit('aggregationDepth', path.length / 2 + 1);
  const listPath = [...path, aggs === undefined ? 'aggregations' : 'aggs'];
  return Object.entries(parseObject(aggs ?? aggregations, listPath)).map(([name, json]) =>
    parseNode(name, json, kinds, [...listPath, name], parent),
  );
}

function parseNode(
  name: string,
  json: Json | undefined,
  kinds: Registry,
  path: RequestPath,
  parent?: string,
): AggregationNode {
  if (/[[\]>]|^$/.test(name)) throw refuse('a name must not be empty, or hold any of [ ] >', path);
  const holder = parseObject(json, path);
  const { aggs, aggregations, meta, ...rest } = holder;
  const [type, body] = onlyEntry(rest, 'kind of aggregation', path);
  const kind = getOwn(kinds, type);
  if (!kind) throw refuse(`unknown aggregation [${type}]${didYouMean(type, Object.keys(kinds))}`, path);
  if (kind.role !== 'bucket' && Object.keys(aggs ?? aggregations ?? {}).length > 0) {
    throw refuse(`[${type}] makes no buckets, so it cannot hold aggregations`, path);
  }
  if (kind.ignoresQuery && parent) throw refuse(`[${type}] can stand only at the top level`, path);
  // A metric may also stand further down, and finds its own way up.
  if (kind.parents && kind.role !== 'metric' && !kind.parents.includes(parent ?? '')) {
    throw refuse(`[${type}] must stand directly under one of [${kind.parents.join(', ')}]`, path);
  }
  if (!schemas.has(kind)) schemas.set(kind, kind.options());
  return {
    name,
    type,
    kind,
    path: [...path, type],
    options: parseOptions(schemas.get(kind)!, body, [...path, type]),
    meta: meta === undefined ? undefined : parseObject(meta, [...path, 'meta']),
    children: parseAggregations(holder, kinds, path, type),
  };
}
