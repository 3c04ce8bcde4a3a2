import { isJsonObject, type Json, type JsonObject } from '../../protocol/json.ts';
import { isDateText, scalarOf } from './keys.ts';
import { COUNT, type Frame, type Measure, type Row, type Scalar, type Unit } from './model.ts';
import {
  isSampler,
  lineageOf,
  listOf,
  objectOf,
  resultOf,
  SKETCH_OPTIONS,
  textOf,
  type AggregationNode,
} from './tree.ts';
import { metricTitle, partTitle, spellOut } from './wording.ts';

/** One value of a metric's answer: its name within the metric, if it has several, and the text beside it. */
type Part = readonly [name: string | undefined, value: Scalar, text?: Json];

const ADDITIVE = new Set(['sum', 'value_count', 'count']);
const COUNTING = new Set(['value_count', 'cardinality', 'count']);

/** Whether the node answers with rows of its own, and not with values for its parent's row. */
export function hasRows({ role, shape, options }: AggregationNode): boolean {
  if (shape === 'top-metrics') return Number(scalarOf(options.size)) > 1;
  return role === 'bucket' ? shape !== 'single-bucket' : ['hits', 'matrix', 'geo-line'].includes(shape);
}

/** Every value in an object, named by its dotted path. */
function leavesOf(object: JsonObject, prefix = ''): Part[] {
  return Object.entries(object).flatMap(([name, value]): Part[] => {
    if (name.endsWith('_as_string')) return [];
    if (isJsonObject(value)) return leavesOf(value, `${prefix}${name}.`);
    return [[prefix + name, scalarOf(value), object[`${name}_as_string`]]];
  });
}

function percentParts({ values }: JsonObject): Part[] {
  const parts = Array.isArray(values)
    ? values
        .map(objectOf)
        .map((entry): Part => [String(scalarOf(entry.key)), scalarOf(entry.value), entry.value_as_string])
    : leavesOf(objectOf(values));
  return parts
    .map(([name, value, text]): Part => [String(Number(name)), value, text])
    .sort(([a], [b]) => Number(a) - Number(b));
}

function changeParts({ type, bucket }: JsonObject): Part[] {
  const [change, details] = Object.entries(objectOf(type))[0] ?? [];
  const at: Part[] = isJsonObject(bucket) ? [['key', scalarOf(bucket.key)]] : [];
  return [['type', change ?? null], ...at, ...leavesOf(objectOf(details))];
}

function partsOf({ shape }: AggregationNode, result: JsonObject): Part[] {
  switch (shape) {
    case 'none':
      return [];
    case 'single-bucket':
      return [[undefined, scalarOf(result.doc_count)]];
    case 'value':
    case 'marked-value': {
      if (isJsonObject(result.value)) return leavesOf(result.value);
      const parts: Part[] = [[undefined, scalarOf(result.value), result.value_as_string]];
      if ('normalized_value' in result) parts.push(['normalized_value', scalarOf(result.normalized_value)]);
      if ('keys' in result) parts.push(['keys', listOf(result.keys).map(scalarOf).join(', ')]);
      return parts;
    }
    case 'percentiles':
    case 'percentile-ranks':
      return percentParts(result);
    case 'top-metrics':
      return leavesOf(objectOf(objectOf(listOf(result.top)[0]).metrics));
    case 'change-point':
      return changeParts(result);
    default:
      return leavesOf({ ...result, meta: {} });
  }
}

function unitOf(node: AggregationNode, [name, value, text]: Part): Unit {
  if (node.shape === 'single-bucket' || COUNTING.has(name ?? node.kind)) return 'count';
  if (node.shape === 'percentile-ranks') return 'percent';
  // A double that is not finite is written as a string.
  if (typeof value === 'boolean' || (typeof value === 'string' && !/^(NaN|-?Infinity)$/.test(value)))
    return 'text';
  return isDateText(text, node) ? 'date' : 'number';
}

function isEstimate(node: AggregationNode | undefined, fromCluster: boolean): boolean {
  const sketched =
    node && (SKETCH_OPTIONS.some((name) => name in node.options) || (fromCluster && node.sketchable));
  return sketched || lineageOf(node).some((above) => isSampler(above) && 'probability' in above.options);
}

export function countMeasure(
  rows: readonly Row[],
  node: AggregationNode | undefined,
  truncated: boolean,
): Measure {
  const values = rows.map(({ result }) => scalarOf(result.doc_count));
  const estimate = truncated || isEstimate(node, false);
  return { id: COUNT, title: 'Count', unit: 'count', additive: true, estimate, values };
}

/** The values of the metrics, pipelines and single buckets `nodes`, within each of `buckets`. */
export function readMeasures(
  nodes: readonly AggregationNode[],
  buckets: readonly (JsonObject | undefined)[],
  fromCluster: boolean,
): Measure[] {
  return nodes
    .filter((node) => !hasRows(node))
    .flatMap((node) => {
      const results = buckets.map((bucket) => bucket && resultOf(bucket, node));
      const inner = readMeasures(node.children, results, fromCluster).map((measure) => ({
        ...measure,
        id: `${node.name}>${measure.id}`,
        title: narrows(node) ? `${measure.title} (${node.name})` : measure.title,
      }));
      return [...measuresOf(node, nodes, results, fromCluster), ...inner];
    });
}

/** Whether a single bucket picks some documents, where `nested` and its like only step to other ones. */
export function narrows({ shape, options, kind }: AggregationNode): boolean {
  return shape === 'single-bucket' && !('path' in options) && kind !== 'reverse_nested';
}

function measuresOf(
  node: AggregationNode,
  siblings: readonly AggregationNode[],
  results: readonly (JsonObject | undefined)[],
  fromCluster: boolean,
): Measure[] {
  const columns = new Map<string | undefined, { sample: Part; values: Scalar[] }>();
  results.forEach((result, row) => {
    for (const part of result ? partsOf(node, result) : []) {
      let column = columns.get(part[0]);
      if (!column) columns.set(part[0], (column = { sample: part, values: [] }));
      if (column.sample[1] === null) column.sample = part;
      column.values[row] = part[1];
    }
  });
  const title = node.shape === 'single-bucket' ? spellOut(node.name) : metricTitle(node, siblings);
  return Array.from(columns, ([part, { sample, values }]) => ({
    id: part === undefined ? node.name : `${node.name}.${part}`,
    title: part === undefined ? title : partTitle(node, part, siblings),
    node,
    part,
    unit: unitOf(node, sample),
    additive: node.shape === 'single-bucket' || ADDITIVE.has(part ?? node.kind),
    estimate: isEstimate(node, fromCluster),
    values,
  }));
}

/** A measure for each name that any of the records has. */
export function recordMeasures(records: readonly ReadonlyMap<string, Scalar>[]): Measure[] {
  const names = new Set(records.flatMap((record) => [...record.keys()]));
  return Array.from(names, (name) => {
    const values = records.map((record) => record.get(name));
    const unit = values.some((value) => typeof value === 'string' || typeof value === 'boolean')
      ? 'text'
      : 'number';
    return { id: name, title: name, unit, additive: false, estimate: false, values };
  });
}

/** The measure that a `buckets_path` names, such as `sales`, `paid>_count` or `load[99.0]`. */
export function measureAt(measures: readonly Measure[], path: string): Measure | undefined {
  const id = path
    .replace(/\[(.*)\]$/, '.$1')
    .replace(/(\.\d+)\.0$/, '$1')
    .replace(/[>.](_count|doc_count|value)$/, '');
  return measures.find((measure) => measure.id === path) ?? measures.find((measure) => measure.id === id);
}

/** The pipelines beside a frame's aggregation that point at some of its buckets, and the measure that each reads. */
export function pointersInto({
  parent,
  node,
  measures,
}: Frame): { pointer: AggregationNode; measure: Measure }[] {
  return [...new Set(parent?.measures.map((measure) => measure.node))].flatMap((pointer) => {
    if (pointer?.shape !== 'marked-value' && pointer?.shape !== 'change-point') return [];
    const path = textOf(pointer.options.buckets_path) ?? '';
    const name = node?.name ?? '';
    const within =
      pointer.parent === node?.parent && path.startsWith(name) && /^([>.]|$)/.test(path.slice(name.length));
    const measure = within && measureAt(measures, path.slice(name.length + 1) || COUNT);
    return measure ? [{ pointer, measure }] : [];
  });
}
