import type { JsonObject } from '../../engine/protocol/json.ts';
import type { AggregationDescription } from '../../engine/protocol/kinds.ts';

/** No sample has a `join` field, so the page gives an index that does. */
export const FORUM = {
  mappings: { properties: { role: { type: 'join', relations: { question: 'answer' } } } },
  docs: [
    { _id: 'q', role: 'question' },
    { _id: 'a', role: { name: 'answer', parent: 'q' } },
  ],
};

export interface Example {
  readonly index: string;
  readonly request: JsonObject;
}

const BYTES = { bytes: { sum: { field: 'bytes' } } };
const SERVICES = { services: { terms: { field: 'service' } } };
const FAILURES = { range: { status: { gte: 500 } } };

/** What the pipelines that cannot read a sum read. */
const INPUTS: Record<string, JsonObject> = {
  cumulative_cardinality: { visitors: { cardinality: { field: 'client_ip' } } },
  moving_percentiles: { latency: { percentiles: { field: 'latency_ms', percents: [95] } } },
};

const by = (unit: string, aggs?: JsonObject) => ({
  [`by_${unit}`]: { date_histogram: { field: '@timestamp', calendar_interval: unit }, aggs },
});

/** A whole request around a kind's example options, in which the kind's answer is named `example`. */
export function exampleOf(
  name: string,
  { example: options, role, parents }: AggregationDescription,
): Example {
  const own = (aggs?: JsonObject) => ({ example: { [name]: options, aggs } });
  const on = (index: string, aggs: JsonObject, query?: JsonObject) => ({
    index,
    request: { size: 0, query, aggs },
  });
  const onLogs = on.bind(undefined, 'web-logs');

  if (name === 'nested') return on('orders', own({ products: { terms: { field: 'items.product' } } }));
  if (name === 'reverse_nested') return on('orders', { items: { nested: { path: 'items' }, aggs: own() } });
  if (name === 'children' || name === 'parent') return on('forum', own());
  if (name === 'global' || name.startsWith('significant_')) return onLogs(own(), FAILURES);
  if (name.endsWith('sampler')) return onLogs(own(SERVICES));
  if (name === 'change_point') return onLogs({ ...by('hour'), ...own() }, FAILURES);
  if (role === 'sibling-pipeline') return onLogs({ ...by('day', BYTES), ...own() });
  if (role === 'parent-pipeline') return onLogs(by('day', { ...(INPUTS[name] ?? BYTES), ...own() }));
  return onLogs(parents ? by('day', own()) : own());
}
