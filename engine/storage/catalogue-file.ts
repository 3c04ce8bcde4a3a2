import type { Statement } from 'better-sqlite3';
import { parseJson, stringifyJson, type Json } from '../protocol/json.ts';
import {
  createPrivateFile,
  explained,
  FORMAT_VERSION,
  formatVersion,
  openDatabase,
  type Database,
} from './database.ts';

const SUBJECT = 'the catalogue';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS records (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (kind, id)
  ) STRICT;
  PRAGMA user_version = ${FORMAT_VERSION};`;

/** Small JSON records by kind and id: the list of indices, and saved work. Any thread or process may write. */
export class CatalogueFile {
  readonly #database: Database;
  readonly #get: Statement<[string, string], string>;
  readonly #list: Statement<[string], { id: string; value: string }>;
  readonly #put: Statement<[string, string, string]>;
  readonly #remove: Statement<[string, string]>;

  constructor(path: string) {
    createPrivateFile(path, SUBJECT);
    const database = openDatabase(path, SUBJECT);
    // A rollback journal, because two connections that switch a new file to WAL at once do not wait for each other.
    explained(SUBJECT, () => {
      // The journal keeps its room, so that an index can be deleted when the disk is full.
      database.exec('PRAGMA synchronous = FULL; PRAGMA journal_mode = PERSIST;');
      if (formatVersion(database) === 0) database.transaction(() => database.exec(SCHEMA)).immediate();
    });
    this.#database = database;
    this.#get = database
      .prepare<[string, string], string>('SELECT value FROM records WHERE kind = ? AND id = ?')
      .pluck();
    this.#list = database.prepare('SELECT id, value FROM records WHERE kind = ? ORDER BY id');
    this.#put = database.prepare('INSERT OR REPLACE INTO records VALUES (?, ?, ?)');
    this.#remove = database.prepare('DELETE FROM records WHERE kind = ? AND id = ?');
  }

  get(kind: string, id: string): Json | undefined {
    const text = explained(SUBJECT, () => this.#get.get(kind, id));
    return text === undefined ? undefined : parseJson(text);
  }

  list(kind: string): { id: string; value: Json }[] {
    return explained(SUBJECT, () => this.#list.all(kind)).map(({ id, value }) => ({
      id,
      value: parseJson(value),
    }));
  }

  put(kind: string, id: string, value: Json): void {
    explained(SUBJECT, () => this.#put.run(kind, id, stringifyJson(value)));
  }

  /** False when there was no such record. */
  remove(kind: string, id: string): boolean {
    return explained(SUBJECT, () => this.#remove.run(kind, id)).changes > 0;
  }

  transaction<Result>(work: () => Result): Result {
    return explained(SUBJECT, () => this.#database.transaction(work).immediate());
  }

  /** Runs `work`, whose reads all see one moment. */
  reading<Result>(work: () => Result): Result {
    return explained(SUBJECT, () => this.#database.transaction(work).deferred());
  }

  close(): void {
    this.#database.close();
  }
}
