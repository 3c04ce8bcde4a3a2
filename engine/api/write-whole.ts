import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describeFileError } from './files.ts';

/** A write that fails leaves the file that was there. */
export async function writeWhole(path: string, content: Uint8Array | string): Promise<void> {
  const draft = join(dirname(path), `.aggscope-${crypto.randomUUID()}`);
  try {
    await writeFile(draft, content, { flush: true });
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true });
    throw new Error(`cannot write [${path}]: ${describeFileError(cause)}`, { cause });
  }
}
