import {
  amountOf,
  countOf,
  isContinuous,
  isOther,
  type Dimension,
  type Frame,
  type Key,
  type Measure,
  type Row,
  type Step,
} from '../answer/model.ts';
import type { Chart } from '../chart.ts';
import { fullNumber, plural } from '../format/numbers.ts';
import { axisIndex } from '../panels.ts';
import { extentOf } from './scale.ts';

/** One measure of one key, with an entry for each slot of the axis. */
export interface Series {
  readonly measure: Measure;
  readonly key?: Key;
  readonly rows: readonly (Row | undefined)[];
  readonly values: readonly (number | null)[];
  /** 0, or 1 for the second axis. */
  readonly axis: number;
}

/** One small multiple. */
export interface Facet {
  readonly label: string;
  readonly steps: readonly Step[];
  /** Facets of one group show the same measures, and so share their scales. */
  readonly group: number;
  readonly series: readonly Series[];
}

/** A frame's rows, sorted along an axis, into series and into small multiples. */
export interface Plot {
  readonly axis: Dimension;
  readonly slots: readonly Key[];
  readonly split?: Dimension;
  readonly seriesKeys: readonly Key[];
  readonly facets: readonly Facet[];
  readonly notes: readonly string[];
}

export interface PlotOptions {
  /** The most named slots that fit, given how many series and small multiples there are. */
  readonly slots: (series: number, facets: number) => number;
  /** The most series. With none, the measures are drawn together and every other dimension makes small multiples. */
  readonly series: number;
  readonly facets: number;
  readonly secondAxis?: boolean;
  /** Which dimension runs along the axis. */
  readonly along?: number;
}

/** Measures within this factor of each other share an axis. */
const SAME_SCALE = 6;

/** The buckets that did not fit, added up. */
export const REST: Key = { id: 'other', label: 'Other', value: null, otherThan: [], bucket: {} };

/** The first `most` items, and at least one. Adds a note if that is not all of them. */
export function cut<Item>(notes: string[], items: readonly Item[], most: number, what: string): Item[] {
  const kept = items.slice(0, Math.max(Math.floor(most), 1));
  if (kept.length < items.length)
    notes.push(`Showing ${fullNumber(kept.length)} of ${fullNumber(items.length)} ${what}.`);
  return kept;
}

/** The note for a type of chart that has room for one measure. */
export const firstOnly = (measures: readonly Measure[]) =>
  measures.length > 1 ? [`Only “${measures[0].title}” is drawn.`] : [];

export function plotOf(chart: Chart, options: PlotOptions): Plot {
  const { frame } = chart;
  const { dimensions } = frame;
  const along = options.along ?? axisIndex(dimensions);
  const rest = [...dimensions.keys()].filter((at) => at !== along);
  const across = options.series > 0 ? rest.pop() : undefined;
  const { rows, notes } = drawnRows(chart);

  const groups = measureGroups(chart, across !== undefined, options);
  const cells = [...Map.groupBy(rows, ({ keys }) => rest.map((at) => keys[at].id).join('\0')).values()];
  const pairs = cut(
    notes,
    cells.flatMap((cell) => groups.map((group) => ({ cell, group }))),
    options.facets,
    'small charts',
  );
  const seriesKeys = across === undefined ? [] : seriesKeysOf(chart, rows, across, options.series, notes);
  const axis = dimensions[along];
  const keys = keysAlong(frame, rows, along);
  const most = options.slots(seriesKeys.length || groups[0].flat().length, pairs.length);
  const slots = isContinuous(axis) ? keys : cut(notes, keys, most, `values of ${axis.title}`);
  const places = new Map(slots.map(({ id }, at) => [id, at]));

  const facets = pairs.map(({ cell, group }): Facet => {
    const steps = rest.map((at) => ({ dimension: dimensions[at], key: cell[0].keys[at] }));
    const names = [
      ...steps.map(({ key }) => key.label),
      ...(groups.length > 1 ? [group[0].map(({ title }) => title).join(', ')] : []),
    ];
    const placed = (row: Row) => places.get(row.keys[along].id);
    const series = group.flatMap((measures, side) =>
      measures.flatMap((measure) => {
        if (across === undefined) return [{ ...seriesOf(measure, cell, slots.length, placed), axis: side }];
        const kept = new Set(seriesKeys.map(({ id }) => id));
        const byKey = Map.groupBy(cell, ({ keys }) =>
          kept.has(keys[across].id) ? keys[across].id : REST.id,
        );
        return seriesKeys.map((key) => ({
          ...seriesOf(measure, byKey.get(key.id) ?? [], slots.length, placed, key),
          key,
          axis: side,
        }));
      }),
    );
    return { label: names.join(' › '), steps, group: groups.indexOf(group), series };
  });
  return {
    axis,
    slots,
    split: across === undefined ? undefined : dimensions[across],
    seriesKeys,
    facets,
    notes,
  };
}

function seriesOf(
  measure: Measure,
  from: readonly Row[],
  length: number,
  placed: (row: Row) => number | undefined,
  key?: Key,
) {
  const rows = Array.from<Row | undefined>({ length });
  const values = Array.from({ length }, (): number | null => null);
  for (const row of from) {
    const at = placed(row);
    const amount = amountOf(measure, row);
    if (at === undefined) continue;
    // The series that did not fit add up to one, which is no bucket of the answer.
    if (key !== REST) [rows[at], values[at]] = [row, amount];
    else if (amount !== null) values[at] = (values[at] ?? 0) + amount;
  }
  return { measure, rows, values };
}

/** The distinct keys of a dimension: by position where they have one, and otherwise as the answer lists them. */
export function keysAlong(frame: Frame, rows: readonly Row[], at: number): Key[] {
  const dimension = frame.dimensions[at];
  const keys = [...new Map(rows.map((row) => [row.keys[at].id, row.keys[at]])).values()];
  if (isContinuous(dimension)) return keys.sort((a, b) => (a.span?.[0] ?? 0) - (b.span?.[0] ?? 0));
  // Under several parents, each list has its own order.
  const ranked = at > 0 && dimension.scale === 'category' && dimension.node.options.filters === undefined;
  const ordered = ranked ? byWeight(frame, rows, at, keys) : keys;
  return ordered.sort((a, b) => Number(Boolean(a.otherThan)) - Number(Boolean(b.otherThan)));
}

function byWeight(frame: Frame, rows: readonly Row[], at: number, keys: readonly Key[]): Key[] {
  const count = countOf(frame);
  const weights = new Map<string, number>();
  for (const row of rows)
    weights.set(row.keys[at].id, (weights.get(row.keys[at].id) ?? 0) + (amountOf(count, row) ?? 0));
  return keys.toSorted((a, b) => (weights.get(b.id) ?? 0) - (weights.get(a.id) ?? 0));
}

function seriesKeysOf(
  { frame, measures, stacking }: Chart,
  rows: readonly Row[],
  at: number,
  most: number,
  notes: string[],
): Key[] {
  const keys = keysAlong(frame, rows, at);
  const named = keys.filter((key) => !key.otherThan);
  if (named.length <= most) return keys;
  const largest = new Set(byWeight(frame, rows, at, named).slice(0, most));
  const summed = stacking !== 'grouped' && measures.every(({ additive }) => additive);
  const shown = `the ${most} largest of ${fullNumber(named.length)} values of ${frame.dimensions[at].title}`;
  notes.push(summed ? `Showing ${shown}, and the rest as Other.` : `Showing ${shown}.`);
  return [...named.filter((key) => largest.has(key)), ...(summed ? [REST] : [])];
}

/** The rows to draw, and notes on the documents that lists of terms left out and that are not drawn as Other. */
export function drawnRows({ frame, other: drawn }: Chart): { rows: readonly Row[]; notes: string[] } {
  const notes: string[] = [];
  for (let level = drawn ? frame.parent : frame; level; level = level.parent) {
    const counts = countOf(level);
    const left = level.rows.filter(isOther).reduce((sum, row) => sum + (amountOf(counts, row) ?? 0), 0);
    if (left > 0)
      notes.unshift(
        `Not shown: ${plural(left, 'document')} with other values of ${level.dimensions.at(-1)?.title}.`,
      );
  }
  const next =
    frame.node?.shape === 'composite-buckets' && frame.rows.length >= Number(frame.node.options.size ?? 10);
  if (next) notes.push('This is one page of the buckets.');
  return { rows: drawn ? frame.rows : frame.rows.filter((row) => !isOther(row)), notes };
}

/** The measures of each small multiple, by axis. */
function measureGroups(
  { frame, measures, stacking }: Chart,
  split: boolean,
  options: PlotOptions,
): Measure[][][] {
  if (split) return measures.map((measure) => [[measure]]);
  if (options.series === 0 || stacking !== 'grouped') return [[[...measures]]];
  const sizeOf = (measure: Measure) =>
    Math.max(...extentOf(frame.rows.map((row) => amountOf(measure, row))).map(Math.abs));
  const sizes = new Map(measures.map((measure) => [measure, sizeOf(measure)]));
  const scales: Measure[][] = [];
  for (const measure of measures) {
    const fellows = scales.find(([first]) => isSameScale(first, measure, sizes));
    if (fellows) fellows.push(measure);
    else scales.push([measure]);
  }
  return scales.length <= 2 && options.secondAxis ? [scales] : scales.map((scale) => [scale]);
}

function isSameScale(a: Measure, b: Measure, sizes: ReadonlyMap<Measure, number>): boolean {
  const [first, second] = [a, b].map(({ unit }) => (unit === 'count' ? 'number' : unit));
  if (first !== second) return false;
  const field = a.node?.options.field;
  const alike = a.node === b.node || (field !== undefined && field === b.node?.options.field);
  if (first !== 'number' || (alike && a.unit === b.unit && !a.additive && !b.additive)) return true;
  const [small, large] = extentOf([sizes.get(a) ?? 0, sizes.get(b) ?? 0]);
  return small === 0 || large / small <= SAME_SCALE;
}
