import { getOwn, type JsonObject } from '../../protocol/json.ts';
import { zoneOf } from '../format/dates.ts';
import { bucketsOf, dimensionOf, intervalOf, keyOf, otherKey, scalarOf, type KeyContext } from './keys.ts';
import { countMeasure, hasRows, readMeasures, recordMeasures } from './measures.ts';
import type { Answer, Frame, Key, Measure, Row } from './model.ts';
import { recordKind, recordsOf } from './records.ts';
import {
  idOf,
  lineageOf,
  listOf,
  numberOf,
  objectOf,
  readNode,
  readTree,
  resultOf,
  textOf,
  type AggregationNode,
} from './tree.ts';
import { spellOut } from './wording.ts';

/** The numbers that some kinds of bucket carry beside their count. */
const BUCKET_VALUES = new Map([
  ['bg_count', 'Background count'],
  ['score', 'Score'],
  ['support', 'Support'],
  ['min', 'Minimum'],
  ['max', 'Maximum'],
]);

/** One node's answer within one row of the frame above. */
export interface Parented {
  readonly parent: Row;
  readonly result: JsonObject;
}

/** Reads an answer into frames: the root first, and each frame before those within it. */
export function readFrames(answer: Answer): Frame[] {
  const nodes = readTree(answer.request, answer.kinds);
  const { total } = objectOf(answer.response.hits);
  const result = objectOf(answer.response.aggregations);
  const row: Row = { index: 0, keys: [], result };
  const matched = {
    ...row,
    result: { doc_count: typeof total === 'object' ? objectOf(total).value : total },
  };
  const count = countMeasure([matched], undefined, objectOf(total).relation === 'gte');
  const root: Frame = {
    id: '',
    holds: 'buckets',
    dimensions: [],
    rows: [row],
    measures: distinguish([
      { ...count, title: 'Documents' },
      ...readMeasures(nodes, [result], answer.fromCluster ?? false),
    ]),
    zone: zoneOf(firstZone(nodes)),
  };
  if (nodes.length > 0) return [root, ...framesWithin(root, nodes, answer)];
  const documents = recordFrame(root, undefined, [{ parent: row, result: answer.response }]);
  return documents.rows.length > 0 ? [root, documents] : [root];
}

function firstZone(nodes: readonly AggregationNode[]): string | undefined {
  return nodes.map((node) => textOf(node.options.time_zone) ?? firstZone(node.children)).find(Boolean);
}

function framesWithin(parent: Frame, nodes: readonly AggregationNode[], answer: Answer): Frame[] {
  return nodes.flatMap((node) => {
    if (!hasRows(node)) return framesWithin(parent, node.children, answer);
    const results = resultsOf(parent, node);
    if (node.role !== 'bucket') return [recordFrame(parent, node, results)];
    const frame = bucketFrame(parent, node, results, answer);
    return [frame, ...framesWithin(frame, node.children, answer)];
  });
}

/** A node's answer in each row of `frame`, through any single buckets between the two. */
export function resultsOf(frame: Frame, node: AggregationNode): Parented[] {
  const steps = lineageOf(node).slice(lineageOf(frame.node).length);
  return frame.rows.flatMap((parent) => {
    const result = steps.reduce<JsonObject | undefined>(
      (bucket, step) => bucket && resultOf(bucket, step),
      parent.result,
    );
    return result ? [{ parent, result }] : [];
  });
}

function recordFrame(above: Frame, node: AggregationNode | undefined, results: readonly Parented[]): Frame {
  const shape = node?.shape ?? 'hits';
  const found = results.flatMap(({ parent, result }) =>
    recordsOf(shape, result).map((record) => ({ parent, record })),
  );
  return {
    id: node ? idOf(node) : '_hits',
    node,
    parent: above,
    holds: recordKind(shape),
    dimensions: above.dimensions,
    rows: found.map(({ parent }, index) => ({ index, parent, keys: parent.keys, result: {} })),
    measures: recordMeasures(found.map(({ record }) => record)),
    zone: above.zone,
  };
}

/** The nodes whose keys make up a bucket's: a composite's sources, or else the node itself. */
function sourcesOf(node: AggregationNode, { kinds }: Answer): AggregationNode[] {
  if (node.shape !== 'composite-buckets') return [node];
  return listOf(node.options.sources).flatMap((source, at) =>
    Object.entries(objectOf(source)).map(([name, body]) =>
      readNode(name, objectOf(body), kinds, [...node.path, 'sources', at, name], node),
    ),
  );
}

function bucketFrame(
  above: Frame,
  node: AggregationNode,
  results: readonly Parented[],
  answer: Answer,
): Frame {
  const sources = sourcesOf(node, answer);
  const dated = sources.find(({ shape, options }) => shape === 'date-buckets' || 'time_zone' in options);
  const zone = dated ? zoneOf(textOf(dated.options.time_zone)) : above.zone;
  const contexts = sources.map((source): KeyContext => ({
    node: source,
    zone,
    interval: intervalOf(source, results[0]?.result ?? {}),
  }));
  const keysOf = (bucket: JsonObject, next?: JsonObject) =>
    contexts.map((context) =>
      context.node === node
        ? keyOf(context, bucket, next)
        : keyOf(context, { key: getOwn(objectOf(bucket.key), context.node.name) }),
    );

  const rows: Row[] = [];
  const add = (parent: Row, keys: readonly Key[], result: JsonObject) =>
    rows.push({ index: rows.length, parent, keys: [...parent.keys, ...keys], result });
  for (const { parent, result } of results) {
    const first = rows.length;
    bucketsOf(node, result).forEach((bucket, at, all) => add(parent, keysOf(bucket, all[at + 1]), bucket));
    if (!result.sum_other_doc_count) continue;
    const other = otherKey(
      rows.slice(first).map(({ keys }) => keys[keys.length - 1]),
      result.sum_other_doc_count,
    );
    add(parent, [other], other.bucket);
  }

  const own = contexts.map((context, at) =>
    dimensionOf(
      context,
      rows.map(({ keys }) => keys[above.dimensions.length + at]),
    ),
  );
  const truncated = results.some(({ result }) => numberOf(result.doc_count_error_upper_bound));
  const measures = distinguish([
    countMeasure(rows, node, truncated),
    ...bucketValues(rows),
    ...readMeasures(
      node.children,
      rows.map(({ result }) => result),
      answer.fromCluster ?? false,
    ),
  ]);
  const dimensions = [...above.dimensions, ...own];
  return { id: idOf(node), node, parent: above, holds: 'buckets', dimensions, rows, measures, zone };
}

function bucketValues(rows: readonly Row[]): Measure[] {
  return [...BUCKET_VALUES]
    .filter(([name]) => numberOf(rows[0]?.result[name]) !== undefined)
    .map(([name, title]) => {
      const values = rows.map(({ result }) => scalarOf(result[name]));
      return { id: `_${name}`, title, unit: 'number', additive: false, estimate: false, values };
    });
}

/** Tells measures that would read alike apart, by their names in the request. */
function distinguish(measures: readonly Measure[]): Measure[] {
  const byTitle = Map.groupBy(measures, ({ title }) => title);
  return measures.map((measure) => {
    if (!measure.node || byTitle.get(measure.title)?.length === 1) return measure;
    const name = measure.part === undefined ? measure.id : measure.id.slice(0, -measure.part.length - 1);
    return { ...measure, title: spellOut(name) === measure.title ? name : `${measure.title} (${name})` };
  });
}
