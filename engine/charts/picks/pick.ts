import type { DatasetField } from '../../protocol/datasets.ts';
import type { RequestPath } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import type { Dimension, Key, Step } from '../answer/model.ts';
import { lineageOf, textOf, type AggregationNode } from '../answer/tree.ts';
import { allOf, bucketClause, lacking, spanClause } from './clauses.ts';

/** A bucket that was clicked, and what to do with it. */
export interface Pick {
  readonly action: 'keep' | 'exclude' | 'documents';
  /** The aggregation's name and the bucket's label at each level, outermost first. */
  readonly path: readonly { readonly aggregation: string; readonly key: string }[];
  /** Such as `service: checkout`. */
  readonly label: string;
  /** Selects the bucket's documents among those that the request's query matches. */
  readonly query: JsonObject;
  /** Whether the bucket is under `global`, so that `query` alone selects its documents. */
  readonly global: boolean;
}

/** A stretch of a histogram's axis that was dragged over, widened to whole buckets. */
export interface Brush {
  /** Where the histogram's options stand in the request, such as `['aggs', 'per_day', 'date_histogram']`. */
  readonly path: RequestPath;
  readonly field: string;
  /** Whether `from` and `to` are milliseconds since 1970. */
  readonly dated: boolean;
  /** Inclusive. */
  readonly from: number;
  /** Exclusive. */
  readonly to: number;
  /** Selects the documents in that stretch. */
  readonly query: JsonObject;
}

/** The documents of the root, or of a nested path, and what is asked of them. */
interface Scope {
  readonly path?: string;
  readonly clauses: JsonObject[];
}

/** Closes the nested scopes down to `path`, each as a clause of the one around it. */
function leave(scopes: Scope[], path: string | undefined): void {
  while (scopes.length > 1 && scopes[scopes.length - 1].path !== path) {
    const inner = scopes.pop()!;
    scopes[scopes.length - 1].clauses.push({ nested: { path: inner.path, query: allOf(inner.clauses) } });
  }
}

/** Joins the clauses of each level down to `innermost`. Undefined where no query can select what a level does. */
function queryAlong(
  innermost: AggregationNode,
  clausesOf: (node: AggregationNode) => (JsonObject | undefined)[],
): JsonObject | undefined {
  const scopes: Scope[] = [{ clauses: [] }];
  for (const node of lineageOf(innermost)) {
    const { kind, options } = node;
    const own = [...clausesOf(node)];
    if (kind === 'children' || kind === 'parent') return undefined;
    if (kind === 'nested') scopes.push({ path: textOf(options.path), clauses: [] });
    if (kind === 'reverse_nested') leave(scopes, textOf(options.path));
    if (kind === 'filter') own.push(options);
    if (kind === 'missing') own.push(typeof options.field === 'string' ? lacking(options.field) : undefined);
    for (const clause of own) {
      if (!clause) return undefined;
      scopes[scopes.length - 1].clauses.push(clause);
    }
  }
  leave(scopes, undefined);
  return allOf(scopes[0].clauses);
}

/** The bucket that `steps` lead to, unless no query selects it: a script's bucket, say. */
export function bucketAt(
  steps: readonly Step[],
  zone: string,
  fields: readonly DatasetField[] = [],
): Omit<Pick, 'action'> | undefined {
  const depthOf = ({ dimension }: Step) => lineageOf(dimension.node).length;
  const ordered = steps.toSorted((a, b) => depthOf(a) - depthOf(b));
  const innermost = ordered.at(-1)?.dimension.node;
  if (!innermost) return undefined;
  const lineage = lineageOf(innermost);
  // A composite's sources stand beside each other, so all but one of them are off the lineage.
  const levelOf = ({ dimension: { node } }: Step) => (lineage.includes(node) ? node : node.parent);
  const wholeValues = (field: string) => fields.find(({ name }) => name === field)?.aggregatesAs ?? field;
  const query = queryAlong(innermost, (node) =>
    ordered
      .filter((step) => levelOf(step) === node)
      .map(({ dimension, key }) => bucketClause({ node: dimension.node, zone, wholeValues }, key)),
  );
  return (
    query && {
      path: ordered.map(({ dimension, key }) => ({ aggregation: dimension.node.name, key: key.label })),
      label: ordered.map(({ dimension, key }) => `${dimension.title}: ${key.label}`).join(', '),
      query,
      global: lineage.some(({ kind }) => kind === 'global'),
    }
  );
}

/** The stretch of a histogram between two of its buckets, and holding both. */
export function brushBetween(
  { node, scale }: Dimension,
  ends: readonly [Key, Key],
  zone: string,
): Brush | undefined {
  const field = textOf(node.options.field);
  const bounds = ends.flatMap(({ span }) => span ?? []);
  if (field === undefined || node.role !== 'bucket' || node.options.script || bounds.length < 4)
    return undefined;
  const [from, to] = [Math.min(...bounds), Math.max(...bounds)];
  const clause = spanClause(node, field, [from, to], zone);
  const query = queryAlong(node, (level) => (level === node ? [clause] : []));
  return query && { path: node.path, field, dated: scale === 'time', from, to, query };
}
