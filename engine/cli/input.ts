import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Json } from '../protocol/json.ts';

/** Reads a file that an argument names, or standard input for `-`. */
export async function readText(path: string): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(
      await (path === '-' ? buffer(process.stdin) : readFile(path)),
    );
  } catch (cause) {
    const { describeFileError } = await import('../api/files.ts');
    throw new Error(`cannot read [${path}]: ${describeFileError(cause)}`, { cause });
  }
}

export async function readJson(path: string): Promise<Json> {
  const { parseJson } = await import('../protocol/json.ts');
  const text = await readText(path);
  try {
    return parseJson(text);
  } catch (cause) {
    throw new Error(`[${path}] holds ${(cause as Error).message}`, { cause });
  }
}
