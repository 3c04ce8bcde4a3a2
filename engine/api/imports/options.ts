import { z } from 'zod';
import { checkEncoding } from '../../ingest/file/unpack.ts';
import { timeZone } from '../../mapping/dates/zone.ts';
import type { ImportOptions, ImportRequest, PreviewRequest } from '../../protocol/imports.ts';
import { isJsonObject } from '../../protocol/json.ts';
import { flag, integer, jsonObject, parseOptions } from '../../protocol/options.ts';

const MOST_TITLE_LINES = 10_000;

const isRenaming = (value: unknown) =>
  isJsonObject(value) && Object.values(value).every((name) => typeof name === 'string' && name !== '');

const options = z
  .strictObject({
    format: z.enum(['csv', 'json', 'parquet']),
    encoding: z.string(),
    separator: z
      .string()
      .regex(/^(?![\0\r\n"])\p{ASCII}$/u, 'expected one ASCII character that is no quote or line break'),
    headerLine: integer(0, MOST_TITLE_LINES),
    decimalMark: z.enum(['.', ',']),
    dateOrder: z.enum(['dmy', 'mdy']),
    timeZone: z.string(),
    dropTotals: flag(),
    place: z.strictObject({ latitude: z.string(), longitude: z.string() }),
    rename: z.custom<Record<string, string>>(isRenaming, 'expected an object of new names'),
    mapping: jsonObject(),
  })
  .partial()
  .default({});

const preview = z.strictObject({ file: z.string(), options });

const request = z.strictObject({
  files: z.array(z.string()).min(1),
  index: z.string(),
  mode: z.enum(['create', 'append', 'replace']).default('create'),
  options,
});

function checked<Request extends { options: ImportOptions }>(parsed: Request): Request {
  checkEncoding(parsed.options.encoding);
  timeZone(parsed.options.timeZone);
  return parsed;
}

export const parsePreview = (body: unknown): Required<PreviewRequest> => checked(parseOptions(preview, body));
export const parseImport = (body: unknown): Required<ImportRequest> => checked(parseOptions(request, body));
