import { writerOf } from '../chart.ts';
import { pixelsOf, project } from './axes.ts';
import type { Stage } from './facets.ts';
import type { Layer } from './layers.ts';
import { boxBetween, type Shape } from './marks.ts';
import type { Page } from './page.ts';
import type { Extent } from './scale.ts';
import { blend } from './theme.ts';
import { middleOf } from './track.ts';

/** A layer's bars, each in its slot's lane. */
export function barShapes(
  page: Page,
  stage: Stage,
  { reaches, rows, key, ink, axis }: Layer,
  lanes: readonly Extent[],
): Shape[] {
  const { theme } = page;
  const { min, max } = stage.scales[axis];
  return reaches.flatMap((reach, slot) => {
    if (!reach) return [];
    const [[from, to], row] = [lanes[slot], rows[slot]];
    const shape = boxBetween(
      project(stage, from, Math.min(Math.max(reach[0], min), max), axis),
      project(stage, to, reach[1], axis),
    );
    const fill = !key && row?.keys.at(-1)?.otherThan ? theme.other : ink.color;
    const emphasis = { style: { fill: blend([fill, theme.text], 0.18) } };
    return [{ element: { type: 'rect', shape, style: { fill }, emphasis }, ref: row && page.rowTarget(row) }];
  });
}

/** The whole way to `goal`, behind each bar. */
export function goalShapes({ theme }: Page, stage: Stage, lanes: readonly Extent[], goal: number): Shape[] {
  return lanes.map(([from, to]) => {
    const shape = boxBetween(project(stage, from, 0), project(stage, to, goal));
    return { element: { type: 'rect', shape, style: { fill: theme.grid }, silent: true } };
  });
}

/** Each bar's value at its end, if all of them fit. */
export function valueLabels(
  { chart, text }: Page,
  stage: Stage,
  layer: Layer,
  lanes: readonly Extent[],
): Shape[] {
  const { brief } = writerOf(chart, layer.measure);
  const labels = layer.reaches.flatMap((reach, slot) =>
    reach ? [{ value: reach[1], lane: lanes[slot], label: brief(reach[1]) }] : [],
  );
  const size = 11;
  const needed = stage.horizontal
    ? size
    : text.widest(
        labels.map(({ label }) => label),
        { size },
      );
  if (labels.some(({ lane }) => pixelsOf(stage, lane) < needed) || layer.measure.unit === 'date') return [];
  return labels.map(({ value, lane, label }) => {
    // A negative bar's label stands on the empty side of the base line, where it cannot meet the axis.
    const [x, y] = project(stage, middleOf(lane), Math.max(value, Math.min(0, stage.scales[0].max)));
    const place = stage.horizontal ? { x: x + 5, y } : { x, y: y - 9 };
    const style = text.style(label, { size, align: stage.horizontal ? 'left' : 'center' });
    return { element: { type: 'text', ...place, style, silent: true } };
  });
}
