import { amountOf, isContinuous, type Dimension, type Key, type Row } from '../answer/model.ts';
import { objectOf } from '../answer/tree.ts';
import { keyTitle } from '../chart.ts';
import { fullNumber } from '../format/numbers.ts';
import { axisIndex } from '../panels.ts';
import { pairOf } from '../picks/clauses.ts';
import { gridOption, nameAxes, trackAxis } from './axes.ts';
import { shapeSeries, type Shape } from './marks.ts';
import type { Drawing, Page } from './page.ts';
import { cut, drawnRows, firstOnly, keysAlong } from './plot.ts';
import { extentOf, type Extent } from './scale.ts';
import { shadingOf, type Shading } from './shading.ts';
import type { Box } from './text.ts';
import { inkOn } from './theme.ts';
import { labelsBelow, labelsBeside, slotAt, trackOf, type Track } from './track.ts';

/** One side of a grid of cells. */
interface Side {
  readonly dimension: Dimension;
  readonly keys: readonly Key[];
  readonly title: string;
}

interface Cell {
  readonly column: number;
  readonly line: number;
  readonly value: number;
  readonly ref: number;
}

/** The least pixels for a labelled row or column, and the most cells that are drawn. */
const LEAST = { height: 14, width: 8 };
const MOST_CELLS = 12_000;

/** Two dimensions as the sides of a grid, and a measure as its colours. */
export function drawHeatmap(page: Page): Drawing {
  const { chart, area } = page;
  const { frame, measures } = chart;
  const { rows, notes } = drawnRows(chart);
  const along = axisIndex(frame.dimensions);
  const sideOf = (at: number, fitting: number, most: number): Side => {
    const dimension = frame.dimensions[at];
    const all = keysAlong(frame, rows, at);
    const keys = cut(
      notes,
      all,
      isContinuous(dimension) ? most : Math.min(fitting, most),
      `values of ${dimension.title}`,
    );
    return {
      dimension,
      keys,
      title: at === along ? keyTitle(chart, dimension) : chart.settings.valueTitle || dimension.title,
    };
  };
  const down = sideOf(1 - along, (area.height - 130) / LEAST.height, area.height);
  const across = sideOf(along, (area.width - 160) / LEAST.width, MOST_CELLS / down.keys.length);
  const [columns, lines] = [across, down].map(({ keys }) => new Map(keys.map(({ id }, at) => [id, at])));
  const cells = rows.flatMap((row) => {
    const [column, line, value] = [
      columns.get(row.keys[along].id),
      lines.get(row.keys[1 - along].id),
      amountOf(measures[0], row),
    ];
    return column === undefined || line === undefined || value === null
      ? []
      : [{ column, line, value, ref: page.rowTarget(row) }];
  });
  page.note([...notes, ...firstOnly(measures)]);
  return drawCells(
    page,
    across,
    down,
    cells,
    shadingOf(
      page,
      measures[0],
      cells.map(({ value }) => value),
    ),
  );
}

/** Filters against filters, or fields against fields. */
export function drawMatrix(page: Page): Drawing {
  const { frame, measures } = page.chart;
  const node = frame.node!;
  const correlations = frame.holds === 'fields';
  const all = correlations
    ? frame.measures[0].values.map(String).sort()
    : Object.keys(objectOf(node.options.filters));
  const notes: string[] = [];
  const names = cut(notes, all, (page.area.height - 130) / LEAST.height, correlations ? 'fields' : 'filters');
  const cells = frame.rows.flatMap((row) =>
    correlations ? correlationCells(page, names, row) : adjacencyCells(page, names, row),
  );
  page.note([...notes, ...(correlations ? [] : firstOnly(measures))]);
  const keys = names.map((name) => ({ id: name, label: name, value: name, bucket: {} }));
  const side: Side = { dimension: { node, title: '', scale: 'category' }, keys, title: '' };
  const shading = correlations
    ? {
        ...shadingOf(page, { ...frame.measures[1], title: 'Correlation' }, [-1, 1]),
        write: (value: number) => value.toFixed(2).replace('-0.00', '0.00'),
      }
    : shadingOf(
        page,
        measures[0],
        cells.map(({ value }) => value),
      );
  return drawCells(page, side, side, cells, shading);
}

function adjacencyCells(page: Page, names: readonly string[], row: Row): Cell[] {
  const { frame, measures } = page.chart;
  const [first, second] = (pairOf(frame.node!.options, String(row.keys[0].value)) ?? ['', '']).map((name) =>
    names.indexOf(name),
  );
  const value = amountOf(measures[0], row);
  if (first < 0 || second < 0 || value === null) return [];
  const cell = { column: first, line: second, value, ref: page.rowTarget(row) };
  return first === second ? [cell] : [cell, { ...cell, column: second, line: first }];
}

function correlationCells(page: Page, names: readonly string[], row: Row): Cell[] {
  const { measures } = page.chart.frame;
  const name = String(measures[0].values[row.index]);
  const read = (id: string) =>
    amountOf(
      measures.find((measure) => measure.id === id),
      row,
    );
  return names.flatMap((other, column) => {
    const value = read(`correlation.${other}`);
    if (value === null || !names.includes(name)) return [];
    const lines = [
      { label: 'Correlation', value: fullNumber(value) },
      { label: 'Covariance', value: fullNumber(read(`covariance.${other}`) ?? Number.NaN) },
    ];
    const ref = page.target({ steps: [], tooltip: () => ({ heading: `${name} and ${other}`, lines }) });
    return [{ column, line: names.indexOf(name), value, ref }];
  });
}

function pixelSpan(
  { extent: [from, to], spans }: Track,
  slot: number,
  start: number,
  length: number,
): Extent {
  const [a, b] = spans[slot].map((position) => start + ((position - from) / (to - from)) * length);
  return extentOf([a, b]);
}

function drawCells(page: Page, across: Side, down: Side, cells: readonly Cell[], shading: Shading): Drawing {
  const placeNames = nameAxes(page, across.title, down.title);
  const { area } = page;
  const [columns, lines] = [across, down].map(({ dimension, keys }) => trackOf(dimension, keys));
  const beside = labelsBeside(
    page,
    down.dimension,
    down.keys,
    lines,
    area.height - 50,
    Math.min(area.width * 0.28, 240),
  );
  const width = area.width - beside.depth - (columns.continuous ? 14 : 0);
  const below = labelsBelow(page, across.dimension, across.keys, columns, width);
  const box: Box = {
    x: area.x + beside.depth,
    y: area.y + 4,
    width,
    height: Math.max(area.height - below.depth - 4, 10),
  };
  placeNames([box]);

  const [from, to] = columns.extent;
  const keyAt = (x: number) => across.keys[slotAt(columns, from + ((x - box.x) / box.width) * (to - from))];
  if (columns.continuous) page.rulers.push({ box, dimension: across.dimension, steps: [], keyAt });
  return page.finish({
    grid: gridOption(box),
    xAxis: trackAxis(page, columns, below),
    yAxis: { ...trackAxis(page, lines, beside), inverse: !lines.continuous },
    series: [shapeSeries(cellShapes(page, box, [columns, lines], cells, shading))],
  });
}

function cellShapes(
  { text, theme }: Page,
  box: Box,
  [columns, lines]: readonly Track[],
  cells: readonly Cell[],
  shading: Shading,
): Shape[] {
  // Numbers grow upwards, while a list reads downwards.
  const [top, height] = lines.continuous ? [box.y + box.height, -box.height] : [box.y, box.height];
  const size = { width: box.width / columns.spans.length, height: box.height / lines.spans.length };
  const gap = Math.min(size.width, size.height) >= 20 ? 2 : Math.min(size.width, size.height) >= 6 ? 1 : 0;
  const labelled =
    size.height >= 18 &&
    size.width >= 24 &&
    text.widest(cells.map(({ value }) => shading.write(value))) + 8 <= size.width;
  return cells.map(({ column, line, value, ref }): Shape => {
    const [[x1, x2], [y1, y2]] = [
      pixelSpan(columns, column, box.x, box.width),
      pixelSpan(lines, line, top, height),
    ];
    const fill = shading.colorOf(value);
    // With no gap, cells overlap a little, or the background would show between them.
    const inset = gap > 0 ? gap : -0.5;
    const shape = {
      x: x1 + gap / 2,
      y: y1 + gap / 2,
      width: x2 - x1 - inset,
      height: y2 - y1 - inset,
      r: gap > 1 ? 3 : 0,
    };
    const label = labelled && {
      textContent: { style: text.style(shading.write(value), { color: inkOn(fill), align: 'center' }) },
      textConfig: { position: 'inside' },
    };
    return {
      element: {
        type: 'rect',
        shape,
        style: { fill },
        emphasis: { style: { stroke: theme.text } },
        ...label,
      },
      ref,
    };
  });
}
