import { MessageChannel, Worker } from 'node:worker_threads';
import { EngineError } from '../protocol/errors.ts';
import { checkLimit } from '../protocol/limits.ts';
import { cancellation } from './cancel.ts';
import {
  movableBuffers,
  Status,
  unwrap,
  type Birth,
  type Outcome,
  type Tasks,
  type ToWorker,
} from './messages.ts';

export interface RunOptions {
  readonly signal?: AbortSignal;
  /** Hands the input's large buffers over instead of copying them. */
  readonly move?: boolean;
}

/** A pool as seen by code that knows only some of its tasks. */
export interface Runner<Known extends Tasks> {
  readonly size: number;
  run<Name extends keyof Known & string>(
    task: Name,
    input: Parameters<Known[Name]>[0],
    options?: RunOptions,
  ): Promise<Awaited<ReturnType<Known[Name]>>>;
}

interface Job extends RunOptions {
  readonly task: string;
  readonly input: unknown;
  /** The one slot that may take it. */
  readonly slot?: number;
  readonly settle: (outcome: Outcome) => void;
}

/** Long-lived workers that run one task each at a time. They start on first use, and one that dies is replaced. */
export class Pool<Known extends Tasks> implements Runner<Known> {
  readonly size: number;
  readonly #entry: URL;
  readonly #birth: Omit<Birth, 'slot'>;
  readonly #workers: (Worker | undefined)[];
  readonly #running: (Job | undefined)[];
  readonly #queue: Job[] = [];
  #closed = false;

  /** The module at `entry` calls `serveTasks`, and finds `shared` in its `birth`. */
  constructor(entry: URL, size: number, shared: unknown) {
    const counters = (length: number) => new Int32Array(new SharedArrayBuffer(4 * length));
    this.size = size;
    this.#entry = entry;
    this.#birth = { statuses: counters(size), deaths: counters(1), shared };
    this.#workers = Array.from({ length: size });
    this.#running = Array.from({ length: size });
  }

  run<Name extends keyof Known & string>(
    task: Name,
    input: Parameters<Known[Name]>[0],
    options?: RunOptions,
  ) {
    return this.#submit({ task, input, ...options }) as Promise<Awaited<ReturnType<Known[Name]>>>;
  }

  /** Runs a task on every started worker, so it also waits for whatever each is doing now. */
  async runEverywhere<Name extends keyof Known & string>(task: Name, input: Parameters<Known[Name]>[0]) {
    const slots = [...this.#workers.keys()].filter((slot) => this.#workers[slot]);
    await Promise.all(slots.map((slot) => this.#submit({ task, input, slot })));
  }

  /** Starts the workers ahead of their first task. */
  start(): void {
    for (let slot = 0; slot < this.size; slot++) this.#workers[slot] ??= this.#spawn(slot);
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const job of this.#queue.splice(0)) job.settle({ failure: cancellation().toBody() });
    await Promise.all(this.#workers.map(async (worker) => worker?.terminate()));
  }

  async #submit(request: Omit<Job, 'settle'>): Promise<unknown> {
    if (this.#closed || request.signal?.aborted) throw cancellation();
    if (request.slot === undefined) checkLimit('queuedSearches', this.#queue.length + 1);
    const { promise, resolve } = Promise.withResolvers<Outcome>();
    const job = { ...request, settle: resolve };
    const cancel = () => this.#cancel(job);
    job.signal?.addEventListener('abort', cancel);
    this.#queue.push(job);
    this.#dispatch();
    const outcome = await promise;
    job.signal?.removeEventListener('abort', cancel);
    return unwrap(outcome);
  }

  #cancel(job: Job): void {
    const slot = this.#running.indexOf(job);
    if (slot >= 0) Atomics.store(this.#birth.statuses, slot, Status.cancelled);
    const place = this.#queue.indexOf(job);
    if (place >= 0) this.#queue.splice(place, 1)[0].settle({ failure: cancellation().toBody() });
  }

  #dispatch(): void {
    if (this.#queue.length === 0) return;
    this.start();
    for (const [slot, worker] of this.#workers.entries()) {
      const place = this.#running[slot] ? -1 : this.#queue.findIndex((job) => (job.slot ?? slot) === slot);
      if (!worker || place < 0) continue;
      const [job] = this.#queue.splice(place, 1);
      this.#running[slot] = job;
      Atomics.store(this.#birth.statuses, slot, Status.working);
      worker.ref();
      const message: ToWorker = { task: job.task, input: job.input };
      worker.postMessage(message, job.move ? [...movableBuffers(job.input)] : []);
    }
  }

  #finish(slot: number, outcome: Outcome): void {
    this.#running[slot]?.settle(outcome);
    this.#running[slot] = undefined;
    Atomics.store(this.#birth.statuses, slot, Status.idle);
    if (!this.#closed) this.#workers[slot]?.unref();
    this.#dispatch();
  }

  #spawn(slot: number): Worker {
    const worker = new Worker(this.#entry, { workerData: { ...this.#birth, slot } satisfies Birth });
    let cause = 'it exited';
    worker.on('message', (outcome: Outcome) => this.#finish(slot, outcome));
    worker.on('error', (error: Error) => (cause = error.message));
    worker.on('exit', () => {
      this.#workers[slot] = undefined;
      Atomics.add(this.#birth.deaths, 0, 1);
      const death = new EngineError(
        500,
        'worker_died_exception',
        `the worker for this request died: ${cause}`,
      );
      this.#finish(slot, { failure: (this.#closed ? cancellation() : death).toBody() });
    });
    for (const [peer, other] of this.#workers.entries()) {
      if (!other) continue;
      const { port1, port2 } = new MessageChannel();
      worker.postMessage({ peer, port: port1 } satisfies ToWorker, [port1]);
      other.postMessage({ peer: slot, port: port2 } satisfies ToWorker, [port2]);
    }
    worker.unref();
    return worker;
  }
}
