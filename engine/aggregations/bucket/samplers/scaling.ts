/** Scales the answers of a random sample up to the whole, as Elasticsearch does. */

import { numberPrinter } from '../../../mapping/types/numbers.ts';
import { badRequest } from '../../../protocol/errors.ts';
import { getOwn, type JsonObject } from '../../../protocol/json.ts';
import type { Answer, Answers } from '../../framework/answer.ts';
import type { AggregationNode } from '../../framework/kind.ts';

/** The numbers of an answer that grow with the documents. Counts stay whole. */
interface Growing {
  readonly counts?: readonly string[];
  readonly sums?: readonly string[];
}

const BUCKETS: Growing = {
  counts: ['doc_count', 'bg_count', 'sum_other_doc_count', 'doc_count_error_upper_bound'],
};

const METRICS: Readonly<Record<string, Growing>> = {
  value_count: { counts: ['value'] },
  sum: { sums: ['value'] },
  rate: { sums: ['value'] },
  stats: { counts: ['count'], sums: ['sum'] },
  extended_stats: { counts: ['count'], sums: ['sum', 'sum_of_squares'] },
  matrix_stats: { counts: ['doc_count'] },
  string_stats: { counts: ['count'] },
  geo_centroid: { counts: ['count'] },
};

const UNSCALABLE = new Set([
  'cardinality',
  'nested',
  'reverse_nested',
  'children',
  'parent',
  'sampler',
  'diversified_sampler',
]);

export function checkScalable(nodes: readonly AggregationNode[]): void {
  for (const { type, path, children } of nodes) {
    if (UNSCALABLE.has(type)) throw badRequest('cannot be estimated from a [random_sampler]', path);
    checkScalable(children);
  }
}

function scaled({ counts, sums }: Growing, name: string, value: number, probability: number): number {
  if (counts?.includes(name) && value > 0) return Math.round(value / probability);
  return sums?.includes(name) ? value / probability : value;
}

function scaleBody(body: JsonObject, growing: Growing, node: AggregationNode, probability: number): void {
  for (const name of [...(growing.counts ?? []), ...(growing.sums ?? [])]) {
    const value = body[name];
    if (typeof value !== 'number') continue;
    const whole = (body[name] = scaled(growing, name, value, probability));
    if (body[`${name}_as_string`] !== undefined)
      body[`${name}_as_string`] = numberPrinter(node.options as { format?: string })?.(whole);
  }
}

function scaleMetric(answer: Answer, growing: Growing, probability: number): Answer {
  scaleBody(answer.body, growing, answer.node, probability);
  const { collector, owner } = answer.origin!;
  // Pipelines read a metric from its collector.
  const value = (name?: string) => (at: number) =>
    scaled(growing, name ?? 'value', collector.value!(name)(at), probability);
  return collector.value ? { ...answer, origin: { owner, collector: { ...collector, value } } } : answer;
}

export function scaleAnswers(answers: Answers, probability: number): void {
  for (const [name, answer] of answers) {
    const growing = getOwn(METRICS, answer.node.type);
    if (growing) answers.set(name, scaleMetric(answer, growing, probability));
    if (answer.node.kind.role !== 'bucket') continue;
    for (const part of [answer, ...(answer.buckets ?? [])]) {
      scaleBody(part.body, BUCKETS, answer.node, probability);
      if (part.answers) scaleAnswers(part.answers, probability);
    }
  }
}
