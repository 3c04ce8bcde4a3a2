import { useComputedColorScheme } from '@mantine/core';
import type { EChartsType } from 'echarts/core';
import { useEffect, useRef, useState, type RefObject } from 'react';
import type { Chart } from '../../../../engine/charts/chart.ts';
import { drawChart } from '../../../../engine/charts/draw/draw.ts';
import { startECharts } from '../../../../engine/charts/draw/echarts.ts';
import type { Drawing } from '../../../../engine/charts/draw/page.ts';
import { attempt } from '../../../ui/notices.ts';
import { styleFor } from './style.ts';

export interface Drawn {
  readonly instance: EChartsType;
  readonly drawing: Drawing;
  /** How many times it has been drawn, by which a test or a benchmark sees that it was drawn again. */
  readonly count: number;
}

/** Keeps `chart` drawn in `element`. */
export function useDrawing(
  element: RefObject<HTMLElement | null>,
  chart: Chart,
  width: number,
  height: number,
  controls: number,
): Drawn | undefined {
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  const started = useRef<EChartsType>(undefined);
  const [drawn, setDrawn] = useState<Drawn>();

  useEffect(() => {
    // SVG stays sharp at any zoom, and no chart has enough shapes for a canvas to be quicker.
    const instance = startECharts(element.current, null, { renderer: 'svg' });
    started.current = instance;
    return () => instance.dispose();
  }, [element]);

  useEffect(() => {
    let current = true;
    attempt('Drawing the chart', async () => {
      const style = styleFor(scheme);
      // Labels are fitted by their width, which is wrong in a font that has not loaded.
      await document.fonts.load(`12px ${style.font}`);
      const drawing = await drawChart(chart, { ...style, width, height, controls });
      const instance = started.current;
      if (!current || !instance) return;
      if (instance.getWidth() !== width || instance.getHeight() !== height) {
        instance.clear();
        instance.resize({ width, height });
      }
      instance.setOption(drawing.option, { notMerge: true });
      setDrawn((last) => ({ instance, drawing, count: (last?.count ?? 0) + 1 }));
    });
    return () => void (current = false);
  }, [chart, width, height, controls, scheme]);

  return drawn;
}
