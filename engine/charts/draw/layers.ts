import { isContinuous, type Measure } from '../answer/model.ts';
import type { Chart } from '../chart.ts';
import type { Ink, Reaches } from './marks.ts';
import type { Facet, Plot, Series } from './plot.ts';
import type { Extent } from './scale.ts';

type Mark = 'bar' | 'line' | 'area' | 'dot';

/** A series with its mark, and with its values stacked or turned into shares. */
export interface Layer extends Series {
  readonly mark: Mark;
  readonly ink: Ink;
  readonly reaches: Reaches;
}

export const isDerived = (measure: Measure) => measure.node?.role === 'parent-pipeline';

/** A series' name in the legend. A key's id never starts with `#`. */
export const nameOf = ({ key, measure }: Pick<Series, 'key' | 'measure'>) => key?.id ?? `#${measure.id}`;

/** Pipelines, and measures of another scale, are drawn over the bars or areas of the rest. */
export function markOf({ type }: Chart, { axis }: Plot, { series }: Facet, one: Series): Mark {
  if (type === 'line') return 'line';
  const sourced = isDerived(one.measure) && !series.every(({ measure }) => isDerived(measure));
  if (isContinuous(axis) && (one.axis > 0 || sourced)) return 'line';
  if (one.axis > 0) return 'dot';
  return type === 'area' ? 'area' : 'bar';
}

export function layersOf(
  chart: Chart,
  plot: Plot,
  facet: Facet,
  colors: ReadonlyMap<string, string>,
): Layer[] {
  const { stacking, settings } = chart;
  const totals = plot.slots.map((_, slot) =>
    facet.series.reduce((sum, { values }) => sum + Math.abs(values[slot] ?? 0), 0),
  );
  const stacks = { above: plot.slots.map(() => 0), below: plot.slots.map(() => 0) };
  return facet.series.map((series) => {
    const mark = markOf(chart, plot, facet, series);
    const name = nameOf(series);
    const reaches = series.values.map((amount, slot): Extent | null => {
      // A band of a stack thins to nothing where its term is absent, or the bands above it would tear.
      const value = amount ?? (mark === 'area' && stacking !== 'grouped' && totals[slot] > 0 ? 0 : null);
      if (value === null || (settings.log && value <= 0)) return null;
      if (stacking === 'grouped') return [0, value];
      if (stacking === 'share' && totals[slot] === 0) return null;
      const stack = value < 0 ? stacks.below : stacks.above;
      return [stack[slot], (stack[slot] += stacking === 'share' ? (100 * value) / totals[slot] : value)];
    });
    const color = colors.get(name) ?? '';
    return { ...series, mark, reaches, ink: { name, color, axis: series.axis } };
  });
}
