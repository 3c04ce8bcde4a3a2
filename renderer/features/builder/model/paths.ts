/** What a `buckets_path` or an `order` can name. */
import type { Schema } from '../../request/schema.ts';
import { hasBuckets, isPipeline, type Branch, type Kind } from './outline.ts';

const DEFAULT_PERCENTS = [1, 5, 25, 50, 75, 95, 99];

/** The ways to name each number that a metric or a pipeline gives. */
export function numbersOf({ name, about, options }: Branch): string[] {
  const keyed = (keys: unknown) => (Array.isArray(keys) ? keys.map((key) => `${name}[${key}]`) : []);
  if (!about) return [name];
  if (about.values) return about.values.map((value) => `${name}.${value}`);
  if (about.shape === 'percentiles') return keyed(options.percents ?? DEFAULT_PERCENTS);
  if (about.shape === 'percentile-ranks') return keyed(options.values);
  return about.shape === 'value' || about.shape === 'marked-value' ? [name] : [];
}

type Accepts = (branch: Branch) => string[];

/** The numbers in one bucket of `holder`, through any single buckets. */
function numbersIn(holder: Branch, read: Accepts, counts: boolean): string[] {
  const below = holder.children.flatMap((child) => {
    if (child.about?.role !== 'bucket') return read(child);
    return hasBuckets(child) ? [] : numbersIn(child, read, counts).map((path) => `${child.name}>${path}`);
  });
  return counts ? [...below, '_count'] : below;
}

/** The numbers in each of the buckets of an aggregation under `holder`. */
function seriesIn(holder: Branch, read: Accepts, counts: boolean): string[] {
  return holder.children.flatMap((child) =>
    (hasBuckets(child) ? numbersIn : seriesIn)(child, read, counts).map((path) => `${child.name}>${path}`),
  );
}

/** The paths for a pipeline under `holder`, metrics before counts. `self` is that pipeline, once it exists. */
export function pathsIn(
  holder: Branch,
  role: Kind['role'] | undefined,
  option: Schema = {},
  self?: Branch,
): string[] {
  const only = option['x-reads'];
  const read: Accepts = (branch) => {
    if (branch === self) return [];
    if (!only) return numbersOf(branch);
    return only.includes(branch.kind) ? [branch.name] : [];
  };
  return (role === 'sibling-pipeline' ? seriesIn : numbersIn)(holder, read, !only);
}

/** What the buckets of a branch, or those that a `bucket_sort` stands in, can be ordered by. */
export function ordersOf(branch: Branch): string[] {
  // Buckets are chosen before any pipeline runs, so only another pipeline can order by one.
  const paths = isPipeline(branch)
    ? pathsIn(branch.parent!, 'parent-pipeline', {}, branch)
    : numbersIn(branch, (child) => (isPipeline(child) ? [] : numbersOf(child)), true);
  return [...new Set(['_count', '_key', ...paths.map((path) => path.replace(/>_count$/, ''))])];
}
