import type { Text } from '../../ingest/file/text.ts';
import { inspect, unpack, type UnpackOptions } from '../../ingest/file/unpack.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import { describeFileError, type Files } from '../files.ts';

export interface OpenText extends AsyncDisposable {
  readonly text: Text;
  readonly encoding: string;
}

async function* firstOf(pieces: AsyncIterable<Uint8Array | string>, most: number) {
  let length = 0;
  for await (const piece of pieces) {
    yield piece;
    if ((length += piece.length) >= most) return;
  }
}

/** A file as UTF-8: where it is, or else as a copy of about its first `most` bytes, which lasts until it is disposed. */
export async function openText(
  files: Files,
  handle: string,
  label: string | undefined,
  { most = Infinity, ...unpacking }: UnpackOptions & { most?: number },
): Promise<OpenText> {
  const file = files.resolve(handle);
  const { name } = file;
  const wrapping = await inspect(file, label).catch((error: unknown) => {
    throw error instanceof EngineError
      ? error
      : badRequest(`cannot read [${name}]: ${describeFileError(error)}`);
  });
  const { container, encoding, start, bytes } = wrapping;
  if (container === 'parquet' || (!container && encoding === 'utf-8')) {
    return {
      text: { name, source: file.path, start, bytes, isParquet: container === 'parquet' },
      encoding,
      [Symbol.asyncDispose]: async () => {},
    };
  }
  const copy = await files
    .upload(name, firstOf(unpack(file, wrapping, unpacking), most))
    .catch((error: Error) => {
      throw error.cause instanceof EngineError ? error.cause : error;
    });
  const text = { name, source: files.resolve(copy.handle).path, start: 0, bytes: copy.bytes };
  return { text, encoding, [Symbol.asyncDispose]: () => files.release(copy.handle) };
}
