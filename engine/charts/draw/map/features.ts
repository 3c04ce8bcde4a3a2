import { geohashBounds, tileBounds, type CellBounds } from '../../../protocol/cells.ts';
import { amountOf, type Measure, type Row } from '../../answer/model.ts';
import type { Chart } from '../../chart.ts';
import { unwrapped, type Place } from './view.ts';

/** A cell or a box by its corners, a line by its points, or one place. */
export interface Feature {
  readonly row: Row;
  readonly form: 'cell' | 'box' | 'line' | 'point';
  readonly outline: readonly Place[];
  /** Where a cell's documents centre, if the request asked. */
  readonly centre?: Place;
}

function cornersOf({ west, east, south, north }: CellBounds): Place[] {
  const far = east < west ? east + 360 : east;
  return [
    [west, north],
    [far, north],
    [far, south],
    [west, south],
  ];
}

function placeOf(measures: readonly Measure[], row: Row, prefix: string): Place | undefined {
  const [lon, lat] = ['lon', 'lat'].map((end) =>
    amountOf(
      measures.find(({ id, part = id }) => part === prefix + end),
      row,
    ),
  );
  return lon === null || lat === null ? undefined : [lon, lat];
}

async function cellFeatures({ frame }: Chart, rows: readonly Row[]): Promise<Feature[]> {
  const h3 = frame.dimensions[0].node.kind === 'geohex_grid' ? await import('h3-js') : undefined;
  return rows.flatMap((row): Feature[] => {
    const key = String(row.keys[0].value);
    const bounds = h3 ? undefined : (tileBounds(key) ?? geohashBounds(key));
    const outline = h3 ? unwrapped(h3.cellToBoundary(key, true)) : bounds && cornersOf(bounds);
    return outline ? [{ row, form: 'cell', outline, centre: placeOf(frame.measures, row, 'location.') }] : [];
  });
}

/** What a chart's rows put on a map. */
export async function featuresOf(chart: Chart, rows: readonly Row[]): Promise<Feature[]> {
  const { frame, panel, measures } = chart;
  if (frame.holds === 'points') {
    return Array.from(Map.groupBy(rows, ({ parent }) => parent).values(), (own) => {
      const outline = unwrapped(
        own.map((row) => placeOf(measures, row, '')).filter((place) => place !== undefined),
      );
      return { row: own[0], form: outline.length > 1 ? 'line' : 'point', outline };
    });
  }
  if (!panel.subject) return cellFeatures(chart, rows);
  return rows.flatMap((row): Feature[] => {
    const [centre, first, last] = ['location.', 'bounds.top_left.', 'bounds.bottom_right.'].map((prefix) =>
      placeOf(measures, row, prefix),
    );
    if (first && last)
      return [
        {
          row,
          form: 'box',
          outline: cornersOf({ west: first[0], north: first[1], east: last[0], south: last[1] }),
        },
      ];
    return centre ? [{ row, form: 'point', outline: [centre] }] : [];
  });
}
