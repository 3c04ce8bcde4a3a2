import { setTimeout as sleep } from 'node:timers/promises';
import { stringifyJson, type JsonObject } from '../../protocol/json.ts';
import { ask, pathTo, reasonOf, type Located, type ServerError } from '../endpoint.ts';
import { retrying } from '../transfer/retry.ts';

export interface WriteLoad {
  readonly place: Located;
  /** Written in turn, over and over. */
  readonly documents: readonly JsonObject[];
  readonly perSecond: number;
}

const TICK_MILLIS = 100;
const MOST_IN_A_BATCH = 5000;

/** Writes documents at a steady rate beside a load test, under ids of its own, so that it can take them back. */
export class SideWriter {
  written = 0;
  #sent = 0;
  readonly #load: WriteLoad;
  readonly #prefix = `aggscope-bench-${crypto.randomUUID().slice(0, 8)}-`;

  constructor(load: WriteLoad) {
    this.#load = load;
  }

  async run(until: AbortSignal, onError: (reason: string) => void): Promise<void> {
    const { place, documents, perSecond } = this.#load;
    const lines = (at: number) =>
      `${this.#action('index', at)}${stringifyJson(documents[at % documents.length])}\n`;
    const started = performance.now();
    while (!until.aborted) {
      const due = Math.ceil(((performance.now() - started + TICK_MILLIS) / 1000) * perSecond);
      const first = this.#sent;
      this.#sent = Math.min(due, first + MOST_IN_A_BATCH);
      const errors = await this.#bulk(place, first, this.#sent, lines).catch((error: Error) =>
        Array.from({ length: this.#sent - first }, () => error.message),
      );
      this.written += this.#sent - first - errors.length;
      for (const reason of errors) onError(`write: ${reason}`);
      if (this.#sent === due) await sleep(TICK_MILLIS, undefined, { signal: until }).catch(() => {});
    }
  }

  async takeBack(): Promise<void> {
    const place = { ...this.#load.place, endpoint: retrying(this.#load.place.endpoint) };
    for (let first = 0; first < this.#sent; first += MOST_IN_A_BATCH) {
      const end = Math.min(this.#sent, first + MOST_IN_A_BATCH);
      await this.#bulk(place, first, end, (at) => this.#action('delete', at));
    }
    await place.endpoint.send({ method: 'POST', path: pathTo(place, '/_refresh') });
  }

  #action(kind: string, at: number): string {
    return `{"${kind}":{"_id":"${this.#prefix}${at}"}}\n`;
  }

  /** Returns the reason for each item that failed. */
  async #bulk(place: Located, first: number, end: number, lines: (at: number) => string): Promise<string[]> {
    if (first === end) return [];
    const body = Buffer.from(Array.from({ length: end - first }, (_, at) => lines(first + at)).join(''));
    type Answer = { items: Record<string, { error?: ServerError }>[] };
    const { items } = await ask<Answer>(place.endpoint, {
      method: 'POST',
      path: pathTo(place, '/_bulk'),
      body,
    });
    return items.flatMap((item) =>
      Object.values(item).flatMap(({ error }) => (error ? [reasonOf(error)] : [])),
    );
  }
}
