import { createCanvas } from '@napi-rs/canvas';
import { setPlatformAPI } from 'echarts/core';
import { readFrames } from '../charts/answer/frames.ts';
import type { Answer } from '../charts/answer/model.ts';
import { chartsOf, type Chart } from '../charts/chart.ts';
import { DARK, FALLBACK_FONTS, LIGHT, TermColors } from '../charts/draw/theme.ts';
import { describeQuery } from '../charts/format/queries.ts';
import { panelsOf } from '../charts/panels.ts';
import { renderCanvas, renderSvg } from '../charts/picture.ts';
import type { PanelSettings } from '../charts/settings.ts';
import { arrange } from '../charts/sheet.ts';

export interface PictureFlags extends PanelSettings {
  readonly width: number;
  readonly height?: number;
  readonly scale: number;
  readonly dark?: boolean;
  /** The id of the one chart to draw. */
  readonly only?: string;
}

/** The answer's charts. A choice that fits none of them is refused, where the window would pass over it. */
function chosenCharts(answer: Answer, { only, title, ...settings }: PictureFlags): Chart[] {
  const all = panelsOf(readFrames(answer));
  const panels = all.filter(({ id }) => only === undefined || id === only);
  const refuse = (option: string, value: string, fitting: readonly string[]) => {
    const offer = fitting.length > 0 ? `; choose from [${[...new Set(fitting)].join(', ')}]` : '';
    return new Error(`--${option} [${value}] does not fit this answer${offer}`);
  };
  if (panels.length === 0) throw refuse('only', only ?? '', all.map(({ id }) => id).filter(Boolean));
  const charts = chartsOf(panels, () => (panels.length === 1 ? { ...settings, title } : settings));
  const { type, stacking, measures = [] } = settings;
  const types = charts.flatMap((chart) => chart.types);
  if (type && !types.includes(type)) throw refuse('type', type, types);
  if (stacking && !charts.some((chart) => chart.stacking === stacking))
    throw refuse('stacking', stacking, []);
  const ids = panels.flatMap((panel) => panel.measures.map(({ id }) => id));
  const unknown = measures.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw refuse('measures', unknown, ids);
  return charts;
}

/** Draws an answer with no window, through the code that the window uses. */
export async function pictureOf(
  answer: Answer,
  index: string,
  format: 'png' | 'svg',
  flags: PictureFlags,
): Promise<Uint8Array | string> {
  // Labels are measured on a canvas, for an SVG too.
  setPlatformAPI({ createCanvas: () => createCanvas(32, 32) as never });
  const charts = chosenCharts(answer, flags);
  const { query } = answer.request;
  const caption = query ? `${index} · ${describeQuery(query, charts[0].frame.zone)}` : index;
  const title = charts.length > 1 ? flags.title : undefined;
  const sheet = { ...arrange(charts, flags.width, flags.height), caption, title };
  const style = { theme: flags.dark ? DARK : LIGHT, font: FALLBACK_FONTS, colors: new TermColors() };
  if (format === 'svg') return renderSvg(sheet, style);
  const canvas = await renderCanvas(sheet, style, flags.scale, (width, height) =>
    createCanvas(width, height),
  );
  return canvas.encode('png');
}
