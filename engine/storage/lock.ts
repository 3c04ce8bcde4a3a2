import { EngineError } from '../protocol/errors.ts';
import { createPrivateFile, explained, openDatabase, type Database } from './database.ts';

/** Longer than an idle writer keeps its lock. */
const PATIENCE_MILLIS = 4000;

/**
 * The right to write, as an open transaction on a file of its own, so that it ends when its process does.
 * Others can still read that file, and its `application_id` tells them whose process it is.
 */
export class WriteLock {
  readonly #database: Database;

  constructor(path: string, subject: string, timeout = PATIENCE_MILLIS) {
    createPrivateFile(path, subject);
    const database = (this.#database = openDatabase(path, subject, { timeout }));
    try {
      explained(subject, () =>
        database.exec(`
          PRAGMA page_size = 512; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
          PRAGMA application_id = ${process.pid}; BEGIN IMMEDIATE;`),
      );
    } catch (error) {
      const isBusy = error instanceof EngineError && error.status === 503;
      const holder = isBusy && (database.pragma('application_id', { simple: true }) as number);
      database.close();
      if (!isBusy) throw error;
      const reason = `${subject} is being written by another Aggscope, process ${holder}; try again when it is done`;
      throw new EngineError(409, 'lock_obtain_failed_exception', reason);
    }
  }

  release(): void {
    this.#database.close();
  }
}
