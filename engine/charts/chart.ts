import { narrows } from './answer/measures.ts';
import {
  amountOf,
  COUNT,
  countOf,
  isContinuous,
  isOther,
  type Dimension,
  type Frame,
  type Measure,
} from './answer/model.ts';
import { fieldOf, capitalize, joinWords, spellOut, subjectOf, uncapitalize } from './answer/wording.ts';
import { isSampler, lineageOf, textOf } from './answer/tree.ts';
import { dateLabel } from './format/dates.ts';
import { patternWriter, PERCENT, PLAIN, WRITERS, type NumberWriter } from './format/numbers.ts';
import { axisIndex, isPartition, typesOf, type Panel } from './panels.ts';
import type { ChartType, PanelSettings, Stacking } from './settings.ts';

/** A panel with every choice made, by the user or by default. */
export interface Chart {
  readonly panel: Panel;
  readonly frame: Frame;
  readonly settings: PanelSettings;
  readonly measures: readonly Measure[];
  readonly type: ChartType;
  /** The types and stackings that it could have instead. */
  readonly types: readonly ChartType[];
  readonly stacking: Stacking;
  readonly stackings: readonly Stacking[];
  /** Whether it draws only counts, the one thing known of the terms that a list left out, and whether it draws those. */
  readonly counted: boolean;
  readonly other: boolean;
  readonly title: string;
  /** What a reader must know of the numbers: which documents they are of, and whether they are estimates. */
  readonly context: readonly string[];
}

const STACKABLE = new Set<ChartType>(['bar', 'row', 'area']);
/** Types that show parts of a whole, which is no whole without the remainder. */
const WHOLES = new Set<ChartType>(['pie', 'treemap', 'sunburst']);
/** A remainder this many times the largest bucket would flatten the rest. */
const DWARFS = 4;

export function chartOf(panel: Panel, settings: PanelSettings = {}): Chart {
  const { frame } = panel;
  const chosen = panel.measures.filter(({ id }) => settings.measures?.includes(id));
  const measures = chosen.length > 0 ? chosen : panel.defaults;
  const types = typesOf(panel, measures);
  const type = settings.type && types.includes(settings.type) ? settings.type : types[0];
  const stackings = STACKABLE.has(type) && !settings.log ? stackingsOf(frame, measures) : [];
  const stacking = stackings.find((one) => one === settings.stacking) ?? stackings[0] ?? 'grouped';
  const title = settings.title || titleOf(panel, measures, type);
  const counted = measures.length === 1 && measures[0].id === COUNT;
  const other =
    counted && (settings.other ?? (WHOLES.has(type) || stacking === 'share' || !otherDwarfs(frame)));
  const context = contextOf(panel, measures);
  return {
    panel,
    frame,
    settings,
    measures,
    type,
    types,
    stacking,
    stackings,
    counted,
    other,
    title,
    context,
  };
}

/** An answer's charts. Those that would have the same title add their aggregation's name to it. */
export function chartsOf(
  panels: readonly Panel[],
  settingsOf: (id: string) => PanelSettings | undefined,
): Chart[] {
  const charts = panels.map((panel) => chartOf(panel, settingsOf(panel.id)));
  const byTitle = Map.groupBy(charts, ({ title }) => title);
  return charts.map((chart) => {
    const isTwin = byTitle.get(chart.title)?.length !== 1 && !chart.settings.title;
    return isTwin ? { ...chart, title: `${chart.title} (${chart.panel.id})` } : chart;
  });
}

function otherDwarfs(frame: Frame): boolean {
  const count = countOf(frame);
  const largest = (other: boolean) =>
    frame.rows.reduce(
      (most, row) => (isOther(row) === other ? Math.max(most, amountOf(count, row) ?? 0) : most),
      0,
    );
  return largest(true) > DWARFS * largest(false);
}

function stackingsOf(frame: Frame, measures: readonly Measure[]): Stacking[] {
  const several = frame.dimensions.length > 1 || measures.length > 1;
  if (!several || !measures.every(({ additive }) => additive)) return [];
  return isPartition(frame) ? ['stacked', 'grouped', 'share'] : ['grouped', 'stacked', 'share'];
}

/** Several measures in a few words: `Total price and average qty`, or `Count and 4 more`. */
export function measuresTitle(measures: readonly Measure[]): string {
  const [first, ...rest] = measures;
  const { node } = first;
  if (node && rest.length > 0 && rest.every((measure) => measure.node === node)) {
    const subject = fieldOf(node) ?? spellOut(node.name);
    return node.shape === 'percentile-ranks' ? `Share of ${subject} values` : subject;
  }
  if (rest.length > 2) return `${first.title} and ${rest.length} more`;
  return joinWords([first.title, ...rest.map(({ title }) => uncapitalize(title))]);
}

function leadOf({ frame, subject }: Panel, measures: readonly Measure[], type: ChartType): string {
  const node = subject ?? frame.node;
  const of = node && (subjectOf(node, node.parent?.children ?? []) ?? node.name);
  if (frame.holds === 'documents') return node ? spellOut(node.name) : 'Documents';
  if (frame.holds === 'fields')
    return type === 'matrix' ? 'Correlation between fields' : 'Statistics of fields';
  if (frame.holds === 'points') return spellOut(node?.name ?? '');
  switch (subject?.shape) {
    case 'percentiles':
      return `Percentiles of ${of}`;
    case 'percentile-ranks':
      return `Share of ${of} at or under each limit`;
    case 'boxplot':
      return `Spread of ${of}`;
    case 'geo-centroid':
      return `Centre of ${of}`;
    case 'geo-bounds':
      return `Extent of ${of}`;
    default:
      if (type === 'significance') return `Significant terms in ${of}`;
      return type === 'tiles' ? 'Summary' : capitalize(measuresTitle(measures));
  }
}

function titleOf(panel: Panel, measures: readonly Measure[], type: ChartType): string {
  const dimensions = type === 'significance' ? panel.frame.dimensions.slice(0, -1) : panel.frame.dimensions;
  const time = dimensions.find(({ per }) => per);
  const others = dimensions.filter((dimension) => dimension !== time).map(({ title }) => title);
  const by = others.length > 0 && `by ${joinWords(others)}`;
  return [leadOf(panel, measures, type), time && `per ${time.per}`, by].filter(Boolean).join(' ');
}

function contextOf({ frame, subject }: Panel, measures: readonly Measure[]): string[] {
  const within = lineageOf(subject ?? frame.node)
    .filter(narrows)
    .map((node) => {
      if (isSampler(node)) return 'In a sample of the documents';
      return node.kind === 'global' ? 'In all documents, whatever the query' : `Within ${node.name}`;
    });
  const estimated = measures.filter(({ estimate }) => estimate);
  if (estimated.length === 0) return within;
  const all = estimated.length === measures.length;
  return [all ? 'Estimate' : `Estimate: ${uncapitalize(measuresTitle(estimated))}`, ...within];
}

export function keyTitle({ settings, frame }: Chart, dimension: Dimension): string {
  if (settings.keyTitle) return settings.keyTitle;
  const title =
    dimension.per && dimension.per !== dimension.title
      ? `${dimension.title} per ${dimension.per}`
      : dimension.title;
  return dimension.scale === 'time' ? `${title} (${frame.zone})` : title;
}

export function writerOf({ settings, frame }: Chart, measure: Measure): NumberWriter {
  if (measure.unit === 'date') {
    const full = (value: number | bigint) => dateLabel(Number(value), frame.zone);
    return { full, brief: (value) => full(value).replace(/ \d\d:.*/, '') };
  }
  if (measure.unit === 'percent') return PERCENT;
  const { numberFormat = 'auto' } = settings;
  // A count beside an amount of money stays a count.
  const counts = measure.unit === 'count' && !['full', 'compact'].includes(numberFormat);
  if (counts) return PLAIN;
  return numberFormat === 'auto'
    ? patternWriter(textOf(measure.node?.options.format))
    : WRITERS[numberFormat];
}

const ROW_HEIGHT = 24;

/** How many tiles stand side by side in `width` pixels. */
export const tilesAcross = (width: number) => Math.max(Math.floor((width + 10) / 170), 1);

/** The height in pixels at which a chart is comfortable, where it may choose. */
export function naturalHeight({ type, frame, measures, stacking }: Chart, width: number): number {
  if (type === 'tiles') return 68 + 100 * Math.ceil(measures.length / tilesAcross(width - 32));
  if (type === 'documents') return Math.min(130 + 28 * frame.rows.length, 720);
  const usual = Math.round(Math.min(Math.max(width * 0.56, 340), 560));
  const at = type === 'significance' ? frame.dimensions.length - 1 : axisIndex(frame.dimensions);
  const axis = frame.dimensions.at(at);
  if (!axis || isContinuous(axis) || !['row', 'significance', 'attainment', 'heatmap'].includes(type))
    return usual;
  const keys = new Set(frame.rows.map((row) => row.keys[at].id)).size;
  const grouped =
    type !== 'heatmap' && stacking === 'grouped' && (frame.dimensions.length > 1 || measures.length > 1);
  return Math.min(
    Math.max(150 + keys * ROW_HEIGHT * (grouped || type === 'significance' ? 1.6 : 1), usual),
    1350,
  );
}
