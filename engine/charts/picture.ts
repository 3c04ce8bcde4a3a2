import { format, type EChartsCoreOption } from 'echarts/core';
import { drawChart } from './draw/draw.ts';
import { startECharts } from './draw/echarts.ts';
import { Lettering, LINE_HEIGHT, type Box } from './draw/text.ts';
import type { Style } from './draw/theme.ts';
import type { Sheet } from './sheet.ts';

/** The least of a canvas that a picture needs, which the browser's and @napi-rs/canvas's both have. */
export interface Surface<Self> {
  getContext(kind: '2d'): {
    drawImage(image: Self, x: number, y: number): void;
    fillStyle: unknown;
    fillRect(x: number, y: number, width: number, height: number): void;
  } | null;
}

/** A canvas cannot be made larger than this many pixels in every browser. */
const MOST_PIXELS = 2 ** 27;

interface Part {
  readonly option: EChartsCoreOption;
  readonly box: Box;
}

/** The title and the caption over the charts or, with no title, the caption under them. */
function headingOf({ title, caption, width, height }: Sheet, { font, theme }: Style): Part {
  const text = new Lettering(font, theme.muted);
  const style = { size: 19, bold: true, color: theme.text };
  const top = title ? 44 : 4;
  const lines = caption ? text.wrap(caption, width - 32, 3) : [];
  const depth = top + lines.length * LINE_HEIGHT + (title ? 0 : 12);
  const graphic = [
    ...(title ? [text.place(text.fit(title, width - 32, style), 16, 26, style)] : []),
    ...lines.map((line, at) => text.place(line, 16, top + (at + 0.5) * LINE_HEIGHT)),
  ];
  return {
    option: { animation: false, graphic },
    box: { x: 0, y: title ? 0 : height - depth, width, height: depth },
  };
}

/** A lone chart carries the caption itself. Several share one, which takes its room from them. */
async function partsOf(sheet: Sheet, style: Style): Promise<Part[]> {
  const lone = sheet.charts.length === 1 && !sheet.title;
  const heading = lone ? undefined : headingOf(sheet, style);
  const taken = heading?.box.height ?? 0;
  const top = sheet.title ? taken : 0;
  const shrink = (sheet.height - taken) / sheet.height;
  const parts = heading ? [heading] : [];
  for (const {
    chart,
    box: { x, y, width, height },
  } of sheet.charts) {
    const box = { x, y: top + Math.round(y * shrink), width, height: Math.floor(height * shrink) };
    const { option } = await drawChart(chart, {
      ...style,
      ...box,
      caption: lone ? sheet.caption : undefined,
    });
    parts.push({ option: { ...option, tooltip: undefined }, box });
  }
  return parts;
}

export async function renderSvg(sheet: Sheet, style: Style): Promise<string> {
  const { width, height, charts } = sheet;
  const groups = (await partsOf(sheet, style)).map(({ option, box }) => {
    const instance = startECharts(null, null, {
      renderer: 'svg',
      ssr: true,
      width: box.width,
      height: box.height,
    });
    try {
      instance.setOption(option);
      return `<g transform="translate(${box.x} ${box.y})">${instance.renderToSVGString()}</g>`;
    } finally {
      instance.dispose();
    }
  });
  const title = new Lettering(style.font, '').fit(
    sheet.title ?? charts.map(({ chart }) => chart.title).join('; '),
    Infinity,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<title>${format.encodeHTML(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="${style.theme.background}"/>`,
    ...groups,
    '</svg>\n',
  ].join('\n');
}

/** Paints a sheet on a new canvas, with `scale` pixels for each of the sheet's own. */
export async function renderCanvas<Canvas extends Surface<Canvas>>(
  sheet: Sheet,
  style: Style,
  scale: number,
  createCanvas: (width: number, height: number) => Canvas,
): Promise<Canvas> {
  const [width, height] = [sheet.width, sheet.height].map((length) => Math.round(length * scale));
  if (width * height > MOST_PIXELS)
    throw new RangeError(
      `A picture of ${width} × ${height} pixels is too large. Choose a smaller size or scale.`,
    );
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  if (!context) throw new RangeError('There is not enough memory for a picture of this size.');
  context.fillStyle = style.theme.background;
  context.fillRect(0, 0, width, height);
  for (const { option, box } of await partsOf(sheet, style)) {
    const layer = createCanvas(box.width, box.height);
    const size = { width: box.width, height: box.height, devicePixelRatio: scale };
    // oxlint-disable-next-line typescript/no-unnecessary-type-assertion -- Typed as an element where the DOM is known.
    const instance = startECharts(layer as never, null, { renderer: 'canvas', ...size });
    try {
      instance.setOption(option);
      context.drawImage(layer, Math.round(box.x * scale), Math.round(box.y * scale));
    } finally {
      instance.dispose();
    }
  }
  return canvas;
}
