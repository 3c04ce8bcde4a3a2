import { format } from 'echarts/core';
import { amountOf, COUNT, type Measure, type Row } from '../answer/model.ts';
import { writerOf, type Chart } from '../chart.ts';
import { clean } from './text.ts';

export interface TooltipLine {
  readonly label: string;
  readonly value: string;
  readonly color?: string;
}

export interface Tooltip {
  readonly heading: string;
  readonly lines: readonly TooltipLine[];
}

const MOST_LINES = 16;

const escape = (text: string) => format.encodeHTML(clean(text));

function lineHtml({ label, value, color }: TooltipLine): string {
  const dot = color
    ? `<span style="flex:none;width:8px;height:8px;border-radius:2px;background:${color}"></span>`
    : '';
  return (
    `<div style="display:flex;align-items:center;gap:6px">${dot}` +
    `<span style="flex:1;overflow:hidden;text-overflow:ellipsis;white-space:nowrap">${escape(label)}</span>` +
    `<span style="margin-left:14px;font-weight:600;font-variant-numeric:tabular-nums">${escape(value)}</span></div>`
  );
}

export function tooltipHtml({ heading, lines }: Tooltip): string {
  const head = `<div style="margin-bottom:4px;font-weight:600;white-space:normal;overflow-wrap:anywhere">${escape(heading)}</div>`;
  return `<div style="max-width:360px;line-height:20px">${head}${lines.slice(0, MOST_LINES).map(lineHtml).join('')}</div>`;
}

/** A measure's value in full, with every digit of a long integer. */
export function valueText(chart: Chart, measure: Measure, row: Row | undefined): string {
  const value = row && measure.values[row.index];
  if (typeof value !== 'bigint' && amountOf(measure, row) === null) return String(value ?? '–');
  return `${measure.estimate ? '≈ ' : ''}${writerOf(chart, measure).full(value as number | bigint)}`;
}

/** A row's keys, the measures that are drawn, and those that every bucket has. */
export function rowTooltip(chart: Chart, row: Row): Tooltip {
  const extra = chart.frame.measures.filter(
    (measure) => (measure.id === COUNT || !measure.node) && !chart.measures.includes(measure),
  );
  return {
    heading: row.keys.map(({ label }) => label).join(' › ') || chart.title,
    lines: [...chart.measures, ...extra].map((measure) => ({
      label: measure.title,
      value: valueText(chart, measure, row),
    })),
  };
}
