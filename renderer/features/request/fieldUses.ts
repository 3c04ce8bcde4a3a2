import { isTotal } from '../../../engine/charts/answer/wording.ts';
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { familyOf } from '../../../engine/protocol/fields.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import type { Kinds } from '../../../engine/protocol/kinds.ts';
import { addAggregation, aggregationsOf, freeName, type Aggregation } from './aggregations.ts';
import { removeValue, renameKey, setSource, setValue, sourceAt } from './edits.ts';
import { dateInterval, roundInterval } from './intervals.ts';
import { requestOf, valueAt } from './parse.ts';

/** An aggregation that suits a field. */
export interface FieldUse {
  readonly label: string;
  readonly name: string;
  readonly body: JsonObject;
}

/** How the name of a field's sum begins. */
export const sumPrefix = (field: string) => (isTotal(field) ? 'sum' : 'total');

/** What people do with such a field, likeliest first. `span` is its greatest value less its least. */
export function usesOf({ name, type, aggregatesAs: field }: DatasetField, span = 0): FieldUse[] {
  if (!field) return [];
  const offer = (label: string, prefix: string, kind: string, options?: JsonObject): FieldUse => ({
    label,
    name: `${prefix}_${name}`,
    body: { [kind]: { field, ...options } },
  });
  const breakDown = offer('Break down', 'by', 'terms');
  switch (familyOf(type)) {
    case 'date':
      return [
        offer('Over time', 'by', 'date_histogram', dateInterval(span)),
        offer('Earliest', 'first', 'min'),
        offer('Latest', 'last', 'max'),
      ];
    case 'number': {
      const interval = Math.max(roundInterval(span), /float|double/.test(type) ? 0 : 1);
      return [
        offer('Histogram', 'by', 'histogram', { interval }),
        breakDown,
        offer('Sum', sumPrefix(name), 'sum'),
        offer('Average', 'avg', 'avg'),
        offer('Median', 'median', 'percentiles', { percents: [50] }),
        offer('95th percentile', 'p95', 'percentiles', { percents: [95] }),
      ];
    }
    case 'geo':
      return [offer('Map', 'by', 'geotile_grid', { precision: 6 })];
    case 'range':
      return [offer('Count', 'count', 'value_count')];
    default:
      return [breakDown, offer('Count distinct', 'distinct', 'cardinality')];
  }
}

/** The first bucket aggregation at each level, from the top down. */
export function bucketChain(request: JsonObject, kinds: Kinds): Aggregation[] {
  const descend = (level: readonly Aggregation[]): Aggregation[] => {
    const bucket = level.find(({ kind }) => kinds.aggregations[kind]?.role === 'bucket');
    return bucket ? [bucket, ...descend(bucket.children)] : [];
  };
  return descend(aggregationsOf(request));
}

/** The nested path whose rows the last of `chain` holds. None for whole documents. */
export function nestedPathOf(chain: readonly Aggregation[]): string | undefined {
  const path = chain.findLast(({ kind }) => kind === 'nested' || kind === 'reverse_nested')?.options.path;
  return typeof path === 'string' ? path : undefined;
}

/** Puts an aggregation inside the steps that lead from the rows of one nested path to those of another. */
export function reaching(from: string | undefined, to: string | undefined, inner: Omit<FieldUse, 'label'>) {
  let { name, body } = inner;
  const enclose = (outerName: string, step: JsonObject) => {
    body = { ...step, aggs: { [freeName(name, [])]: body } };
    name = outerName;
  };
  if (to !== from && to) enclose(to, { nested: { path: to } });
  if (to !== from && from && !to?.startsWith(`${from}.`)) enclose('documents', { reverse_nested: {} });
  return { name, body };
}

/** Adds a use of a field under the last of `chain`, inside the `nested` steps that reach the field from there. */
export function addUse(
  text: string,
  chain: readonly Aggregation[],
  field: DatasetField,
  use: FieldUse,
): string {
  const [from, to] = [nestedPathOf(chain), field.nestedUnder];
  const { name, body } = reaching(from, to, use);
  const added = addAggregation(text, chain.at(-1)?.path ?? [], name, body);
  const splits = to === from && use.name.startsWith('by_');
  const isReferredTo = text.includes('buckets_path') || chain.some(({ options }) => options.order);
  return splits && !isReferredTo ? withMetricsInside(text, added, chain.at(-1)) : added;
}

/** Someone who breaks down a sum wants the sum of each part, so what stood beside new buckets moves into them. */
function withMetricsInside(before: string, after: string, parent?: Aggregation): string {
  const childrenIn = (text: string) => {
    const path = parent?.path ?? [];
    return aggregationsOf(valueAt(requestOf(text), path) as JsonObject, path);
  };
  const metrics = childrenIn(before);
  const buckets = childrenIn(after).find(({ name }) => !metrics.some((metric) => metric.name === name))!;
  return metrics.reduce(
    (text, { name, path }) =>
      setSource(removeValue(text, path), [...buckets.path, 'aggs', name], sourceAt(text, path)!),
    after,
  );
}

/** The innermost buckets, if they are the values of another field that `field` could stand in for. */
export function replaceableBy(chain: readonly Aggregation[], field: DatasetField): Aggregation | undefined {
  const last = chain.at(-1);
  const other = last?.kind === 'terms' ? last.options.field : undefined;
  const fits =
    field.aggregatesAs && other && other !== field.aggregatesAs && nestedPathOf(chain) === field.nestedUnder;
  return fits ? last : undefined;
}

/** Points a `terms` at another field. Its name follows, unless the user chose it or a path refers to it. */
export function replaceField(text: string, terms: Aggregation, field: DatasetField): string {
  const replaced = setValue(text, [...terms.path, 'terms', 'field'], field.aggregatesAs);
  const name = freeName(`by_${field.name}`, []);
  const mentions = (word: string) => text.split(word).length - 1;
  const follows = terms.name.startsWith('by_') && mentions(terms.name) === 1 && mentions(name) === 0;
  return follows ? renameKey(replaced, terms.path, name) : replaced;
}
