import { z } from 'zod';
import { Best } from '../../columns/best.ts';
import { readStep, splitPath } from '../../protocol/buckets-path.ts';
import { badRequest } from '../../protocol/errors.ts';
import { getOwn } from '../../protocol/json.ts';
import { byName, oneOrMany } from '../../protocol/options.ts';
import type { Buckets } from './buckets.ts';
import type { AggregationNode } from './kind.ts';

export interface Criterion {
  /** `_key`, `_count`, or the path of a metric. */
  readonly by: string;
  readonly sign: 1 | -1;
}

/** A bucket that may be shown. A key with no documents has the empty bucket. */
export interface Candidate {
  readonly key: number;
  readonly bucket: number;
}

export const directionOption = () =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(['asc', 'desc']));

export const orderOption = () =>
  oneOrMany(byName(directionOption())).optional().meta({
    description: 'By `_count`, `_key` or a metric, such as `{"_count": "desc"}`.',
    'x-holds': 'order',
  });

/** The criteria in turn. The key settles whatever they leave tied. */
export function criteriaOf(
  order: z.output<ReturnType<typeof orderOption>>,
  otherwise: Criterion,
): Criterion[] {
  const given = (order ?? []).flatMap((entry) =>
    Object.entries(entry).map(([by, direction]): Criterion => ({ by, sign: direction === 'asc' ? 1 : -1 })),
  );
  return [...(given.length > 0 ? given : [otherwise]), { by: '_key', sign: 1 }];
}

/** The children that the criteria read. */
export function orderingNodes(
  criteria: readonly Criterion[],
  nodes: readonly AggregationNode[],
): AggregationNode[] {
  const names = nodes.map(({ name }) => name);
  const paths = criteria.filter(({ by }) => by !== '_key' && by !== '_count');
  const used = new Set(paths.map(({ by }) => readStep(splitPath(by)[0], names).name));
  return nodes.filter(({ name }) => used.has(name));
}

/** How Elasticsearch orders the least and the greatest of no values. */
const EXTREMES_OF_NOTHING = { min: Infinity, max: -Infinity };

/** Reads the number at a path. Where that is NaN, `none` stands for it. */
function numberAt(
  buckets: Buckets,
  [part, ...rest]: readonly string[],
): { read: (bucket: number) => number; none: number } {
  if (part === undefined || part === '_count') return { read: (bucket) => buckets.counts[bucket], none: 0 };
  const { list } = buckets.children;
  const { name, key } = readStep(
    part,
    list.map(({ node }) => node.name),
  );
  const { collector, node } = list.find((child) => child.node.name === name)!;
  if (collector.inner && [undefined, 'doc_count', '_count'].includes(key))
    return numberAt(collector.inner, rest);
  if (collector.value && rest.length === 0) {
    const none = getOwn(EXTREMES_OF_NOTHING, key === undefined || key === 'value' ? node.type : key) ?? NaN;
    return { read: collector.value(key), none };
  }
  throw badRequest(
    `cannot order by [${name}], a [${node.type}]: a path leads through single buckets to one number`,
  );
}

/** Puts the buckets of one aggregation in order. What is not a number comes last in either direction. */
export class Order {
  readonly #comparators: ((a: Candidate, b: Candidate) => number)[];
  /** The first criterion as a number that is lower for earlier buckets, unless it is the key. */
  readonly leading: ((bucket: number) => number) | undefined;

  constructor(
    criteria: readonly Criterion[],
    buckets: Buckets,
    compareKeys: (a: number, b: number) => number,
  ) {
    const ranks = criteria.map(({ by, sign }) => {
      if (by === '_key') return undefined;
      const { read, none } = numberAt(buckets, splitPath(by));
      const rankOfNone = Number.isNaN(none) ? Infinity : sign * none;
      return (bucket: number) => {
        const value = sign * read(bucket);
        return Number.isNaN(value) ? rankOfNone : value;
      };
    });
    this.leading = ranks[0];
    this.#comparators = ranks.map((rank, at) =>
      rank
        ? (a, b) => rank(a.bucket) - rank(b.bucket) || 0
        : (a, b) => criteria[at].sign * compareKeys(a.key, b.key),
    );
  }

  readonly compare = (a: Candidate, b: Candidate): number => {
    for (const comparator of this.#comparators) {
      const order = comparator(a, b);
      if (order !== 0) return order;
    }
    return 0;
  };

  first(size: number): Best<Candidate> {
    return new Best(size, this.compare);
  }
}
