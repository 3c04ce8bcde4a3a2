import type { ImportOptions } from '../../../engine/protocol/imports.ts';

/** The options that take one of a few values, each value with its label. */
export const CHOICES = {
  format: { csv: 'Table (CSV)', json: 'JSON or NDJSON', parquet: 'Parquet' },
  encoding: {
    'utf-8': 'UTF-8',
    'utf-16le': 'UTF-16 LE',
    'utf-16be': 'UTF-16 BE',
    'windows-1252': 'Western (Windows-1252)',
    'iso-8859-15': 'Western (ISO-8859-15)',
    macintosh: 'Western (Mac Roman)',
    'windows-1250': 'Central European (Windows-1250)',
    'iso-8859-2': 'Central European (ISO-8859-2)',
    'windows-1251': 'Cyrillic (Windows-1251)',
    'koi8-r': 'Cyrillic (KOI8-R)',
    'windows-1253': 'Greek (Windows-1253)',
    'windows-1254': 'Turkish (Windows-1254)',
    'windows-1255': 'Hebrew (Windows-1255)',
    'windows-1256': 'Arabic (Windows-1256)',
    'windows-1257': 'Baltic (Windows-1257)',
    'windows-1258': 'Vietnamese (Windows-1258)',
    'windows-874': 'Thai (Windows-874)',
    shift_jis: 'Japanese (Shift_JIS)',
    'euc-jp': 'Japanese (EUC-JP)',
    gbk: 'Chinese, simplified (GBK)',
    gb18030: 'Chinese, simplified (GB18030)',
    big5: 'Chinese, traditional (Big5)',
    'euc-kr': 'Korean (EUC-KR)',
  },
  separator: { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Pipe', ' ': 'Space' },
  decimalMark: { '.': '1,234.5', ',': '1.234,5' },
  dateOrder: { dmy: 'Day first', mdy: 'Month first' },
} as const satisfies { [Option in keyof ImportOptions]: Record<string, string> };

export type ChosenOption = keyof typeof CHOICES;

export const hasChoices = (option: string): option is ChosenOption => Object.hasOwn(CHOICES, option);
