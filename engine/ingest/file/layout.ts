import { badRequest } from '../../protocol/errors.ts';
import type { ImportOptions } from '../../protocol/imports.ts';
import { sniffCsv, type CsvLayout } from '../csv/layout.ts';
import { looksLikeJson, sniffJson, type JsonLayout } from '../json/layout.ts';
import type { ParquetLayout } from '../parquet/rows.ts';
import { notInEncoding, type Text } from './text.ts';
import { withWindow } from './window.ts';

export type TextLayout = CsvLayout | JsonLayout;
export type Layout = TextLayout | ParquetLayout;

/** Works out from the top of a text how its records are written. */
export async function sniff(text: Text, options: ImportOptions): Promise<Layout> {
  if (text.isParquet || options.format === 'parquet')
    return (await import('../parquet/rows.ts')).sniffParquet(text);
  return withWindow(text, (window) => {
    window.load(text.start, 4096);
    if (window.length === 0) throw badRequest(`${text.name} is empty, so there is nothing to import`);
    // UTF-16 with no byte order mark can be valid UTF-8, with a zero in every other byte.
    const zeros = window.bytes.subarray(0, window.length).filter((byte) => byte === 0).length;
    if (zeros * 8 > window.length) throw notInEncoding(text.name, 'utf-8');
    const isJson = options.format ? options.format === 'json' : looksLikeJson(window);
    return isJson ? sniffJson(window) : sniffCsv(window, options);
  });
}
