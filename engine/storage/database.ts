import { closeSync, existsSync, fsyncSync, openSync, rmSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { EngineError } from '../protocol/errors.ts';

export type Database = Sqlite.Database;

/** The version of every stored format. A file from a later release is refused untouched. */
export const FORMAT_VERSION = 1;

const PRIVATE_TO_USER = 0o600;

/** Makes an empty file that only its owner can read. SQLite gives its journals the same mode. */
export function createPrivateFile(path: string, subject: string): void {
  explained(subject, () => {
    try {
      closeSync(openSync(path, 'wx', PRIVATE_TO_USER));
    } catch (error) {
      // A file that exists is never opened here: closing it would drop every lock that this process has on it.
      if (!existsSync(path)) throw error;
    }
  });
}

/** Waits until a closed file, or the names in a folder, are on disk. Windows cannot open a folder, and need not. */
export function syncToDisk(path: string): void {
  const isFolder = statSync(path).isDirectory();
  if (isFolder && process.platform === 'win32') return;
  const file = openSync(path, isFolder ? 'r' : 'r+');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

export function removeDatabase(path: string): void {
  for (const suffix of ['-journal', '-wal', '-shm', '']) rmSync(path + suffix, { force: true });
}

/** `subject` names the file in errors, as in `index [logs]`. */
export function openDatabase(path: string, subject: string, options: Sqlite.Options = {}): Database {
  return explained(subject, () => {
    if (!existsSync(path)) throw damaged(subject, 'its file is missing');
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

const DISK_FULL = ['SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', 'ENOSPC', 'EDQUOT'];
const READ_ONLY = /^(SQLITE_READONLY|EROFS|EACCES|EPERM)/;

/** Runs `work`, and turns failures of SQLite and of the disk into errors that name the subject and the cause. */
export function explained<Result>(subject: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code = '', syscall, message } = error as NodeJS.ErrnoException;
    if (!(error instanceof Sqlite.SqliteError) && !syscall) throw error;
    if (/^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(code)) throw damaged(subject, message);
    if (DISK_FULL.includes(code)) {
      throw new EngineError(507, 'disk_full_exception', `the disk is full, so ${subject} is unchanged`);
    }
    if (READ_ONLY.test(code)) {
      throw new EngineError(
        403,
        'read_only_exception',
        `the data folder is read-only, so ${subject} is unchanged`,
      );
    }
    const status = code.startsWith('SQLITE_BUSY') ? 503 : 500;
    throw new EngineError(status, 'storage_exception', `cannot use ${subject}: ${message}`);
  }
}
