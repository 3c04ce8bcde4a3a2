import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { constants, createGunzip, createZstdDecompress } from 'node:zlib';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { badRequest } from '../../protocol/errors.ts';
import { notInEncoding } from './text.ts';

export interface FileOnDisk {
  readonly path: string;
  readonly name: string;
}

/** What a file's first bytes say of it. */
export interface Wrapping {
  readonly container: 'gzip' | 'zstd' | 'parquet' | undefined;
  /** Of a file that is not compressed: its encoding, and where its text starts. */
  readonly encoding: string;
  readonly start: number;
  readonly bytes: number;
}

const CONTAINERS = [
  ['gzip', /^\x1f\x8b/], // oxlint-disable-line no-control-regex
  ['zstd', /^(\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/], // oxlint-disable-line no-control-regex
  ['parquet', /^PAR1[\0-\x1f]/], // oxlint-disable-line no-control-regex
] as const;

const UNREADABLE = [
  ['PK\x03\x04', 'a ZIP archive or an Excel workbook; unpack it, or save the sheet as CSV'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook; save the sheet as CSV'],
  ['BZh91AY', 'compressed with bzip2; unpack it, or compress it with gzip or zstd'],
  ['\xfd7zXZ', 'compressed with xz; unpack it, or compress it with gzip or zstd'],
];

const PIECE_BYTES = 2 ** 20;

export function checkEncoding(label = 'utf-8'): string {
  const encoding = normalizeEncoding(label);
  if (encoding && encoding !== 'replacement') return encoding;
  throw badRequest(`unknown encoding [${label}]; use a label such as utf-8, windows-1252, shift_jis or gbk`);
}

export async function inspect({ path, name }: FileOnDisk, label?: string): Promise<Wrapping> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(8), 0, 8, 0);
  const head = buffer.toString('latin1', 0, bytesRead);
  const unreadable = UNREADABLE.find(([magic]) => head.startsWith(magic));
  if (unreadable) throw badRequest(`${name} is ${unreadable[1]}`);
  const marked = getBOMEncoding(buffer);
  const container = CONTAINERS.find(([, magic]) => magic.test(head))?.[0];
  return {
    container,
    encoding: marked ?? checkEncoding(label),
    start: marked === 'utf-8' ? 3 : 0,
    bytes: (await file.stat()).size,
  };
}

export interface UnpackOptions {
  /** Told how many of the file's own bytes are read. */
  readonly onRead?: (bytes: number) => void;
  /** Whether the file may be only the head of another. */
  readonly partial?: boolean;
  readonly signal?: AbortSignal;
}

/** The text of a file that is compressed or in another encoding, as UTF-8. */
export async function* unpack(
  file: FileOnDisk,
  { container, encoding }: Wrapping,
  { onRead, partial, signal }: UnpackOptions,
): AsyncGenerator<Uint8Array | string> {
  const raw = createReadStream(file.path, { highWaterMark: PIECE_BYTES, signal });
  const inflater =
    container === 'gzip'
      ? createGunzip({
          chunkSize: PIECE_BYTES,
          finishFlush: partial ? constants.Z_SYNC_FLUSH : constants.Z_FINISH,
        })
      : container && createZstdDecompress({ chunkSize: PIECE_BYTES });
  const pieces: Readable = inflater ? pipeline(raw, inflater, () => {}) : raw;
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const piece of pieces as AsyncIterable<Buffer>) {
      const isFirst = !decoder;
      decoder ??= new TextDecoder(getBOMEncoding(piece) ?? encoding, { fatal: true });
      onRead?.(raw.bytesRead);
      // UTF-8 is checked where it is scanned, which can name the line.
      if (decoder.encoding !== 'utf-8') yield decoder.decode(piece, { stream: true });
      else yield isFirst && getBOMEncoding(piece) ? piece.subarray(3) : piece;
    }
    if (decoder && !partial) yield decoder.decode();
  } catch (error) {
    if (error instanceof TypeError) throw notInEncoding(file.name, decoder?.encoding ?? encoding);
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw /^Z(STD)?_/.test(code)
      ? badRequest(`${file.name} is cut off or damaged, and ${container} says: ${message}`)
      : error;
  } finally {
    raw.destroy();
  }
}
