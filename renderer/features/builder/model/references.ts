/** The places where one aggregation names another: in `buckets_path`, `order` and the `sort` of buckets. */
import { readStep, splitPath } from '../../../../engine/protocol/buckets-path.ts';
import type { RequestPath } from '../../../../engine/protocol/errors.ts';
import { isJsonObject, type Json } from '../../../../engine/protocol/json.ts';
import { renameKey, setValue } from '../../request/edits.ts';
import { descendantsOf, isPipeline, optionsPath, schemaOf, type Branch } from './outline.ts';

interface Mention {
  readonly at: RequestPath;
  /** Whether the path is the key at `at`, as in `{"sales": "desc"}`, rather than the value. */
  readonly isKey: boolean;
  readonly written: string;
}

export interface Reference extends Mention {
  readonly owner: Branch;
  readonly holds: 'buckets-path' | 'order';
  /** The path starts among this branch's children. */
  readonly base: Branch;
  /** The aggregations that it leads through, each with what follows its name, such as `.max` or `['hat']`. */
  readonly steps: readonly { readonly branch: Branch; readonly suffix: string }[];
  /** The parts after those, such as `_count`. */
  readonly tail: readonly string[];
}

function mentionsIn(value: Json | undefined, at: RequestPath, asKeys: boolean): Mention[] {
  if (typeof value === 'string') return [{ at, isKey: false, written: value }];
  if (Array.isArray(value)) return value.flatMap((item, index) => mentionsIn(item, [...at, index], asKeys));
  return Object.entries(isJsonObject(value) ? value : {}).flatMap(([key, item]) =>
    asKeys ? [{ at: [...at, key], isKey: true, written: key }] : mentionsIn(item, [...at, key], false),
  );
}

function childNamedBy(part: string, { children }: Branch): Branch | undefined {
  try {
    const { name } = readStep(
      part,
      children.map((child) => child.name),
    );
    return children.find((child) => child.name === name);
  } catch {
    return undefined;
  }
}

function follow(written: string, base: Branch): Pick<Reference, 'steps' | 'tail'> {
  const steps: Reference['steps'][number][] = [];
  const parts = splitPath(written);
  for (const part of parts) {
    const branch = childNamedBy(part, steps.at(-1)?.branch ?? base);
    if (!branch) break;
    steps.push({ branch, suffix: part.slice(branch.name.length) });
  }
  return { steps, tail: parts.slice(steps.length) };
}

function referencesFrom(owner: Branch): Reference[] {
  return Object.entries(owner.options).flatMap(([option, value]) => {
    // A kind from an old release, such as `moving_avg`, has no schema to say so.
    const holds =
      option === 'buckets_path' ? 'buckets-path' : schemaOf(owner.about).properties?.[option]?.['x-holds'];
    if (holds !== 'buckets-path' && holds !== 'order') return [];
    const base = holds === 'order' && !isPipeline(owner) ? owner : owner.parent!;
    return mentionsIn(value, [...optionsPath(owner), option], holds === 'order').map((mention) => ({
      ...mention,
      ...follow(mention.written, base),
      owner,
      holds,
      base,
    }));
  });
}

export const referencesIn = (root: Branch) => descendantsOf(root).flatMap(referencesFrom);

export const leadsThrough = ({ steps }: Reference, branch: Branch) =>
  steps.some((step) => step.branch === branch);

/** Points a reference along other parts. What followed its last aggregation stays. */
export function redirect(
  text: string,
  { at, isKey, written, tail }: Reference,
  parts: readonly string[],
): string {
  const path = [...parts, ...tail].join('>');
  if (path === written) return text;
  return isKey ? renameKey(text, at, path) : setValue(text, at, path);
}
