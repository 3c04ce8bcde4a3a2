import type { RequestPath } from '../../../engine/protocol/errors.ts';
import { isJsonObject, type JsonObject } from '../../../engine/protocol/json.ts';
import { kindNamedIn } from '../../../engine/protocol/kinds.ts';
import { setValue } from './edits.ts';
import { requestOf, valueAt } from './parse.ts';

/** One aggregation of a request. Its options are at `[...path, kind]`. */
export interface Aggregation {
  readonly name: string;
  readonly path: RequestPath;
  readonly kind: string;
  readonly options: JsonObject;
  readonly children: readonly Aggregation[];
}

/** The spelling that a request, or an aggregation, uses for its children. */
export const childrenKey = (parent: JsonObject) => ('aggregations' in parent ? 'aggregations' : 'aggs');

/** The tree of aggregations under a request. */
export function aggregationsOf(parent: JsonObject, parentPath: RequestPath = []): Aggregation[] {
  const key = childrenKey(parent);
  const children = parent[key];
  return Object.entries(isJsonObject(children) ? children : {}).flatMap(([name, body]) => {
    if (!isJsonObject(body)) return [];
    const path = [...parentPath, key, name];
    const kind = kindNamedIn(body) ?? '';
    const options = body[kind];
    return {
      name,
      path,
      kind,
      options: isJsonObject(options) ? options : {},
      children: aggregationsOf(body, path),
    };
  });
}

/** Every aggregation of a tree, each before its children. */
export const flatten = (tree: readonly Aggregation[]): Aggregation[] =>
  tree.flatMap((aggregation) => [aggregation, ...flatten(aggregation.children)]);

/** A name that `buckets_path` can refer to, and that no sibling has. */
export function freeName(wanted: string, siblings: readonly Aggregation[]): string {
  const base = wanted.replace(/\.keyword$/, '').replaceAll(/[[\]>.\s]+/g, '_');
  let name = base;
  for (let copy = 2; siblings.some((sibling) => sibling.name === name); copy++) name = `${base}_${copy}`;
  return name;
}

/** Adds an aggregation under the one at `parentPath`, or at the top when that is empty. */
export function addAggregation(
  text: string,
  parentPath: RequestPath,
  name: string,
  body: JsonObject,
): string {
  const parent = valueAt(requestOf(text), parentPath);
  if (!isJsonObject(parent)) return text;
  return setValue(text, [...parentPath, childrenKey(parent), freeName(name, aggregationsOf(parent))], body);
}
