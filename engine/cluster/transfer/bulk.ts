import type { Refusal } from '../../protocol/clusters.ts';
import { EngineError } from '../../protocol/errors.ts';
import { failureOf, pathTo, reasonOf, type Located, type ServerError } from '../endpoint.ts';
import { backOff, BUSY_STATUSES, MOST_ATTEMPTS, retrying } from './retry.ts';

export interface Outgoing {
  readonly id: string;
  readonly routing?: string;
  readonly source: Buffer;
}

export interface BulkOptions {
  readonly signal?: AbortSignal;
  readonly onWritten: (documents: number) => void;
  readonly onRefused: (refusal: Refusal) => void;
}

interface Answer {
  readonly errors: boolean;
  readonly items: readonly { readonly index: { readonly status: number; readonly error?: ServerError } }[];
}

const PARALLEL_REQUESTS = 4;
const BATCH_BYTES = 2 * 2 ** 20;
/** Roughly what an action line adds to a document. */
const ACTION_BYTES = 40;
const [NEWLINE, SPACE] = [0x0a, 0x20];

const sizeOf = (batch: readonly Outgoing[]) =>
  batch.reduce((sum, { source }) => sum + source.length + ACTION_BYTES, 0);

function encode(batch: readonly Outgoing[]): Buffer<ArrayBuffer> {
  const actions = batch.map(({ id, routing }) => `${JSON.stringify({ index: { _id: id, routing } })}\n`);
  const bytes = batch.reduce(
    (sum, { source }, at) => sum + Buffer.byteLength(actions[at]) + source.length + 1,
    0,
  );
  const body = Buffer.allocUnsafe(bytes);
  let end = 0;
  for (const [at, { source }] of batch.entries()) {
    end += body.write(actions[at], end);
    body.set(source, end);
    // A cluster returns a document as it was sent, indentation included.
    for (let line = source.indexOf(NEWLINE); line >= 0; line = source.indexOf(NEWLINE, line + 1)) {
      body[end + line] = SPACE;
    }
    end += source.length;
    body[end++] = NEWLINE;
  }
  return body;
}

/** Writes documents under their ids, so that sending one twice leaves one copy. */
export class BulkWriter {
  readonly #place: Located;
  readonly #options: BulkOptions;
  readonly #failed = new AbortController();
  readonly #signal: AbortSignal;
  readonly #running = new Set<Promise<void>>();
  /** Falls when the server refuses a request as too large. */
  #batchBytes = BATCH_BYTES;
  #batch: Outgoing[] = [];
  #bytes = 0;

  constructor({ endpoint, index }: Located, options: BulkOptions) {
    this.#place = { endpoint: retrying(endpoint), index };
    this.#options = options;
    this.#signal = AbortSignal.any([this.#failed.signal, ...(options.signal ? [options.signal] : [])]);
  }

  /** Waits while every request is in use, which bounds what is held in memory. */
  async write(documents: readonly Outgoing[]): Promise<void> {
    for (const document of documents) {
      const bytes = document.source.length + ACTION_BYTES;
      if (this.#bytes + bytes > this.#batchBytes) await this.#dispatch();
      this.#batch.push(document);
      this.#bytes += bytes;
    }
  }

  async finish(): Promise<void> {
    await this.#dispatch();
    await Promise.all(this.#running);
    this.#signal.throwIfAborted();
  }

  /** Ends the requests that are still under way. */
  async abandon(): Promise<void> {
    this.#failed.abort();
    await Promise.all(this.#running);
  }

  async #dispatch(): Promise<void> {
    while (this.#running.size >= PARALLEL_REQUESTS) await Promise.race(this.#running);
    this.#signal.throwIfAborted();
    const sending = this.#send(this.#batch)
      .catch((error: unknown) => this.#failed.abort(error))
      .finally(() => this.#running.delete(sending));
    this.#running.add(sending);
    this.#batch = [];
    this.#bytes = 0;
  }

  async #send(batch: readonly Outgoing[], attempt = 1): Promise<void> {
    if (batch.length === 0) return;
    if (batch.length > 1 && sizeOf(batch) > this.#batchBytes) {
      await this.#send(batch.slice(0, batch.length >> 1));
      return this.#send(batch.slice(batch.length >> 1));
    }
    const { endpoint } = this.#place;
    const path = pathTo(this.#place, '/_bulk?filter_path=errors,items.*.status,items.*.error');
    const reply = await endpoint.send({ method: 'POST', path, body: encode(batch), signal: this.#signal });
    if (reply.status === 413) return this.#tooLarge(batch);
    if (reply.status !== 200) throw failureOf(endpoint, reply);
    const busy = this.#settle(batch, JSON.parse(reply.body.toString()) as Answer);
    if (busy.length === 0) return;
    if (attempt === MOST_ATTEMPTS) {
      throw new EngineError(
        429,
        'rejected_execution_exception',
        `${endpoint.name} stayed too busy to take documents`,
      );
    }
    await backOff(attempt, this.#signal);
    return this.#send(busy, busy.length < batch.length ? 1 : attempt + 1);
  }

  async #tooLarge(batch: readonly Outgoing[]): Promise<void> {
    if (batch.length > 1) {
      this.#batchBytes = Math.min(this.#batchBytes, sizeOf(batch) / 2);
      return this.#send(batch);
    }
    const [{ id, source }] = batch;
    this.#options.onRefused({
      id,
      reason: `at ${source.length} bytes, it is larger than a request may be (413)`,
    });
  }

  /** Reports what became of each document, and returns those to send again. */
  #settle(batch: readonly Outgoing[], { errors, items }: Answer): Outgoing[] {
    const busy: Outgoing[] = [];
    let written = batch.length;
    for (const [at, { index: item }] of errors ? items.entries() : []) {
      if (!item.error) continue;
      written--;
      if (BUSY_STATUSES.has(item.status)) busy.push(batch[at]);
      else this.#options.onRefused({ id: batch[at].id, reason: reasonOf(item.error) });
    }
    this.#options.onWritten(written);
    return busy;
  }
}
