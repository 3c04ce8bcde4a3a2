import { getOwn, isJsonObject, stringifyJson, type Json, type JsonObject } from '../../protocol/json.ts';
import {
  addInterval,
  dateLabel,
  describeInterval,
  isoDate,
  lengthOf,
  parseInterval,
  type Interval,
} from '../format/dates.ts';
import { boundNumber, fullNumber, isDecimalPattern } from '../format/numbers.ts';
import type { Dimension, Key, Scalar } from './model.ts';
import { listOf, numberOf, objectOf, textOf, type AggregationNode } from './tree.ts';
import { dimensionTitle, partTitles, rangeLabel } from './wording.ts';

/** What naming a bucket needs beyond the bucket itself. */
export interface KeyContext {
  readonly node: AggregationNode;
  readonly zone: string;
  readonly interval?: Interval;
}

export function scalarOf(value: Json | undefined): Scalar {
  return typeof value === 'object' && value !== null ? stringifyJson(value) : (value ?? null);
}

export function intervalOf({ shape, options }: AggregationNode, result: JsonObject): Interval | undefined {
  if (shape !== 'date-buckets') return undefined;
  return parseInterval(textOf(options.calendar_interval ?? options.fixed_interval ?? result.interval));
}

export function dimensionOf({ node, interval }: KeyContext, keys: readonly Key[]): Dimension {
  const placed = keys.every(({ span }) => span);
  const scales: Partial<Record<AggregationNode['shape'], Dimension['scale']>> = {
    'number-buckets': !placed
      ? 'ordered'
      : isDateText(keys[0]?.bucket.key_as_string, node)
        ? 'time'
        : 'number',
    'date-buckets': placed ? 'time' : 'ordered',
    'range-buckets': 'ordered',
    'geo-buckets': 'place',
  };
  const scale = scales[node.shape] ?? 'category';
  return {
    node,
    scale,
    title: dimensionTitle(node),
    per: interval && describeInterval(interval),
    parts: partTitles(node),
  };
}

/** A result's buckets as a list, each with a `key`, whether or not the request asked for `keyed`. */
export function bucketsOf({ shape, options }: AggregationNode, result: JsonObject): JsonObject[] {
  if (!isJsonObject(result.buckets)) {
    return listOf(result.buckets)
      .map(objectOf)
      .map((bucket, at) => {
        if ('key' in bucket) return bucket;
        return { ...bucket, key: at < listOf(options.filters).length ? `Filter ${at + 1}` : '_other_' };
      });
  }
  const buckets = Object.entries(result.buckets).map(([key, bucket]): JsonObject => ({
    key,
    ...objectOf(bucket),
  }));
  // An object lists its integer keys first, whatever order they were written in.
  const startOf = ({ from, key }: JsonObject) =>
    numberOf(shape === 'range-buckets' ? from : key) ?? -Number.MAX_VALUE;
  return options.order ? buckets : buckets.sort((a, b) => startOf(a) - startOf(b));
}

/** `next` is the bucket that follows in the answer. */
export function keyOf(context: KeyContext, bucket: JsonObject, next?: JsonObject): Key {
  if (bucket.key === null) return { id: 'missing', label: '(missing)', value: null, bucket };
  switch (context.node.shape) {
    case 'number-buckets':
      return numberKey(context, bucket);
    case 'date-buckets':
      return dateKey(context, bucket, next);
    case 'range-buckets':
      return rangeKey(context, bucket);
    default:
      return termKey(context, bucket);
  }
}

/** The documents that a list of terms left out. */
export function otherKey(listed: readonly Key[], count: Json): Key {
  return { id: 'other', label: 'Other', value: '(other)', otherThan: listed, bucket: { doc_count: count } };
}

/** Whether a number came with a text because it is a date, and not because of a decimal `format`. */
export function isDateText(text: Json | undefined, { options }: AggregationNode): boolean {
  return (
    typeof text === 'string' && !/^(true|false)$/.test(text) && !isDecimalPattern(textOf(options.format))
  );
}

const termLabel = (term: Json | undefined) => (term === '' ? '(empty)' : String(scalarOf(term)));

function termKey({ node, zone }: KeyContext, bucket: JsonObject): Key {
  const { key, key_as_string: text, prefix_length: prefix } = bucket;
  const id = `=${String(scalarOf(key))}`;
  if (Array.isArray(key)) {
    return {
      id,
      label: key.map(termLabel).join(' › '),
      value: scalarOf(text ?? key),
      parts: key.map(scalarOf),
      bucket,
    };
  }
  if (isJsonObject(key)) {
    const label = Object.values(key).flat().map(termLabel).join(' + ');
    return { id, label, value: scalarOf(key), bucket };
  }
  const value = scalarOf(text ?? key);
  if (typeof key === 'number' && isDateText(text, node) && node.options.format === undefined) {
    return { id, label: dateLabel(key, zone), value, bucket };
  }
  if (typeof prefix === 'number')
    return { id, label: `${String(value).split('/')[0]}/${prefix}`, value, bucket };
  const unmatched = key === '_other_' && node.options.filters !== undefined;
  return { id, label: unmatched ? 'Other' : termLabel(value), value, bucket };
}

function numberKey({ node, zone }: KeyContext, bucket: JsonObject): Key {
  const key = numberOf(bucket.key) ?? 0;
  const width = Number(scalarOf(node.options.interval));
  const span = width
    ? ([key, key + width] as const)
    : ([numberOf(bucket.min) ?? key, numberOf(bucket.max) ?? key] as const);
  return {
    id: String(key),
    // Few of a long histogram's labels are ever read.
    get label() {
      if (isDateText(bucket.key_as_string, node)) return dateLabel(key, zone);
      return span.map((bound) => (width ? boundNumber(bound) : fullNumber(bound))).join(' – ');
    },
    value: scalarOf(bucket.key),
    span,
    bucket,
  };
}

/** Where a bucket ends: at the next one if no other could lie between them, which holds for every shift of the clocks. */
function endOf({ node, zone, interval }: KeyContext, from: number, next = Infinity): number {
  if (!interval) return from;
  const steps = (next - from) / lengthOf(interval);
  if (steps > 0 && (steps < 1.5 || (steps === 1.5 && interval.count === 1))) return next;
  const offset = parseInterval(textOf(node.options.offset));
  const shift = offset ? lengthOf(offset) : 0;
  return addInterval(from - shift, interval, zone) + shift;
}

function dateKey(context: KeyContext, bucket: JsonObject, next?: JsonObject): Key {
  const { node, zone, interval } = context;
  const from = numberOf(bucket.key);
  // A composite's source with a `format` gives only the text.
  if (from === undefined) return termKey({ node, zone }, bucket);
  return {
    id: String(from),
    get label() {
      return dateLabel(from, zone, interval?.unit);
    },
    value: textOf(bucket.key_as_string) ?? isoDate(from, zone),
    span: [from, endOf(context, from, numberOf(next?.key))],
    bucket,
  };
}

function rangeKey({ node, zone }: KeyContext, bucket: JsonObject): Key {
  const value = scalarOf(bucket.key);
  const named = listOf(node.options.ranges)
    .map(objectOf)
    .some(({ key, mask }) => (key ?? mask) === value);
  const dated = isDateText(bucket.from_as_string ?? bucket.to_as_string, node);
  const boundOf = (end: 'from' | 'to') => {
    const bound = getOwn(bucket, end);
    if (typeof bound !== 'number') return textOf(bound);
    return dated ? dateLabel(bound, zone) : boundNumber(bound);
  };
  const label = named ? String(value) : rangeLabel(boundOf('from'), boundOf('to'), dated);
  return { id: `=${String(value)}`, label, value, bucket };
}
