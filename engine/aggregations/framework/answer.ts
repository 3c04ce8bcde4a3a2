import { setOwn, type Json, type JsonObject } from '../../protocol/json.ts';
import type { AggregationNode, Collector } from './kind.ts';

/** The answers of a bucket's children, or of the request's top level, by name. */
export type Answers = Map<string, Answer>;

export interface Bucket {
  /** Its own keys, such as `key` and `doc_count`. */
  readonly body: JsonObject;
  readonly answers: Answers;
  /** Its name where buckets are `keyed`, and among the `keys` of a pipeline. */
  readonly label?: string;
}

/** What a collector makes of one owner. */
export interface Result {
  readonly body: JsonObject;
  /** Of a kind with a single bucket: its children's. */
  readonly answers?: Answers;
  /** Pipelines may filter and sort these. */
  buckets?: Bucket[];
  /** Whether the buckets are written as an object, by their labels. */
  readonly keyed?: boolean;
  /** A pipeline's numbers, by the names that a path can give. A collector's are read from it. */
  readonly numbers?: Readonly<Record<string, number>>;
  /** Its prefix under `typed_keys`, if that is not the kind's name. */
  readonly typedName?: string;
}

/** A result before it is written as JSON, so that pipelines can read it, and the state behind it. */
export interface Answer extends Result {
  readonly node: AggregationNode;
  /** The collector that made it, and the owner that it is for. */
  readonly origin?: { readonly collector: Collector; readonly owner: number };
}

/** Writes the answers into `target`, and returns that. */
export function renderAnswers(answers: Answers, typedKeys: boolean, target: JsonObject = {}): JsonObject {
  for (const [name, answer] of answers) {
    const key = typedKeys ? `${answer.typedName ?? answer.node.type}#${name}` : name;
    setOwn(target, key, renderAnswer(answer, typedKeys));
  }
  return target;
}

function renderAnswer({ node, body, answers, buckets, keyed }: Answer, typedKeys: boolean): JsonObject {
  const json = node.meta ? { meta: node.meta, ...body } : body;
  if (answers) renderAnswers(answers, typedKeys, json);
  if (!buckets) return json;
  const render = (bucket: Bucket): Json => renderAnswers(bucket.answers, typedKeys, bucket.body);
  json.buckets = keyed
    ? Object.fromEntries(buckets.map((bucket) => [bucket.label!, render(bucket)]))
    : buckets.map(render);
  return json;
}
