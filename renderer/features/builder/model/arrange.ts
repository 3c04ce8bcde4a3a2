/** Edits to the shape of the tree. The branches that each takes come from one `outlineOf` its text. */
import type { RequestPath } from '../../../../engine/protocol/errors.ts';
import type { JsonObject } from '../../../../engine/protocol/json.ts';
import { childrenKey, freeName } from '../../request/aggregations.ts';
import { insertSource, prune, removeValue, renameKey, setSource, sourceAt } from '../../request/edits.ts';
import { requestOf, valueAt } from '../../request/parse.ts';
import { liftComments, putComments } from './comments.ts';
import { canHold, chainOf, hasBuckets, optionsPath, rootOf, type Branch } from './outline.ts';
import { leadsThrough, redirect, referencesIn, type Reference } from './references.ts';

/** The new text, and where in it the aggregation that was worked on now stands. */
export interface Change {
  readonly text: string;
  readonly path: RequestPath;
}

/** Among the children of `holder`: before one of them, or else last. */
export interface Place {
  readonly holder: Branch;
  readonly before?: Branch;
}

export const after = (branch: Branch): Place => ({
  holder: branch.parent!,
  before: branch.parent!.children[branch.parent!.children.indexOf(branch) + 1],
});

function insertAt(
  text: string,
  { holder, before }: Place,
  name: string,
  source: string,
  leaving?: Branch,
): Change {
  const path = [...holder.path, childrenKey(valueAt(requestOf(text), holder.path) as JsonObject), name];
  const position = before && holder.children.filter((child) => child !== leaving).indexOf(before);
  return { text: insertSource(text, path, source, position), path };
}

export const insert = (text: string, place: Place, wanted: string, source: string) =>
  insertAt(text, place, freeName(wanted, place.holder.children), source);

export const duplicate = (text: string, branch: Branch) =>
  insert(text, after(branch), branch.name, sourceAt(text, branch.path)!);

/** Why the branch cannot have this name, if it cannot. */
export function faultInName(branch: Branch, name: string): string | undefined {
  if (name === '') return 'Give it a name.';
  if (/[[\]>]/.test(name)) return 'A name cannot hold [, ] or >.';
  const isTaken = branch.parent!.children.some((other) => other !== branch && other.name === name);
  return isTaken ? 'Another aggregation here has this name.' : undefined;
}

export function rename(text: string, branch: Branch, name: string): Change {
  const partsOf = ({ steps }: Reference) =>
    steps.map((step) => (step.branch === branch ? name : step.branch.name) + step.suffix);
  const followed = referencesIn(rootOf(branch))
    .filter((reference) => leadsThrough(reference, branch))
    .reduce((next, reference) => redirect(next, reference, partsOf(reference)), text);
  return { text: renameKey(followed, branch.path, name), path: branch.path.with(-1, name) };
}

/** An order by what is gone goes too. A pipeline stays, and shows the engine's error until it reads something else. */
function abandon(text: string, { holds, at, owner }: Reference): string {
  return holds === 'order' ? prune(removeValue(text, at), at.slice(0, -1), optionsPath(owner).length) : text;
}

export function remove(text: string, branch: Branch): Change {
  const { parent, path } = branch;
  const orphaned = referencesIn(rootOf(branch)).filter((reference) => leadsThrough(reference, branch));
  // Last first, so that the items of a list keep their numbers.
  const without = removeValue(orphaned.reduceRight(abandon, text), path);
  const neighbour = after(branch).before ?? parent!.children.at(-2) ?? parent!;
  return { text: prune(without, path.slice(0, -1), parent!.path.length), path: neighbour.path };
}

export const canMove = (branch: Branch, { holder, before }: Place) =>
  canHold(holder) && before !== branch && !chainOf(holder).includes(branch);

/** The reference once `moved` stands in `holder` as `name`. A path that crosses other buckets than it did is lost. */
function followMove(text: string, reference: Reference, moved: Branch, holder: Branch, name: string): string {
  const { steps, owner, base } = reference;
  const target = steps.at(-1)?.branch;
  if (!target) return text;
  const newChainOf = (branch: Branch) => {
    const chain = chainOf(branch);
    return chain.includes(moved) ? [...chainOf(holder), ...chain.slice(chain.indexOf(moved))] : chain;
  };
  const start = newChainOf(owner === moved && base !== owner ? holder : base);
  const way = newChainOf(target).slice(start.length);
  const crossings = (branches: Branch[]) => branches.filter(hasBuckets).length;
  const reaches =
    way.length > 0 &&
    start.every((branch, at) => newChainOf(target)[at] === branch) &&
    crossings(way) === crossings(steps.map((step) => step.branch));
  if (!reaches) return abandon(text, reference);
  const suffixOf = (branch: Branch) => steps.find((step) => step.branch === branch)?.suffix ?? '';
  const parts = way.map((branch) => (branch === moved ? name : branch.name) + suffixOf(branch));
  return redirect(text, reference, parts);
}

export function move(text: string, branch: Branch, place: Place): Change {
  const others = place.holder.children.filter((child) => child !== branch);
  const name = others.some((other) => other.name === branch.name)
    ? freeName(branch.name, others)
    : branch.name;
  const followed = referencesIn(rootOf(branch))
    .filter((reference) => reference.owner === branch || leadsThrough(reference, branch))
    .reduceRight((next, reference) => followMove(next, reference, branch, place.holder, name), text);
  const source = sourceAt(followed, branch.path)!;
  const { without, comments } = liftComments(followed, branch.path);
  const { text: moved, path } = insertAt(removeValue(without, branch.path), place, name, source, branch);
  return {
    text: prune(putComments(moved, path, comments), branch.path.slice(0, -1), branch.parent!.path.length),
    path,
  };
}

export type Direction = 'up' | 'down' | 'in' | 'out';

/** Where one step takes the branch. `in` is into the nearest buckets beside it, above for choice. */
export function placeTowards(branch: Branch, direction: Direction): Place | undefined {
  const holder = branch.parent!;
  const at = holder.children.indexOf(branch);
  const [above, below] = [holder.children.slice(0, at), holder.children.slice(at + 1)];
  if (direction === 'up') return above.length > 0 ? { holder, before: above.at(-1) } : undefined;
  if (direction === 'down') return below.length > 0 ? after(below[0]) : undefined;
  if (direction === 'out') return holder.parent && after(holder);
  const buckets = above.findLast(canHold) ?? below.find(canHold);
  return buckets && { holder: buckets };
}

/** Whether these buckets and the ones around them can change places and leave every path meaning what it did. */
export function canSwap(inner: Branch): boolean {
  const outer = inner.parent!;
  const isBound = (reference: Reference) =>
    leadsThrough(reference, inner) ||
    reference.owner.parent === inner ||
    (reference.owner === inner && reference.steps.length > 0);
  return (
    hasBuckets(inner) &&
    hasBuckets(outer) &&
    outer.children.length === 1 &&
    !referencesIn(rootOf(inner)).some(isBound)
  );
}

/** Turns "months, then regions" into "regions, then months". The change's path is the outer level's. */
export function swap(text: string, inner: Branch): Change {
  const outer = inner.parent!;
  const become = (next: string, at: Branch, other: Branch, name: string) => {
    const meta = sourceAt(text, [...other.path, 'meta']);
    const metaPath = [...at.path, 'meta'];
    let changed = meta ? setSource(next, metaPath, meta) : removeValue(next, metaPath);
    changed = setSource(changed, optionsPath(at), sourceAt(text, optionsPath(other))!);
    return renameKey(renameKey(changed, optionsPath(at), other.kind), at.path, name);
  };
  const neighbours = outer.parent!.children.filter((child) => child !== outer);
  const name = neighbours.some((other) => other.name === inner.name)
    ? freeName(inner.name, neighbours)
    : inner.name;
  return {
    text: become(become(text, inner, outer, outer.name), outer, inner, name),
    path: outer.path.with(-1, name),
  };
}
