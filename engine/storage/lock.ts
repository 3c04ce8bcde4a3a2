import { EngineError } from '../protocol/errors.ts';
import { createPrivateFile, explained, openDatabase, removeDatabase, type Database } from './database.ts';

/** Longer than an idle writer keeps its lock. */
const PATIENCE_MILLIS = 4000;

/** The process that last took the lock at `path`, or 0 if that released it. */
export function holderOf(path: string): number {
  const database = openDatabase(path, 'a lock', { readonly: true });
  try {
    return explained('a lock', () => database.pragma('application_id', { simple: true }) as number);
  } finally {
    database.close();
  }
}

function take(path: string, subject: string, timeout: number): Database {
  createPrivateFile(path, subject);
  const database = openDatabase(path, subject, { timeout });
  try {
    const settings = 'PRAGMA page_size = 512; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;';
    return explained(subject, () =>
      database.exec(`${settings} PRAGMA application_id = ${process.pid}; BEGIN IMMEDIATE;`),
    );
  } catch (error) {
    database.close();
    if (!(error instanceof EngineError) || error.status !== 503) throw error;
    const reason = `${subject} is being written by another Aggscope, process ${holderOf(path)}; try again when it is done`;
    throw new EngineError(409, 'lock_obtain_failed_exception', reason);
  }
}

/**
 * The right to write, as an open transaction on a file of its own, so that it ends when its process does.
 * Others can still read that file, whose `application_id` tells them who holds it.
 */
export class WriteLock {
  readonly #database: Database;

  constructor(path: string, subject: string, patienceMillis = PATIENCE_MILLIS) {
    try {
      this.#database = take(path, subject, patienceMillis);
    } catch (error) {
      // The file is never synced, so a power cut may leave anything in it.
      if (!(error instanceof EngineError) || error.type !== 'corrupt_index_exception') throw error;
      removeDatabase(path);
      this.#database = take(path, subject, patienceMillis);
    }
  }

  /** Unless `isTidy`, the file goes on naming this process, as it would if that had been killed. */
  release(isTidy = true): void {
    try {
      if (isTidy) this.#database.exec('PRAGMA application_id = 0; COMMIT;');
    } catch {
      // The old holder's number costs the next start only a needless sweep.
    }
    this.#database.close();
  }
}
