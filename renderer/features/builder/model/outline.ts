/** The tree that the builder shows. It is read afresh from the text after each edit, and holds no state. */
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { DatasetField } from '../../../../engine/protocol/datasets.ts';
import type { RequestPath } from '../../../../engine/protocol/errors.ts';
import { getOwn, type JsonObject } from '../../../../engine/protocol/json.ts';
import type { Kinds } from '../../../../engine/protocol/kinds.ts';
import { aggregationsOf, type Aggregation } from '../../request/aggregations.ts';
import { requestOf } from '../../request/parse.ts';
import type { Schema } from '../../request/schema.ts';

export type Kind = Kinds['aggregations'][string];

/** What there is to build with. */
export interface Stock {
  readonly kinds: Kinds;
  readonly fields: readonly DatasetField[];
}

/** An aggregation, or the root: the request itself, with an empty path and the whole body for options. */
export interface Branch extends Aggregation {
  /** Absent for the root, and for a kind that the engine does not know. */
  readonly about?: Kind;
  readonly parent?: Branch;
  readonly children: readonly Branch[];
}

export function outlineOf(text: string, kinds: Kinds): Branch {
  const request = requestOf(text);
  const syntax = parseTree(text);
  const offsetOf = ({ path }: Aggregation) => findNodeAtLocation(syntax!, [...path])?.offset ?? 0;
  const grow = (aggregation: Aggregation, parent?: Branch): Branch => {
    const children: Branch[] = [];
    const branch = { ...aggregation, about: getOwn(kinds.aggregations, aggregation.kind), parent, children };
    // An object lists names such as Kibana's "2" and "1" by number, not as they were written.
    const inOrder = aggregation.children.toSorted((a, b) => offsetOf(a) - offsetOf(b));
    children.push(...inOrder.map((child) => grow(child, branch)));
    return branch;
  };
  return grow({ name: '', path: [], kind: '', options: request, children: aggregationsOf(request) });
}

export const rootOf = (branch: Branch): Branch => (branch.parent ? rootOf(branch.parent) : branch);

/** From the top level down to the branch itself. Empty for the root. */
export const chainOf = (branch: Branch): Branch[] =>
  branch.parent ? [...chainOf(branch.parent), branch] : [];

/** Each before its children. */
export const descendantsOf = (branch: Branch): Branch[] =>
  branch.children.flatMap((child) => [child, ...descendantsOf(child)]);

export const startsWith = (path: RequestPath, start: RequestPath) =>
  start.every((key, at) => path[at] === key);

export const samePath = (a: RequestPath, b: RequestPath) => a.length === b.length && startsWith(a, b);

/** The innermost branch that holds a place in the request. */
export function branchAt(branch: Branch, path: RequestPath): Branch {
  const child = branch.children.find((candidate) => startsWith(path, candidate.path));
  return child ? branchAt(child, path) : branch;
}

export const optionsPath = ({ path, kind }: Branch): RequestPath => [...path, kind];

export const schemaOf = (kind?: { options: JsonObject }): Schema => kind?.options ?? {};

export const canHold = ({ parent, about, children }: Branch) =>
  !parent || about?.role === 'bucket' || children.length > 0;

export const hasBuckets = ({ about }: Branch) => about?.role === 'bucket' && about.shape !== 'single-bucket';

export const isPipeline = ({ about }: Branch) => about?.role.endsWith('pipeline') ?? false;
