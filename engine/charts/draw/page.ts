import type { EChartsCoreOption } from 'echarts/core';
import type { Dimension, Key, Row, Step } from '../answer/model.ts';
import type { Chart } from '../chart.ts';
import { Lettering, LINE_HEIGHT, rectangle, type Box, type Graphic } from './text.ts';
import type { Style, Theme } from './theme.ts';
import { rowTooltip, tooltipHtml, type Tooltip } from './tooltip.ts';

/** Where and how a chart is drawn. */
export interface Look extends Style {
  readonly width: number;
  readonly height: number;
  /** The dataset and its filters, for a picture that leaves the app. */
  readonly caption?: string;
  /** How many pixels beside the title are kept free for buttons. */
  readonly controls?: number;
}

/** What a mark stands for. */
export interface Target {
  readonly steps: readonly Step[];
  readonly tooltip: () => Tooltip;
}

export interface LegendEntry {
  /** The name of the series or the slice. */
  readonly id: string;
  readonly label: string;
  readonly color: string;
  readonly line?: boolean;
  readonly step?: Step;
}

/** One set of axes, through which a pointer's position finds the bucket nearest to it. */
export interface Ruler {
  readonly box: Box;
  readonly dimension: Dimension;
  /** The keys of the small multiple that it is in. */
  readonly steps: readonly Step[];
  readonly keyAt: (x: number, y: number) => Key | undefined;
}

export interface Drawing {
  readonly option: EChartsCoreOption;
  /** By the `ref` of each item of data. */
  readonly targets: readonly Target[];
  readonly legend: readonly LegendEntry[];
  readonly rulers: readonly Ruler[];
  /** What was left out. */
  readonly notes: readonly string[];
}

const MARGIN = 16;
const LEGEND = { swatch: 10, gap: 14, line: 22, label: 180 };
const NOTE = { size: 11, lines: 4 };

/** A chart in the making. The title, the legend and the notes each take their room from `area`. */
export class Page {
  /** A type of chart that is a reshaped form of another puts the reshaped chart here. */
  chart: Chart;
  readonly look: Look;
  readonly theme: Theme;
  readonly text: Lettering;
  readonly graphics: Graphic[] = [];
  readonly rulers: Ruler[] = [];
  area: Box;
  readonly #targets: Target[] = [];
  readonly #notes: string[] = [];
  #legend: readonly LegendEntry[] = [];
  #legendOption: object | undefined;

  constructor(chart: Chart, look: Look) {
    this.chart = chart;
    this.look = look;
    this.theme = look.theme;
    this.text = new Lettering(look.font, look.theme.muted);
    this.area = { x: MARGIN, y: 12, width: look.width - 2 * MARGIN, height: look.height - 24 };
    const style = { size: 15, bold: true, color: look.theme.text };
    const title = this.text.fit(chart.title, this.area.width - (look.controls ?? 0), style);
    this.graphics.push(this.text.place(title, MARGIN, this.takeTop(24) + 12, style));
    const subtitle = [...chart.context, look.caption].filter(Boolean).join('  ·  ');
    for (const line of subtitle ? this.text.wrap(subtitle, this.area.width, 3) : []) {
      this.graphics.push(this.text.place(line, MARGIN, this.takeTop(LINE_HEIGHT + 2) + 9));
    }
    this.takeTop(8);
  }

  /** Each returns where the strip that it took starts. */
  takeTop(height: number): number {
    const { y } = this.area;
    this.area = { ...this.area, y: y + height, height: this.area.height - height };
    return y;
  }

  takeBottom(height: number): number {
    this.area = { ...this.area, height: this.area.height - height };
    return this.area.y + this.area.height;
  }

  /** Writes under the chart what it left out. */
  note(notes: readonly string[]): void {
    if (notes.length === 0) return;
    this.#notes.push(...notes);
    const lines = this.text.wrap(notes.join(' '), this.area.width, NOTE.lines, NOTE);
    const top = this.takeBottom(lines.length * LINE_HEIGHT + 4) + 12;
    this.graphics.push(
      ...lines.map((line, at) => this.text.place(line, MARGIN, top + at * LINE_HEIGHT, NOTE)),
    );
  }

  legend(entries: readonly LegendEntry[]): void {
    if (entries.length === 0) return;
    const room =
      entries.length > 4 ? LEGEND.label : Math.max(this.area.width / entries.length - 40, LEGEND.label);
    const labels = new Map(entries.map(({ id, label }) => [id, this.text.fit(label, room)]));
    let [lines, used] = [1, 0];
    for (const label of labels.values()) {
      const width = LEGEND.swatch + 5 + this.text.width(label);
      if (used + width > this.area.width - 4) [lines, used] = [lines + 1, 0];
      used += width + LEGEND.gap;
    }
    this.#legend = entries;
    this.#legendOption = {
      left: MARGIN,
      top: this.takeTop(lines * (12 + LEGEND.gap) - 2),
      width: this.area.width,
      padding: 0,
      itemGap: LEGEND.gap,
      itemWidth: LEGEND.swatch,
      itemHeight: LEGEND.swatch,
      textStyle: { color: this.theme.text, fontSize: 12, fontFamily: this.look.font },
      formatter: (id: string) => labels.get(id),
      data: entries.map(({ id, color, line }) => ({
        name: id,
        icon: line ? 'path://M0 3.5h10v3H0z' : 'roundRect',
        itemStyle: { color, opacity: 1, borderWidth: 0 },
      })),
    };
  }

  /** A key to a colour scale, in place of a legend. */
  ramp(title: string, colorAt: (share: number) => string, least: string, most: string): void {
    const [swatches, size] = [12, 10];
    const y = this.takeTop(26) + 7;
    const name = this.text.fit(title, this.area.width / 2 - 60);
    const start = MARGIN + this.text.width(name) + this.text.width(least) + 20;
    this.graphics.push(
      this.text.place(name, MARGIN, y, { color: this.theme.text }),
      this.text.place(least, start - 6, y, { align: 'right' }),
      this.text.place(most, start + swatches * size + 6, y),
      ...Array.from({ length: swatches }, (_, at) =>
        rectangle({ x: start + at * size, y: y - 5, width: size, height: 10 }, colorAt(at / (swatches - 1))),
      ),
    );
  }

  /** Returns the `ref` by which an item of data names `target`. */
  target(target: Target): number {
    return this.#targets.push(target) - 1;
  }

  rowTarget(row: Row): number {
    const steps = row.keys.map((key, at) => ({ dimension: this.chart.frame.dimensions[at], key }));
    return this.target({ steps, tooltip: () => rowTooltip(this.chart, row) });
  }

  /** Says why there is nothing to draw. */
  blank(reason: string): Drawing {
    const { x, y, width, height } = this.area;
    const label = this.text.place(reason, x + width / 2, y + height / 2, { size: 13, align: 'center' });
    this.graphics.push(rectangle(this.area, this.theme.panel, 8), label);
    return this.finish({});
  }

  finish(option: EChartsCoreOption, tooltip: object = {}): Drawing {
    const { theme, look } = this;
    const describe = ({ data }: { data?: { ref?: number } }) =>
      data?.ref === undefined ? '' : tooltipHtml(this.#targets[data.ref].tooltip());
    return {
      option: {
        animation: false,
        backgroundColor: theme.background,
        textStyle: { fontFamily: look.font },
        graphic: this.graphics,
        legend: this.#legendOption,
        tooltip: {
          confine: true,
          transitionDuration: 0,
          padding: [8, 10],
          backgroundColor: theme.background,
          borderColor: theme.axis,
          textStyle: { color: theme.text, fontSize: 12 },
          extraCssText: 'border-radius:6px;box-shadow:0 4px 16px rgb(0 0 0/.12);z-index:100',
          formatter: describe,
          ...tooltip,
        },
        ...option,
      },
      targets: this.#targets,
      legend: this.#legend,
      rulers: this.rulers,
      notes: this.#notes,
    };
  }
}
