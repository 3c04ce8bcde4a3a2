import type { Chart } from '../../../../engine/charts/chart.ts';
import { arrange, type Sheet } from '../../../../engine/charts/sheet.ts';
import { saveFile } from '../../../client/files.ts';
import { notify } from '../../../ui/notices.ts';
import { styleFor } from '../chart/style.ts';
import { fileName } from './names.ts';

/** What a picture is of: a chart, an answer's charts, or a dashboard. */
export interface Subject {
  readonly name: string;
  /** Lays it out at a size. With no height, it takes what it needs. */
  readonly sheet: (width: number, height?: number) => Sheet;
}

export interface PictureOptions {
  readonly format: 'png' | 'svg';
  readonly width: number;
  readonly height?: number;
  readonly scale: number;
  readonly scheme: 'light' | 'dark';
}

export const DEFAULT_PICTURE: PictureOptions = { format: 'png', width: 1200, scale: 2, scheme: 'light' };

export function subjectOf(charts: readonly Chart[], caption?: string): Subject {
  const { title } = charts.find(({ type }) => type !== 'tiles') ?? charts[0];
  return { name: title, sheet: (width, height) => ({ ...arrange(charts, width, height), caption }) };
}

export async function renderPicture(
  subject: Subject,
  { format, width, height, scale, scheme }: PictureOptions,
): Promise<Blob> {
  const { renderCanvas, renderSvg } = await import('../../../../engine/charts/picture.ts');
  const [sheet, style] = [subject.sheet(width, height), styleFor(scheme)];
  if (format === 'svg') return new Blob([await renderSvg(sheet, style)], { type: 'image/svg+xml' });
  const create = (across: number, down: number) =>
    Object.assign(document.createElement('canvas'), { width: across, height: down });
  const canvas = await renderCanvas(sheet, style, scale, create);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error('The picture is too large to encode. Choose a smaller size or scale.');
  return blob;
}

export async function savePicture(subject: Subject, options: PictureOptions): Promise<boolean> {
  const picture = await renderPicture(subject, options);
  return saveFile(fileName(subject.name, options.format), await picture.bytes());
}

export async function copyPicture(subject: Subject, options = DEFAULT_PICTURE): Promise<void> {
  const picture = renderPicture(subject, { ...options, format: 'png' });
  await navigator.clipboard.write([new ClipboardItem({ 'image/png': picture })]);
  notify('The picture is copied.');
}
