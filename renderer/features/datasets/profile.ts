import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { familyOf } from '../../../engine/protocol/fields.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { search } from '../../client/routes.ts';
import type { Span } from '../filters/time.ts';
import { dateInterval, roundInterval } from '../request/intervals.ts';

type Field = Pick<DatasetField, 'name' | 'aggregatesAs' | 'nestedUnder'>;

export interface Bucket {
  readonly key: string | number | bigint;
  readonly key_as_string?: string;
  readonly doc_count: number;
}

export interface Profile {
  /** Documents, or the rows of the nested field that holds this one. */
  readonly rows: number;
  readonly missing: number;
  readonly distinct?: number;
  readonly span?: Span;
  readonly top?: readonly Bucket[];
  readonly distribution?: readonly Bucket[];
}

interface Measured {
  doc_count: number;
  present?: { doc_count: number };
  distinct?: { value: number };
  stats?: { min: number | null; max: number | null };
  values?: { buckets: Bucket[] };
}

const TOP_VALUES = 8;
const BARS = 40;

/** Runs `aggs` on the rows that hold the field, among the documents that `scope` matches. */
async function measure(
  dataset: string,
  field: Field,
  aggs: JsonObject,
  scope: JsonObject,
  signal?: AbortSignal,
) {
  const step = field.nestedUnder ? { nested: { path: field.nestedUnder } } : undefined;
  const body = { ...scope, size: 0, track_total_hits: true, aggs: step ? { rows: { ...step, aggs } } : aggs };
  const { hits, aggregations } = await search<Measured & { rows?: Measured }>(dataset, body, signal);
  return aggregations?.rows ?? { ...aggregations, doc_count: hits.total?.value ?? 0 };
}

function spanIn({ stats }: Measured): Span | undefined {
  return stats && stats.min !== null ? { from: Number(stats.min), to: Number(stats.max) } : undefined;
}

/** The least and greatest values of a number or a date. None if no document has one. */
export async function spanOf(dataset: string, field: Field, signal?: AbortSignal, scope: JsonObject = {}) {
  return spanIn(await measure(dataset, field, { stats: { stats: { field: field.name } } }, scope, signal));
}

export async function frequentValues(dataset: string, field: Field, size: number, signal?: AbortSignal) {
  const aggs = { values: { terms: { field: field.aggregatesAs, size } } };
  return (await measure(dataset, field, aggs, {}, signal)).values?.buckets ?? [];
}

export const isContinuous = ({ type }: DatasetField) => ['number', 'date'].includes(familyOf(type));

export async function profileOf(
  dataset: string,
  field: DatasetField,
  scope: JsonObject,
  signal: AbortSignal,
): Promise<Profile> {
  const run = (aggs: JsonObject) => measure(dataset, field, aggs, scope, signal);
  const options = { field: field.aggregatesAs };
  const hasValues = field.aggregatesAs && !['geo', 'range', 'nested', 'other'].includes(familyOf(field.type));
  const exists = { exists: { field: field.name } };
  const measured = await run({
    present: {
      filter: field.type === 'nested' ? { nested: { path: field.name, query: { match_all: {} } } } : exists,
    },
    distinct: hasValues ? { cardinality: options } : undefined,
    stats: hasValues && isContinuous(field) ? { stats: options } : undefined,
  });
  const [rows, distinct, span] = [measured.doc_count, measured.distinct?.value, spanIn(measured)];
  const profile = { rows, distinct, span, missing: rows - (measured.present?.doc_count ?? 0) };
  if (!distinct) return profile;
  if (!span || distinct <= 2 * TOP_VALUES) {
    const { values } = await run({ values: { terms: { ...options, size: TOP_VALUES } } });
    return { ...profile, top: values?.buckets };
  }
  const length = span.to - span.from;
  const { values } = await run({
    values:
      familyOf(field.type) === 'date'
        ? { date_histogram: { ...options, ...dateInterval(length, 2 * BARS) } }
        : { histogram: { ...options, interval: roundInterval(length, BARS) } },
  });
  return { ...profile, distribution: values?.buckets };
}

/** The query for the documents in which the field has this value. */
export function valueQuery(
  { aggregatesAs, name, nestedUnder }: Field,
  { key, key_as_string }: Bucket,
): JsonObject {
  const query = { term: { [aggregatesAs ?? name]: key_as_string ?? key } };
  return nestedUnder ? { nested: { path: nestedUnder, query } } : query;
}
