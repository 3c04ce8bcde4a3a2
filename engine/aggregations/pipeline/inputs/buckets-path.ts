import { z } from 'zod';
import { javaDouble } from '../../../mapping/number-format.ts';
import { readStep, splitPath } from '../../../protocol/buckets-path.ts';
import { badRequest } from '../../../protocol/errors.ts';
import { getOwn, stringifyJson } from '../../../protocol/json.ts';
import { advanced } from '../../../values/open.ts';
import type { Answer, Answers, Bucket } from '../../framework/answer.ts';
import type { AggregationNode, PipelineContext } from '../../framework/kind.ts';
import { hasBuckets } from '../../framework/pipelines.ts';

export type GapPolicy = 'skip' | 'insert_zeros' | 'keep_values';

/** Reads a number in a bucket: NaN for a gap, and undefined where a pipeline left no answer at all. */
export type Reader = (bucket: Bucket) => number | undefined;

const holdsPath = { 'x-holds': 'buckets-path' };

export const pathOption = () =>
  z.union([z.string(), z.tuple([z.string()]).transform(([path]) => path)]).meta({
    description: 'The number to read, such as `sales`, `stats.max` or `_count`.',
    ...holdsPath,
  });

export const gapPolicyOption = () =>
  z
    .enum(['skip', 'insert_zeros', 'keep_values'])
    .default('skip')
    .meta({ description: 'What an empty bucket or a missing value counts as.', ...advanced });

/** A bucket's key as text, by which a path or a pipeline's answer names it. */
function labelOf({ label, body }: Bucket, of: Answer): string {
  const key = label ?? body.key_as_string ?? body.key;
  if (typeof key === 'number' && of.typedName === 'dterms') return javaDouble(key);
  return typeof key === 'string' ? key : stringifyJson(key);
}

interface Found {
  readonly node: AggregationNode;
  readonly key: string | undefined;
}

function find(part: string, nodes: readonly AggregationNode[]): Found {
  const { name, key } = readStep(
    part,
    nodes.map((node) => node.name),
  );
  return { node: nodes.find((node) => node.name === name)!, key };
}

/** The bucket that a step names: the only one, or the one with its key. */
function bucketAt({ node, key }: Found, answers: Answers): Bucket | undefined {
  const answer = answers.get(node.name)!;
  if (answer.answers) return { body: answer.body, answers: answer.answers };
  return answer.buckets!.find((bucket) => labelOf(bucket, answer) === key);
}

function numberOf(answer: Answer | undefined, name: string | undefined): number | undefined {
  if (!answer) return undefined;
  const { origin, numbers = {}, node } = answer;
  if (origin?.collector.value) return origin.collector.value(name)(origin.owner);
  if (node.kind.numberIn) return node.kind.numberIn(answer.body, name);
  const found = getOwn(numbers, name ?? 'value') ?? getOwn(numbers, String(Number(name)));
  if (found !== undefined) return found;
  throw badRequest(`[${node.name}], a [${node.type}], has no number named [${name ?? 'value'}]`);
}

function compile([part = '_count', ...rest]: readonly string[], nodes: readonly AggregationNode[]): Reader {
  if (part === '_count' && rest.length === 0) return ({ body }) => Number(body.doc_count);
  if (part === '_key' && rest.length === 0) {
    return ({ body: { key } }) => {
      if (typeof key === 'number' || typeof key === 'bigint') return Number(key);
      throw badRequest(`a path must lead to a number, and the key [${stringifyJson(key)}] is none`);
    };
  }
  const found = find(part, nodes);
  const { node, key } = found;
  if (node.kind.role !== 'bucket') {
    const name = key ?? rest.at(0);
    const { values } = node.kind;
    if (rest.length > (key === undefined ? 1 : 0))
      throw badRequest(`a path cannot go on from the metric [${node.name}]`);
    if (values && name === undefined && !values.includes('value')) {
      throw badRequest(`[${node.name}] has several numbers; name one, as in [${node.name}.${values[0]}]`);
    }
    return ({ answers }) => numberOf(answers.get(node.name), name);
  }
  if (hasBuckets(node) && (key ?? rest[0]) === '_bucket_count') {
    return ({ answers }) => answers.get(node.name)!.buckets!.length;
  }
  if (hasBuckets(node) && key === undefined) {
    throw badRequest(`[${node.name}] has several buckets; name one, as in [${node.name}['key']>_count]`);
  }
  const inner = compile(hasBuckets(node) || key === undefined ? rest : [key, ...rest], node.children);
  return ({ answers }) => {
    const bucket = bucketAt(found, answers);
    return bucket && inner(bucket);
  };
}

function withGaps(parts: readonly string[], nodes: readonly AggregationNode[], policy: GapPolicy): Reader {
  const read = compile(parts, nodes);
  if (parts.length === 1 && parts[0] === '_count') return read;
  return (bucket) => {
    const value = read(bucket);
    const isGap = !Number.isFinite(value) || (bucket.body.doc_count === 0 && policy !== 'keep_values');
    return value === undefined || !isGap ? value : policy === 'insert_zeros' ? 0 : NaN;
  };
}

/** The sibling at which a path starts. */
function startOfPath(path: string, context: PipelineContext): AggregationNode {
  const { node } = find(splitPath(path)[0], context.siblings);
  context.needs(node);
  return node;
}

/** The name of the sibling at which a path starts, for a pipeline that reads the state of one kind. */
export function siblingOfKind(wanted: string, path: string, context: PipelineContext): string {
  const { name, type } = startOfPath(path, context);
  if (type === wanted) return name;
  throw badRequest(`[buckets_path] must name a [${wanted}], and [${name}] is a [${type}]`);
}

/** Compiles a parent pipeline's path, which starts in each of the buckets that hold it. */
export function pathReader(path: string, policy: GapPolicy, context: PipelineContext): Reader {
  if (path !== '_count' && path !== '_key') startOfPath(path, context);
  return withGaps(splitPath(path), context.siblings, policy);
}

export interface Point {
  readonly label: string;
  readonly value: number;
  readonly bucket: Bucket;
}

/** Compiles a sibling pipeline's path, which leads to several buckets and then to a number in each. Gaps are left out. */
export function seriesReader(
  path: string,
  policy: GapPolicy,
  context: PipelineContext,
): (answers: Answers) => Point[] {
  startOfPath(path, context);
  const descend = (
    [part, ...rest]: readonly string[],
    nodes: readonly AggregationNode[],
  ): ((answers: Answers) => Point[]) => {
    const found = part === undefined ? undefined : find(part, nodes);
    if (found?.node.kind.role !== 'bucket')
      throw badRequest(`[${path}] must lead through an aggregation with several buckets`);
    const { node, key } = found;
    if (!hasBuckets(node) || (key !== undefined && part.endsWith(']') && rest.length > 1)) {
      const inner = descend(rest, node.children);
      return (answers) => {
        const bucket = bucketAt(found, answers);
        return bucket ? inner(bucket.answers) : [];
      };
    }
    const read = withGaps(key === undefined ? rest : [key, ...rest], node.children, policy);
    return (answers) => {
      const answer = answers.get(node.name)!;
      const points = answer.buckets!.map((bucket) => ({
        label: labelOf(bucket, answer),
        value: read(bucket) ?? NaN,
        bucket,
      }));
      return points.filter(({ value }) => !Number.isNaN(value));
    };
  };
  return descend(splitPath(path), context.siblings);
}
