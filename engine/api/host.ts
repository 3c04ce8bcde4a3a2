import { availableParallelism, totalmem } from 'node:os';
import { extname, resolve } from 'node:path';
import type { Context } from 'hono';
import type { ListedIndex } from '../indices/catalogue.ts';
import { createArenaMemory, type ArenaMemory } from '../threads/arena.ts';
import { Pool, type Runner } from '../threads/pool.ts';
import { rawCall } from './calls.ts';
import { Committer, withFreshSnapshot } from './committer.ts';
import type { RawCall, Reply } from './endpoint.ts';
import type { EngineOptions } from './engine-options.ts';
import { Files } from './files.ts';
import { respond } from './responses.ts';
import type { ReaderTasks, WriterTasks } from './tasks.ts';
import { Upkeep } from './upkeep.ts';

/** What every worker is born with. */
export interface WorkerSetup extends Pick<EngineOptions, 'first' | 'closedShortcuts'> {
  readonly role: 'reader' | 'writer';
  readonly dataDir: string;
  readonly arena: ArenaMemory;
  readonly allowance: number;
}

type Endpoints<Tasks> = {
  [Name in keyof Tasks]: Tasks[Name] extends (call: RawCall) => Reply ? Name : never;
}[keyof Tasks];

type Answerer = Runner<Record<string, (call: RawCall) => Reply>>;

const MiB = 2 ** 20;
const MOST_DEFAULT_MEMORY = 6144 * MiB;
const MOST_DEFAULT_THREADS = 16;
const WORKER_ENTRY = new URL(`../worker/main${extname(import.meta.url)}`, import.meta.url);

/** What the thread that hosts the handler holds. It routes, and leaves all work to the pools. */
export class Host {
  readonly dataDir: string;
  readonly files: Files;
  /** How many bytes of working state one task may hold. */
  readonly allowance: number;
  /** Search and parse, and never write to an index. */
  readonly readers: Pool<ReaderTasks>;
  /** The one thread that writes to indices. */
  readonly writer: Pool<WriterTasks>;
  /** Merges and sweeps after writes. Its `pins` keep snapshots readable. */
  readonly upkeep: Upkeep;
  readonly committer: Committer;
  readonly #merger: Pool<ReaderTasks>;
  #tidied?: Promise<void>;
  readonly #cancellers = new Map<AbortController, string | undefined>();

  constructor(options: EngineOptions) {
    const { AGGSCOPE_THREADS, AGGSCOPE_MEMORY_MB } = process.env;
    const threads =
      options.threads ?? (Number(AGGSCOPE_THREADS) || Math.min(availableParallelism(), MOST_DEFAULT_THREADS));
    const memory =
      options.memoryBytes ??
      (Number(AGGSCOPE_MEMORY_MB) * MiB || Math.min(totalmem() / 2, MOST_DEFAULT_MEMORY));
    this.dataDir = resolve(options.dataDir);
    this.files = new Files(this.dataDir);
    this.allowance = memory / 2 / threads;
    const setup = {
      dataDir: this.dataDir,
      arena: createArenaMemory(memory / 2),
      allowance: this.allowance,
      first: options.first,
      closedShortcuts: options.closedShortcuts,
    };
    this.readers = new Pool(WORKER_ENTRY, threads, { ...setup, role: 'reader' } satisfies WorkerSetup);
    this.writer = new Pool(WORKER_ENTRY, 1, { ...setup, role: 'writer' } satisfies WorkerSetup);
    this.#merger = new Pool(WORKER_ENTRY, 1, { ...setup, role: 'reader' } satisfies WorkerSetup);
    this.upkeep = new Upkeep({ readers: this.readers, writer: this.writer, merger: this.#merger });
    this.committer = new Committer(this.upkeep);
    if (options.first) this.readers.start();
  }

  /** Runs `work` with a signal that aborts when the caller leaves, or cancels the request's `X-Opaque-Id`. */
  async cancellable<Result>(
    request: Request,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const canceller = new AbortController();
    const abort = () => canceller.abort();
    this.#cancellers.set(canceller, request.headers.get('x-opaque-id') ?? undefined);
    request.signal.addEventListener('abort', abort);
    if (request.signal.aborted) abort();
    try {
      return await work(canceller.signal);
    } finally {
      request.signal.removeEventListener('abort', abort);
      this.#cancellers.delete(canceller);
    }
  }

  cancel(id: string): void {
    for (const [canceller, own] of this.#cancellers) if (own === id) canceller.abort();
  }

  /** A route's handler that passes the request to an endpoint on a reader. */
  read(task: Endpoints<ReaderTasks>) {
    return async (context: Context) => {
      const call = await rawCall(context);
      const reply = this.cancellable(context.req.raw, (signal) =>
        withFreshSnapshot(() => this.readers.run(task, call, { signal })),
      );
      return respond(await reply);
    };
  }

  /** A route's handler that passes the request to an endpoint on the writer. */
  write(task: Endpoints<WriterTasks>) {
    return async (context: Context) => {
      const reply = (this.writer as unknown as Answerer).run(task, await rawCall(context));
      return respond(await reply.finally(() => this.upkeep.changedAny()));
    };
  }

  /** Call before each request. The first also has a reader tidy the folder, whose faults the request will report. */
  wake(): void {
    this.#tidied ??= this.upkeep.tidy().catch(() => {});
  }

  /** Removes an index that the catalogue no longer lists, once no thread reads it. */
  async removeFiles(index: ListedIndex): Promise<void> {
    this.upkeep.forget(index);
    await Promise.all(
      [this.readers, this.#merger].map((pool) => pool.runEverywhere('closeFiles', index.path)),
    );
    await this.writer.run('removeIndexFiles', index.uuid);
  }

  async close(): Promise<void> {
    for (const canceller of this.#cancellers.keys()) canceller.abort();
    await this.#tidied;
    await this.upkeep.close();
    // The writer lets go last, since only it can fold the journals back into the files.
    await this.readers.runEverywhere('closeFiles', undefined);
    await this.writer.runEverywhere('closeFiles', undefined);
    await Promise.all([this.readers.close(), this.writer.close(), this.files.close()]);
  }
}
