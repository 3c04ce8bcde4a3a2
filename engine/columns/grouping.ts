import { allocate } from '../threads/budget.ts';

/** Group `g` is the items from `starts[g]` up to `starts[g + 1]`. */
export interface Groups {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

/** Lists the positions of `labels` by label, in ascending order within each. Labels are under `count`. */
export function groupPositions(labels: Int32Array, count: number): Groups {
  const starts = allocate(Int32Array, count + 2);
  for (let at = 0; at < labels.length; at++) starts[labels[at] + 2]++;
  for (let label = 0; label < count; label++) starts[label + 2] += starts[label + 1];
  const items = allocate(Int32Array, labels.length);
  for (let at = 0; at < labels.length; at++) items[starts[labels[at] + 1]++] = at;
  return { starts: starts.subarray(0, count + 1), items };
}

/** Empty for a group past the last. */
export function groupAt({ starts, items }: Groups, group: number): Int32Array {
  return group + 1 < starts.length ? items.subarray(starts[group], starts[group + 1]) : items.subarray(0, 0);
}
