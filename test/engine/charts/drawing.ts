import { createCanvas } from '@napi-rs/canvas';
import { setPlatformAPI } from 'echarts/core';
import { readFrames } from '../../../engine/charts/answer/frames.ts';
import { chartsOf } from '../../../engine/charts/chart.ts';
import { drawChart } from '../../../engine/charts/draw/draw.ts';
import { startECharts } from '../../../engine/charts/draw/echarts.ts';
import { FALLBACK_FONTS, LIGHT, TermColors } from '../../../engine/charts/draw/theme.ts';
import { panelsOf } from '../../../engine/charts/panels.ts';
import { kinds } from './kinds.ts';

setPlatformAPI({ createCanvas: () => createCanvas(32, 32) });

export const newStyle = () => ({ theme: LIGHT, font: FALLBACK_FONTS, colors: new TermColors() });

export const framesOf = (aggs, aggregations, more = {}) =>
  readFrames({ request: { aggs }, response: { aggregations }, kinds, ...more });

export const chartsFor = (aggs, aggregations, settings = {}) =>
  chartsOf(panelsOf(framesOf(aggs, aggregations)), () => settings);

/** Buckets for `counts`, a list of `[key, count, children]`. */
export const buckets = (counts, more = {}) => ({
  buckets: counts.map(([key, count, children]) => ({ key, doc_count: count, ...children })),
  ...more,
});

/** Draws a chart, and reads back the text and the shapes that ECharts put on the page. */
export async function draw(chart, look = {}) {
  const { width = 800, height = 480 } = look;
  const drawing = await drawChart(chart, { ...newStyle(), width, height, ...look });
  const instance = startECharts(null, null, { renderer: 'svg', ssr: true, width, height });
  instance.setOption({ ...drawing.option, tooltip: undefined });
  const svg = instance.renderToSVGString();
  const elements = instance
    .getZr()
    .storage.getDisplayList(true)
    .filter((element) => !element.invisible);
  const placed = (element) => {
    const box = element.getBoundingRect().clone();
    if (element.transform) box.applyTransform(element.transform);
    return {
      ...box,
      text: element.style.text,
      fill: element.style.fill,
      level: Math.abs(element.transform?.[1] ?? 0) < 0.01,
    };
  };
  const labels = elements.filter(({ type, style }) => type === 'tspan' && style.text).map(placed);
  const rectangles = elements
    .filter(({ type, silent, style }) => type === 'rect' && !silent && style.fill?.startsWith('#'))
    .map(placed);
  instance.dispose();
  return { ...drawing, svg, labels, texts: labels.map(({ text }) => text), rectangles, width, height };
}

/** The labels that leave the page, and the level ones that cover each other. */
export function faultsOf({ labels, width, height }) {
  const clipped = labels.filter(
    (box) => box.x < 0 || box.y < 0 || box.x + box.width > width || box.y + box.height > height,
  );
  const level = labels.filter((label) => label.level);
  const shared = (a, b, start, length) =>
    Math.min(a[start] + a[length], b[start] + b[length]) - Math.max(a[start], b[start]);
  const covered = level.flatMap((a, at) =>
    level
      .slice(0, at)
      .filter((b) => shared(a, b, 'x', 'width') > 0.5 && shared(a, b, 'y', 'height') > 3)
      .map((b) => `${a.text} covers ${b.text}`),
  );
  return [...clipped.map(({ text }) => `${text} is clipped`), ...covered];
}
