import { closeSync, openSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { EngineError } from '../protocol/errors.ts';

export type Database = Sqlite.Database;

/** The version of every stored format. A file from a later release is refused untouched. */
export const FORMAT_VERSION = 1;

const PRIVATE_TO_USER = 0o600;

/** Makes an empty file that only its owner can read. SQLite gives its journals the same mode. */
export function createPrivateFile(path: string): void {
  closeSync(openSync(path, 'a', PRIVATE_TO_USER));
}

export function removeDatabase(path: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
}

/** `subject` names the file in errors, as in `index [logs]`. */
export function openDatabase(path: string, subject: string, options: Sqlite.Options = {}): Database {
  return explained(subject, () => {
    const database = new Sqlite(path, { fileMustExist: true, ...options });
    try {
      if (formatVersion(database) <= FORMAT_VERSION) return database;
      const reason = `${subject} was written by a newer release of Aggscope; upgrade to open it`;
      throw new EngineError(400, 'index_format_too_new_exception', reason);
    } catch (error) {
      database.close();
      throw error;
    }
  });
}

export const formatVersion = (database: Database) =>
  database.pragma('user_version', { simple: true }) as number;

export const damaged = (subject: string, detail: string) =>
  new EngineError(500, 'corrupt_index_exception', `${subject} is damaged: ${detail}`);

/** Runs `work`, and turns SQLite's failures into errors that name the file's subject and the cause. */
export function explained<Result>(subject: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    const kind = error.code.split('_')[1];
    if (kind === 'CORRUPT' || kind === 'NOTADB') throw damaged(subject, error.message);
    if (kind === 'FULL')
      throw new EngineError(507, 'disk_full_exception', `the disk is full, so ${subject} is unchanged`);
    throw new EngineError(
      kind === 'BUSY' ? 503 : 500,
      'storage_exception',
      `cannot use ${subject}: ${error.message}`,
    );
  }
}
