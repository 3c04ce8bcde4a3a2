import { measureAt, narrows, pointersInto } from './answer/measures.ts';
import {
  amountOf,
  COUNT,
  countOf,
  isContinuous,
  type Dimension,
  type Frame,
  type Measure,
} from './answer/model.ts';
import { idOf, lineageOf, textOf, type AggregationNode } from './answer/tree.ts';
import type { ChartType } from './settings.ts';

/** One chart's worth of an answer. */
export interface Panel {
  /** Stays the same while the aggregations keep their names, so that settings outlive edits. */
  readonly id: string;
  readonly frame: Frame;
  /** The metric that it is about, when that has a chart of its own. */
  readonly subject?: AggregationNode;
  /** The measures that it can draw, and those that it draws unless told otherwise. */
  readonly measures: readonly Measure[];
  readonly defaults: readonly Measure[];
}

/** Shapes whose values make sense only together. */
const OWN_CHART = new Set(['percentiles', 'percentile-ranks', 'boxplot', 'geo-centroid', 'geo-bounds']);
const MAIN_STATS = new Set([
  'count',
  'min',
  'max',
  'avg',
  'sum',
  'std_deviation',
  'min_length',
  'max_length',
  'avg_length',
  'entropy',
]);
const QUARTILES = [
  ['25', '50', '75'],
  ['q1', 'q2', 'q3'],
];

/** Along a histogram, more boxes than this are slivers, and none can be left out. */
const MOST_BOXES = 200;

/** Vertical bars have room for this many labels of this many characters. */
const UPRIGHT = { bars: 12, characters: 12, total: 80 };

/** Splits an answer into charts: tiles first, then each aggregation in the request's order. */
export function panelsOf(frames: readonly Frame[]): Panel[] {
  return frames.flatMap((frame) => {
    if (frame.holds !== 'buckets')
      return [{ id: frame.id, frame, measures: frame.measures, defaults: frame.measures }];
    const inner = frames.filter(({ parent }) => parent === frame);
    const groups = Map.groupBy(frame.measures, (measure) => subjectOf(frame, measure));
    const own = [...groups].flatMap(([subject, measures]) =>
      subject ? [{ id: idOf(subject), frame, subject, measures, defaults: measures }] : [],
    );
    const plain = plainPanel(frame, groups.get(undefined) ?? [], inner);
    const says = plain.defaults.some(({ id }) => id !== COUNT) || inner.length + own.length === 0;
    return says ? [plain, ...own] : own;
  });
}

function subjectOf(frame: Frame, { node }: Measure): AggregationNode | undefined {
  if (!node || !OWN_CHART.has(node.shape)) return undefined;
  // A map of cells has no room for a second chart, and a lone percentile is a value like any other.
  if (frame.dimensions.at(-1)?.scale === 'place' && node.shape.startsWith('geo')) return undefined;
  const parts = frame.measures.filter((measure) => measure.node === node);
  return node.shape === 'percentiles' && parts.length < (frame.node ? 2 : 3) ? undefined : node;
}

function plainPanel(frame: Frame, all: readonly Measure[], inner: readonly Frame[]): Panel {
  const tiled = frame.dimensions.length === 0;
  const measures = all.filter(({ node, unit, part }) => {
    // A change is marked on its source. That there is none takes a tile.
    if (node?.shape === 'change-point')
      return tiled && part === 'type' && !all.some((other) => other.node === node && other.part === 'key');
    if (node?.shape.startsWith('geo')) return false;
    return tiled ? node?.shape !== 'marked-value' || part === undefined : unit !== 'text';
  });
  const metrics = measures.filter((measure) => isHeadline(measure, tiled, inner));
  const sources = metrics.map(
    ({ node }) => node?.role === 'parent-pipeline' && textOf(node.options.buckets_path),
  );
  const counted = metrics.length === 0 || sources.includes(COUNT);
  const wanted = new Set([
    counted && countOf(frame),
    ...metrics,
    ...pointersInto(frame).map(({ measure }) => measure),
    ...sources.map((path) => path && measureAt(measures, path)),
  ]);
  return { id: frame.id, frame, measures, defaults: measures.filter((measure) => wanted.has(measure)) };
}

function isHeadline({ node, part }: Measure, tiled: boolean, inner: readonly Frame[]): boolean {
  if (!node) return false;
  // A maximum that is marked on its own chart needs no tile.
  if (
    tiled &&
    node.shape === 'marked-value' &&
    inner.flatMap(pointersInto).some(({ pointer }) => pointer === node)
  )
    return false;
  // A single bucket is worth a mark only where it does not merely lead to something else.
  if (node.shape === 'single-bucket') {
    const leads = inner.some((frame) => lineageOf(frame.node).includes(node));
    return node.children.length === 0 || (tiled && narrows(node) && !leads);
  }
  if (node.shape === 'stats')
    return tiled
      ? MAIN_STATS.has(part ?? '') || !node.options.field
      : /^(avg|avg_length|value)$/.test(part ?? '');
  return tiled || part !== 'normalized_value';
}

/** The dimension that runs along the axis: time where there is any, then numbers, then the outer of the last two. */
export function axisIndex(dimensions: readonly Dimension[]): number {
  const found = ['time', 'number'].map((scale) =>
    dimensions.findIndex((dimension) => dimension.scale === scale),
  );
  return found.find((at) => at >= 0) ?? Math.max(dimensions.length - 2, 0);
}

export function quartilesOf(measures: readonly Measure[]): Measure[] | undefined {
  return QUARTILES.map((parts) =>
    parts.flatMap((part) => measures.filter((measure) => measure.part === part)),
  ).find((found) => found.length === 3);
}

/** The ways in which `measures` can be drawn, the best first. */
export function typesOf(panel: Panel, measures: readonly Measure[]): ChartType[] {
  const { frame, subject } = panel;
  if (frame.holds === 'documents') return ['documents'];
  if (frame.holds === 'fields')
    return frame.dimensions.length === 0 ? ['matrix', 'documents'] : ['documents'];
  if (frame.holds === 'points') return ['map'];
  if (subject?.shape.startsWith('geo')) return frame.node ? ['map'] : ['map', 'tiles'];
  const axis = frame.dimensions.at(axisIndex(frame.dimensions));
  const own = subject ? metricTypes(panel, axis) : bucketTypes(frame, measures);
  return [...new Set([...own, ...(axis ? seriesTypes(frame, axis, measures) : ['tiles' as const])])];
}

function metricTypes({ subject, measures, frame }: Panel, axis: Dimension | undefined): ChartType[] {
  const box: ChartType[] =
    quartilesOf(measures) && (!axis || !isContinuous(axis) || frame.rows.length <= MOST_BOXES) ? ['box'] : [];
  if (subject?.shape === 'percentile-ranks') return axis && isContinuous(axis) ? ['line'] : ['attainment'];
  if (axis && isContinuous(axis)) return measures.length > 2 ? ['bands', 'line', ...box] : ['line', 'bands'];
  if (subject?.shape === 'boxplot') return box;
  if (!axis) return ['curve', ...box];
  return [...box, ...barTypes(frame, axis), 'curve'];
}

function bucketTypes({ node, dimensions }: Frame, measures: readonly Measure[]): ChartType[] {
  if (dimensions.at(-1)?.scale === 'place') return dimensions.length === 1 ? ['map'] : [];
  if (node?.shape === 'adjacency-buckets' && dimensions.length === 1) return ['matrix'];
  const plain = measures.length === 1 && measures[0].id === COUNT;
  if (node?.shape === 'significant-buckets' && plain && !dimensions.some(isContinuous))
    return ['significance'];
  return dimensions.length === 2 && dimensions.every(isContinuous) ? ['heatmap'] : [];
}

function barTypes({ dimensions, rows }: Frame, axis: Dimension): ChartType[] {
  const at = dimensions.indexOf(axis);
  const keys = [...new Map(rows.map(({ keys }) => [keys[at].id, keys[at]])).values()];
  if (keys.length > UPRIGHT.bars) return ['row', 'bar'];
  const longest = Math.max(0, ...keys.map(({ label }) => label.length));
  const upright = keys.length <= 3 ? longest <= 2 * UPRIGHT.characters : longest <= UPRIGHT.characters;
  return upright && longest * keys.length <= UPRIGHT.total ? ['bar', 'row'] : ['row', 'bar'];
}

function seriesTypes(frame: Frame, axis: Dimension, measures: readonly Measure[]): ChartType[] {
  const { dimensions, rows } = frame;
  const heatmap: ChartType[] = dimensions.length === 2 ? ['heatmap'] : [];
  if (isContinuous(axis)) {
    const sources = measures.filter(({ node }) => node?.role !== 'parent-pipeline');
    const amounts =
      sources.length > 0 && sources[0].additive && (dimensions.length === 1 || isPartition(frame));
    const bands: ChartType[] = rangeOf(frame, measures[0]) ? ['bands'] : [];
    const lines: ChartType[] = amounts ? ['bar', 'line', 'area'] : ['line', 'bar', 'area'];
    return [
      ...(measures.length === 1 && dimensions.length === 1 ? bands : []),
      ...lines,
      ...bands,
      ...heatmap,
    ];
  }
  const whole = measures[0]?.additive && rows.every((row) => (amountOf(measures[0], row) ?? 0) >= 0);
  const parts: ChartType[] = dimensions.length === 1 ? ['pie', 'treemap'] : ['treemap', 'sunburst'];
  return [
    ...(measures.length > 2 && dimensions.length === 1 ? (['row', 'bar'] as const) : barTypes(frame, axis)),
    ...heatmap,
    ...(whole ? parts : []),
    ...(axis.scale === 'ordered' ? ['line' as const] : []),
  ];
}

/** The minimum, average and maximum of a metric that gives all three, when `measure` is the average. */
export function rangeOf({ measures }: Frame, measure: Measure | undefined): Measure[] | undefined {
  if (measure?.part !== 'avg') return undefined;
  const [min, max] = ['min', 'max'].map((name) =>
    measures.find(({ node, part }) => node === measure.node && part === name),
  );
  return min && max && [min, measure, max];
}

/** Whether the buckets can be stacked. Filters overlap, so a stack of them would count documents twice. */
export function isPartition({ dimensions }: Frame): boolean {
  const split = dimensions.toSpliced(axisIndex(dimensions), 1).at(-1);
  return split !== undefined && split.node.options.filters === undefined;
}
