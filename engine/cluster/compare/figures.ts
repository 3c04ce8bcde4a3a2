import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../../protocol/json.ts';
import { aggregationsIn, type RequestedAggregation } from '../aggregation-tree.ts';

/** One number or word of an answer. */
export interface Figure {
  readonly path: readonly string[];
  readonly value: Json;
  /** Whether a cluster estimates it, or picks its bucket by an estimate. */
  readonly estimated: boolean;
  /** The id of the document count of the bucket that holds it. */
  readonly within?: string;
}

/** By an id that two answers to one request share. */
export type Figures = Map<string, Figure>;

const ESTIMATING = new Set([
  'boxplot',
  'cardinality',
  'diversified_sampler',
  'median_absolute_deviation',
  'percentile_ranks',
  'percentiles',
  'random_sampler',
  'rare_terms',
  'sampler',
  'variable_width_histogram',
]);

/** These repeat another figure, or describe how the answer was made. `hits` tie in any order. */
const UNCOMPARED =
  /^(?:key|meta|hits|after_key|seed|doc_count_error_upper_bound|sum_other_doc_count)$|_as_string$/;

interface Position extends Omit<Figure, 'value'> {
  /** Like `path`, with keys as values and not as each server formats them. */
  readonly id: string;
}

const text = (value: Json | undefined) => (typeof value === 'string' ? value : stringifyJson(value));

function step(from: Position, label: string, id = label): Position {
  return { ...from, path: [...from.path, label], id: `${from.id}\0${id}` };
}

/** Whether the aggregation is a sketch, or is ordered by or computed from one among `around`. */
function isEstimated(
  { kind, options, node }: RequestedAggregation,
  around: readonly RequestedAggregation[],
): boolean {
  const reads = stringifyJson([options.order, options.buckets_path]).split(/["[\]>.]/);
  const near = [...around, ...around.flatMap((other) => aggregationsIn(other.node)), ...aggregationsIn(node)];
  return (
    ESTIMATING.has(kind) || near.some((other) => ESTIMATING.has(other.kind) && reads.includes(other.name))
  );
}

function addValues(figures: Figures, value: Json | undefined, at: Position): void {
  if (value === undefined) return;
  if (typeof value !== 'object' || value === null) {
    figures.set(at.id, { ...at, value });
    return;
  }
  for (const [key, held] of Object.entries(value)) {
    if (UNCOMPARED.test(key)) continue;
    const label = isJsonObject(held) ? text(held.key ?? held.name ?? key) : key;
    addValues(figures, held, key === 'value' || key === 'values' ? at : step(at, label));
  }
}

/** A bucket, or the answer of an aggregation that has no list of them. */
function addBucket(figures: Figures, bucket: JsonObject, node: JsonObject, at: Position): void {
  const children = new Set(aggregationsIn(node).map(({ name }) => name));
  const { doc_count: count, ...rest } = bucket;
  addValues(figures, count, at);
  const inside = count === undefined ? at : { ...at, within: at.id };
  addValues(figures, Object.fromEntries(Object.entries(rest).filter(([key]) => !children.has(key))), inside);
  addAggregations(figures, bucket, node, inside);
}

function addAggregations(figures: Figures, answers: JsonObject, holder: JsonObject, above: Position): void {
  const requested = aggregationsIn(holder);
  for (const aggregation of requested) {
    const { name, node } = aggregation;
    const answer = answers[name];
    if (!isJsonObject(answer)) continue;
    const at = { ...step(above, name), estimated: above.estimated || isEstimated(aggregation, requested) };
    if (typeof answer.buckets !== 'object') addBucket(figures, answer, node, at);
    for (const [position, bucket] of Object.entries(answer.buckets ?? {})) {
      if (!isJsonObject(bucket)) continue;
      const key = text(bucket.key ?? position);
      addBucket(figures, bucket, node, step(at, text(bucket.key_as_string ?? key), key));
    }
  }
}

/** Every figure in the answer to a search, parents first. */
export function figuresOf(request: JsonObject, response: JsonObject): Figures {
  const figures: Figures = new Map();
  const { hits, aggregations } = response as {
    hits?: { total?: { value: number } };
    aggregations?: JsonObject;
  };
  addValues(figures, hits?.total?.value, { path: ['Matching documents'], id: 'total', estimated: false });
  addAggregations(figures, aggregations ?? {}, request, {
    path: [],
    id: '',
    estimated: false,
    within: 'total',
  });
  return figures;
}
