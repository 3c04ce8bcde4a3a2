import { setTimeout as sleep } from 'node:timers/promises';
import type { DatasetSummary } from '../protocol/datasets.ts';
import type { Connections } from './connection/store.ts';
import { listIndices } from './datasets.ts';

/** How long the list of datasets, and so the window's start, waits for a cluster. */
const PATIENCE_MILLIS = 700;

/** The indices of every connection, as last seen. A cluster that is slow or away never holds up local work. */
export class Listings {
  readonly #connections: Connections;
  readonly #known = new Map<string, readonly DatasetSummary[]>();
  /** The connections that have not yet answered, or failed the last time. They are asked, and not waited for. */
  readonly #doubtful = new Set<string>();

  constructor(connections: Connections) {
    this.#connections = connections;
  }

  async refresh(name: string): Promise<void> {
    this.#doubtful.add(name);
    this.#known.set(name, await listIndices(await this.#connections.get(name)));
    this.#doubtful.delete(name);
  }

  /** Says nothing of failures: the list of connections shows those. */
  async all(): Promise<DatasetSummary[]> {
    const names = (await this.#connections.list().catch(() => [])).map(({ name }) => name);
    const awaited = names.flatMap((name) => {
      const trusted = !this.#doubtful.has(name);
      const refreshed = this.refresh(name).catch(() => {});
      return trusted ? [refreshed] : [];
    });
    await Promise.race([Promise.all(awaited), sleep(PATIENCE_MILLIS, undefined, { ref: false })]);
    return names.flatMap((name) => this.#known.get(name) ?? []);
  }
}
