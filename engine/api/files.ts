import { createReadStream, createWriteStream, readdirSync, rmSync } from 'node:fs';
import { access, constants, mkdir, rm, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Hono } from 'hono';
import { badRequest, EngineError } from '../protocol/errors.ts';
import type { FileHandle } from '../protocol/imports.ts';

/** What a handle stands for. The file can be read more than once, and at any offset. */
export interface RegisteredFile {
  readonly path: string;
  readonly name: string;
  readonly bytes: number;
}

type Content = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

const SPOOL_NAME = /^spool-(\d+)-/;

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder, not a file',
  ENOSPC: 'the disk is full',
  EROFS: 'the folder is read-only',
};

/** Why a file could not be read or written, in the user's words. */
export function describeFileError(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

/** The files that may be imported. Routes know them by handle alone, so no caller can name a path. */
export class Files {
  readonly #byHandle = new Map<string, RegisteredFile>();
  /** Holds copies of input that cannot be read twice. Its name tells a later start whose it was. */
  readonly #spool: string;

  constructor(dataDir: string) {
    const temporary = join(resolve(dataDir), 'tmp');
    this.#spool = join(temporary, `spool-${process.pid}-${crypto.randomUUID()}`);
    removeAbandonedSpools(temporary);
  }

  /** A regular file is read where it is. A pipe or a device is copied first. */
  async register(path: string, name = basename(path)): Promise<FileHandle> {
    const refuse = (cause: string) => badRequest(`cannot read [${path}]: ${cause}`);
    const found = await access(path, constants.R_OK)
      .then(() => stat(path))
      .catch((error: unknown) => Promise.reject(refuse(describeFileError(error))));
    if (found.isDirectory()) throw refuse(describeFileError({ code: 'EISDIR' }));
    if (!found.isFile()) return this.upload(name, createReadStream(path));
    return this.#add(crypto.randomUUID(), { path: resolve(path), name, bytes: found.size });
  }

  async upload(name: string, content: Content): Promise<FileHandle> {
    const handle = crypto.randomUUID();
    const path = join(this.#spool, handle);
    try {
      await mkdir(this.#spool, { recursive: true, mode: 0o700 });
      const copy = createWriteStream(path, { mode: 0o600, highWaterMark: 2 ** 20 });
      await pipeline(content, copy);
      return this.#add(handle, { path, name, bytes: copy.bytesWritten });
    } catch (cause) {
      await rm(path, { force: true }).catch(() => {});
      const reason = `cannot copy [${name}] into the data folder: ${describeFileError(cause)}`;
      throw new EngineError(507, 'io_exception', reason, { cause });
    }
  }

  resolve(handle: string): RegisteredFile {
    const file = this.#byHandle.get(handle);
    if (file) return file;
    const reason = `no file has the handle [${handle}]; choose the file again`;
    throw new EngineError(404, 'resource_not_found_exception', reason);
  }

  /** Forgets a handle, and removes its copy if it has one. */
  async release(handle: string): Promise<void> {
    if (this.#byHandle.delete(handle)) await rm(join(this.#spool, handle), { force: true });
  }

  async close(): Promise<void> {
    this.#byHandle.clear();
    await rm(this.#spool, { recursive: true, force: true });
  }

  #add(handle: string, file: RegisteredFile): FileHandle {
    this.#byHandle.set(handle, file);
    return { handle, name: file.name, bytes: file.bytes };
  }
}

function removeAbandonedSpools(temporary: string): void {
  try {
    for (const name of readdirSync(temporary)) {
      const owner = SPOOL_NAME.exec(name)?.[1];
      if (owner && !isRunning(Number(owner))) rmSync(join(temporary, name), { recursive: true, force: true });
    }
  } catch {
    // A missing or read-only folder must not keep the datasets from opening.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** An upload is streamed to disk, so the limit on a request's size does not apply to it. */
export function fileRoutes(files: Files) {
  return new Hono()
    .post('/_app/files', async (c) => {
      const name = c.req.query('name');
      if (!name) throw badRequest('an upload needs the parameter [name]');
      return c.json(await files.upload(name, c.req.raw.body ?? []));
    })
    .delete('/_app/files/:handle', async (c) => {
      await files.release(c.req.param('handle'));
      return c.json({ acknowledged: true });
    });
}
