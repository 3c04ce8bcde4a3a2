import type { RequestPath } from '../../protocol/errors.ts';
import { getOwn, isJsonObject, type Json, type JsonObject } from '../../protocol/json.ts';
import {
  kindNamedIn,
  type AggregationDescription,
  type Kinds,
  type ResultShape,
} from '../../protocol/kinds.ts';

/** One aggregation of a request, with what its kind says of its answer. */
export interface AggregationNode {
  readonly name: string;
  readonly kind: string;
  readonly options: JsonObject;
  readonly role: AggregationDescription['role'];
  readonly shape: ResultShape;
  /** Where `options` stands in the request. */
  readonly path: RequestPath;
  /** Whether its kind can answer from a sketch, as a cluster always does. */
  readonly sketchable: boolean;
  readonly parent?: AggregationNode;
  readonly children: readonly AggregationNode[];
}

export const SKETCH_OPTIONS = ['tdigest', 'compression', 'hdr', 'precision_threshold'];

export const objectOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});
export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const textOf = (value: Json | undefined) => (typeof value === 'string' ? value : undefined);

/** The number in a value, where `"Infinity"`, `"NaN"` and null hold none. */
export function numberOf(value: Json | undefined): number | undefined {
  if (typeof value === 'bigint') return Number(value);
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

/** The aggregations directly under a request, or under the aggregation `parent` that stands at `path`. */
export function readTree(
  holder: JsonObject,
  kinds: Kinds['aggregations'],
  path: RequestPath = [],
  parent?: AggregationNode,
): AggregationNode[] {
  const spelling = holder.aggs ? 'aggs' : 'aggregations';
  return Object.entries(objectOf(holder[spelling])).map(([name, body]) =>
    readNode(name, objectOf(body), kinds, [...path, spelling, name], parent),
  );
}

export function readNode(
  name: string,
  body: JsonObject,
  kinds: Kinds['aggregations'],
  path: RequestPath,
  parent?: AggregationNode,
): AggregationNode {
  const kind = kindNamedIn(body) ?? '';
  // A cluster may know a kind that we do not. Whatever numbers it answers with are shown by name.
  const description = getOwn(kinds, kind);
  const children: AggregationNode[] = [];
  const node: AggregationNode = {
    name,
    kind,
    options: objectOf(body[kind]),
    role: description?.role ?? 'metric',
    shape: description?.shape ?? 'stats',
    path: [...path, kind],
    sketchable: SKETCH_OPTIONS.some((option) => option in objectOf(description?.options.properties)),
    parent,
    children,
  };
  children.push(...readTree(body, kinds, path, node));
  return node;
}

/** A node's answer within a bucket. Under `typed_keys` its name follows a type and `#`. */
export function resultOf(bucket: JsonObject, node: AggregationNode): JsonObject | undefined {
  const plain = getOwn(bucket, node.name);
  if (isJsonObject(plain)) return plain;
  const typed = Object.keys(bucket).find((key) => key.slice(key.indexOf('#') + 1) === node.name);
  const result = typed === undefined ? undefined : bucket[typed];
  return isJsonObject(result) ? result : undefined;
}

/** The node and those above it, outermost first. */
export function lineageOf(node: AggregationNode | undefined): AggregationNode[] {
  return node ? [...lineageOf(node.parent), node] : [];
}

/** The names that lead to the node, as in `per_day>service`. */
export const idOf = (node: AggregationNode) =>
  lineageOf(node)
    .map(({ name }) => name)
    .join('>');

/** Whether the node's documents are a sample of its parent's. */
export function isSampler({ shape, kind }: AggregationNode): boolean {
  return shape === 'single-bucket' && kind.endsWith('sampler');
}
