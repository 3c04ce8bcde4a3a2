import { crc32 } from 'node:zlib';
import type { Statement } from 'better-sqlite3';
import {
  createPrivateFile,
  damaged,
  explained,
  FORMAT_VERSION,
  formatVersion,
  openDatabase,
  syncToDisk,
  type Database,
} from './database.ts';

/**
 * - `read`: beside one writer, under WAL.
 * - `write`: each transaction is on disk when it returns.
 * - `build`: a new file with no journal, worthless until `seal` has synced it.
 * - `scratch`: what can be worked out again; any thread may write, and nothing is synced.
 */
export type BlobFileMode = 'read' | 'write' | 'build' | 'scratch';

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS blobs (
    segment INTEGER NOT NULL,
    name TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (segment, name)
  ) STRICT;
  PRAGMA user_version = ${FORMAT_VERSION};`;

const SETTINGS: Record<BlobFileMode, string> = {
  read: '',
  write: 'PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216;',
  build: 'PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;',
  scratch: 'PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA journal_size_limit = 0;',
};

const PAGES_PER_SHRINK = 128;

/** The key is summed too, so that a damaged b-tree cannot pass one blob off as another. */
function checksum(segment: number, name: string, bytes: Uint8Array): number {
  const ofKey = crc32(`${segment}/${name}`);
  return bytes.length === 0 ? ofKey : crc32(bytes, ofKey);
}

/** One SQLite file of checksummed blobs, each named within a segment. */
export class BlobFile {
  readonly subject: string;
  readonly #mode: BlobFileMode;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(path: string, subject: string, mode: BlobFileMode) {
    const creates = mode === 'build' || mode === 'scratch';
    if (creates) createPrivateFile(path, subject);
    const database = openDatabase(path, subject, { readonly: mode === 'read' });
    this.subject = subject;
    this.#mode = mode;
    this.#database = database;
    try {
      explained(subject, () => {
        const isNew = formatVersion(database) === 0;
        if (isNew && !creates) throw damaged(subject, 'its file is empty');
        if (isNew) database.exec('PRAGMA page_size = 65536; PRAGMA auto_vacuum = INCREMENTAL;');
        // Columns are cached above this layer, so SQLite's own cache need hold only the b-tree.
        database.unsafeMode(mode === 'build').exec(`PRAGMA cache_size = -2048; ${SETTINGS[mode]}`);
        if (isNew) database.exec(SCHEMA);
      });
    } catch (error) {
      database.close();
      throw error;
    }
  }

  find(segment: number, name: string): Uint8Array | undefined {
    const row = this.#use('SELECT checksum, bytes FROM blobs WHERE segment = ? AND name = ?', (select) =>
      select.get(segment, name),
    ) as { checksum: number; bytes: Uint8Array } | undefined;
    if (!row || row.checksum === checksum(segment, name, row.bytes)) return row?.bytes;
    throw damaged(this.subject, `[${name}] of segment ${segment} fails its checksum`);
  }

  read(segment: number, name: string): Uint8Array {
    const bytes = this.find(segment, name);
    if (!bytes) throw damaged(this.subject, `[${name}] of segment ${segment} is missing`);
    return bytes;
  }

  write(segment: number, name: string, bytes: Uint8Array): void {
    this.#use('INSERT OR REPLACE INTO blobs VALUES (?, ?, ?, ?)', (insert) =>
      insert.run(segment, name, checksum(segment, name, bytes), bytes),
    );
  }

  /** Removes one blob, or with no name a whole segment. */
  remove(segment: number, name?: string): void {
    this.#use('DELETE FROM blobs WHERE segment = ? AND name = coalesce(?, name)', (remove) =>
      remove.run(segment, name ?? null),
    );
  }

  list(): { segment: number; name: string; bytes: number }[] {
    const sql = 'SELECT segment, name, length(bytes) AS bytes FROM blobs';
    return this.#use(sql, (select) => select.all()) as ReturnType<BlobFile['list']>;
  }

  segments(): number[] {
    return this.#use('SELECT DISTINCT segment FROM blobs', (select) => select.pluck().all()) as number[];
  }

  names(segment: number): string[] {
    return this.#use('SELECT name FROM blobs WHERE segment = ?', (select) =>
      select.pluck().all(segment),
    ) as string[];
  }

  /** A number that changes whenever another connection commits. */
  changeStamp(): number {
    return this.#use('PRAGMA data_version', (pragma) => pragma.pluck().get()) as number;
  }

  transaction<Result>(work: () => Result): Result {
    return explained(this.subject, () => this.#database.transaction(work).immediate());
  }

  /** Gives some pages of removed blobs back to the file system, and last the WAL's. Says whether there are more. */
  shrink(): boolean {
    const hasFreePages = () => this.#use('PRAGMA freelist_count', (pragma) => pragma.pluck().get()) !== 0;
    if (hasFreePages())
      explained(this.subject, () => this.#database.exec(`PRAGMA incremental_vacuum(${PAGES_PER_SHRINK})`));
    if (hasFreePages()) return true;
    this.#use('PRAGMA wal_checkpoint(TRUNCATE)', (pragma) => pragma.get());
    return false;
  }

  /** Ends a build: closes the file, ready for readers and a writer, and waits until it is on disk. */
  seal(): void {
    explained(this.subject, () => this.#database.pragma('journal_mode = WAL'));
    this.close();
    explained(this.subject, () => syncToDisk(this.#database.name));
    this.#leaveJournal();
  }

  close(): void {
    this.#database.close();
    if (this.#mode === 'write') this.#leaveJournal();
  }

  /** A writer that closes removes the WAL's files, without which a read-only folder cannot be read. A reader leaves them. */
  #leaveJournal(): void {
    try {
      openDatabase(this.#database.name, this.subject, { readonly: true }).close();
    } catch {
      // The next reader makes them, or says why it cannot.
    }
  }

  #use<Result>(sql: string, work: (statement: Statement) => Result): Result {
    return explained(this.subject, () => {
      if (!this.#statements.has(sql)) this.#statements.set(sql, this.#database.prepare(sql));
      return work(this.#statements.get(sql)!);
    });
  }
}
