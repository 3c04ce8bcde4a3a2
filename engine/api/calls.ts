import { promisify } from 'node:util';
import { gunzip, inflate } from 'node:zlib';
import type { Context } from 'hono';
import { badRequest } from '../protocol/errors.ts';
import { getOwn } from '../protocol/json.ts';
import { checkLimit, LIMITS } from '../protocol/limits.ts';
import type { RawCall } from './endpoint.ts';

const DECOMPRESSORS = { gzip: gunzip, 'x-gzip': gunzip, deflate: inflate };

/** A body of unknown length is refused as soon as it passes the limit. */
async function readBytes(request: Request): Promise<Uint8Array> {
  const declared = request.headers.get('content-length');
  checkLimit('requestBytes', Number(declared));
  if (declared !== null || !request.body) return new Uint8Array(await request.arrayBuffer());
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of request.body as AsyncIterable<Uint8Array>) {
    checkLimit('requestBytes', (length += chunk.length));
    chunks.push(chunk);
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

async function decompress(body: Uint8Array, encoding: string): Promise<Uint8Array> {
  if (encoding === 'identity' || body.length === 0) return body;
  const decompressor = getOwn(DECOMPRESSORS, encoding.toLowerCase());
  if (!decompressor) throw badRequest(`the content encoding [${encoding}] is not supported; use [gzip]`);
  try {
    return await promisify(decompressor)(body, {
      maxOutputLength: LIMITS.requestBytes.most,
      chunkSize: 2 ** 18,
    });
  } catch (error) {
    if (error instanceof RangeError) checkLimit('requestBytes', Infinity);
    throw badRequest(`the body is not valid ${encoding}: ${(error as Error).message}`);
  }
}

export async function readBody(request: Request): Promise<Uint8Array> {
  if (request.method === 'GET') return new Uint8Array(0);
  return decompress(await readBytes(request), request.headers.get('content-encoding') ?? 'identity');
}

/** A client that cannot send a body with GET may put it in the parameter `source`. */
export async function rawCall({ req }: Context): Promise<RawCall> {
  const { source, source_content_type: _type, ...params } = req.query();
  const body = source === undefined ? await readBody(req.raw) : new TextEncoder().encode(source);
  checkLimit('requestBytes', body.length);
  return { method: req.method, parts: req.param(), params, body };
}
