import { isJsonObject, type Json, type JsonObject } from '../protocol/json.ts';
import { kindNamedIn } from '../protocol/kinds.ts';

export interface RequestedAggregation {
  readonly name: string;
  readonly kind: string;
  readonly options: JsonObject;
  /** The object that holds its kind and its children. */
  readonly node: JsonObject;
  /** `aggs` or `aggregations`, as its parent spells it. */
  readonly key: string;
}

/** The well-formed aggregations directly under a search or another aggregation. */
export function aggregationsIn(holder: Json | undefined): RequestedAggregation[] {
  if (!isJsonObject(holder)) return [];
  const key = holder.aggs === undefined ? 'aggregations' : 'aggs';
  const children = holder[key];
  return Object.entries(isJsonObject(children) ? children : {}).flatMap(([name, node]) => {
    if (!isJsonObject(node)) return [];
    const kind = kindNamedIn(node);
    const options = kind === undefined ? undefined : node[kind];
    return kind !== undefined && isJsonObject(options) ? [{ name, kind, options, node, key }] : [];
  });
}

/** Every aggregation under `holder`, parents first. */
export function everyAggregation(holder: Json | undefined): RequestedAggregation[] {
  return aggregationsIn(holder).flatMap((child) => [child, ...everyAggregation(child.node)]);
}
