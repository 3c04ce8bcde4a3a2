import { compressors } from 'hyparquet-compressors';
import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type FileMetaData,
  type SchemaElement,
} from 'hyparquet';
import { fromNanos } from '../../mapping/dates/layout.ts';
import { badRequest } from '../../protocol/errors.ts';
import { stringifyJson } from '../../protocol/json.ts';
import { checkpoint } from '../../threads/cancel.ts';
import type { Body } from '../file/records.ts';
import type { Text } from '../file/text.ts';

/** A Parquet file's chunks start and end at numbers of rows, and a row's number stands for its line. */
export interface ParquetLayout extends Body {
  readonly format: 'parquet';
  /** Where each chunk ends. */
  readonly ends: readonly number[];
  /** The columns of fractional types, whose values may all happen to be whole. */
  readonly fractional: readonly string[];
}

/** A chunk's rows are all in memory at once, as objects and as text. */
const CHUNK_CELLS = 2_000_000;
const CHUNK_BYTES = 32 * 2 ** 20;
const ROWS_PER_PIECE = 4096;

function isoOf(epochNanos: bigint): string {
  const { millis, nanos } = fromNanos(epochNanos);
  const iso = new Date(millis).toISOString();
  return nanos === 0 ? iso : `${iso.slice(0, -1)}${String(nanos).padStart(6, '0')}Z`;
}

const parsers = {
  timestampFromMilliseconds: (millis: bigint) => isoOf(millis * 1_000_000n),
  timestampFromMicroseconds: (micros: bigint) => isoOf(micros * 1000n),
  timestampFromNanoseconds: isoOf,
  dateFromDays: (days: number) => new Date(days * 86_400_000).toISOString().split('T')[0],
};

const columnsOf = (metadata: FileMetaData) => parquetSchema(metadata).children.map(({ element }) => element);

async function explained<Result>({ name }: Text, work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: Error) =>
    Promise.reject(badRequest(`${name} cannot be read as Parquet: ${error.message}`)),
  );
}

export async function sniffParquet(text: Text): Promise<ParquetLayout> {
  const metadata = await explained(text, async () =>
    parquetMetadataAsync(await asyncBufferFromFile(text.source as string)),
  );
  const columns = columnsOf(metadata);
  const ends: number[] = [];
  let [rows, load] = [0, 0];
  for (const group of metadata.row_groups) {
    const size = Number(group.num_rows);
    const share = Math.max(
      (size * group.columns.length) / CHUNK_CELLS,
      Number(group.total_byte_size) / CHUNK_BYTES,
    );
    if (load > 0 && load + share > 1) {
      ends.push(rows);
      load = 0;
    }
    const parts = Math.ceil(share);
    for (let part = 1; part < parts; part++) ends.push(rows + Math.floor((size * part) / parts));
    rows += size;
    load += share;
  }
  const isFractional = ({ type, scale }: SchemaElement) =>
    type === 'DOUBLE' || type === 'FLOAT' || (scale ?? 0) > 0;
  const fractional = columns.filter(isFractional).map(({ name }) => name);
  return { format: 'parquet', start: 0, line: 1, notes: [], ends: [...ends, rows], fractional };
}

/** The library scales a decimal by a rounded factor, which can leave it a hair off. */
function jsonOf(value: unknown, { scale }: SchemaElement): string {
  if (typeof value === 'number')
    return !Number.isFinite(value) ? 'null' : scale ? value.toFixed(scale) : String(value);
  if (value instanceof Uint8Array) return `"${Buffer.from(value).toString('base64')}"`;
  return typeof value === 'bigint' ? String(value) : stringifyJson(value ?? null);
}

/** The rows from `rowStart` up to `rowEnd` as NDJSON, so that they are typed and stored like other rows. */
export async function parquetAsJson(text: Text, rowStart: number, rowEnd: number): Promise<Text> {
  let rows: unknown[][] = [];
  const columns = await explained(text, async () => {
    const file = await asyncBufferFromFile(text.source as string);
    const metadata = await parquetMetadataAsync(file);
    await parquetRead({
      file,
      metadata,
      rowStart,
      rowEnd,
      compressors,
      parsers,
      onComplete: (all) => (rows = all),
    });
    return columnsOf(metadata);
  });
  const keys = columns.map(({ name }, at) => `${at > 0 ? ',' : ''}${JSON.stringify(name)}:`);
  const pieces: Buffer[] = [];
  for (let first = 0; first < rows.length; first += ROWS_PER_PIECE) {
    checkpoint();
    const lines = rows.slice(first, first + ROWS_PER_PIECE).map((row) => {
      let line = '{';
      for (let at = 0; at < keys.length; at++) line += keys[at] + jsonOf(row[at], columns[at]);
      return `${line}}\n`;
    });
    pieces.push(Buffer.from(lines.join('')));
  }
  const source = Buffer.concat(pieces);
  return { name: text.name, source, start: 0, bytes: source.length };
}
