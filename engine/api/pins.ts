import { checkLimit } from '../protocol/limits.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';

/** Snapshots whose blobs stay in their files, through writes and merges. */
export interface Pin {
  readonly id: string;
  readonly snapshots: readonly IndexSnapshot[];
  /** Whatever its holder keeps with it, such as a scroll's position. */
  state?: unknown;
}

interface Held {
  readonly pin: Pin;
  expiry?: NodeJS.Timeout;
}

/** The longest delay that a timer takes. */
export const LONGEST_TIMER = 2 ** 31 - 1;

/**
 * What outlives one task must be pinned: a scroll, a point in time, a merge. Take the snapshots in a task on a
 * reader, and pin them as soon as that returns, with no other `await` between.
 */
export class Pins {
  readonly #held = new Map<string, Held>();
  readonly #onRelease: (snapshot: IndexSnapshot) => void;

  constructor(onRelease: (snapshot: IndexSnapshot) => void) {
    this.#onRelease = onRelease;
  }

  /** With no `keepAliveMillis`, the pin lasts until it is released. */
  hold(snapshots: readonly IndexSnapshot[], keepAliveMillis?: number, id: string = crypto.randomUUID()): Pin {
    if (keepAliveMillis !== undefined) checkLimit('openScrolls', this.expiring().length + 1);
    const pin = { id, snapshots };
    this.#held.set(pin.id, { pin });
    return this.find(pin.id, keepAliveMillis)!;
  }

  /** Undefined once it has expired, or one of its indices is gone. `keepAliveMillis` starts its time anew. */
  find(id: string, keepAliveMillis?: number): Pin | undefined {
    const held = this.#held.get(id);
    if (held && keepAliveMillis !== undefined) {
      clearTimeout(held.expiry);
      held.expiry = setTimeout(() => this.release(id), Math.min(keepAliveMillis, LONGEST_TIMER)).unref();
    }
    return held?.pin;
  }

  /** False when there was no such pin. */
  release(id: string): boolean {
    const held = this.#held.get(id);
    if (!held) return false;
    clearTimeout(held.expiry);
    this.#held.delete(id);
    for (const snapshot of held.pin.snapshots) this.#onRelease(snapshot);
    return true;
  }

  /** The pins that callers hold, as opposed to the engine's own. */
  expiring(): Pin[] {
    return [...this.#held.values()].filter(({ expiry }) => expiry).map(({ pin }) => pin);
  }

  async during<Result>(
    snapshots: readonly IndexSnapshot[],
    work: (id: string) => Promise<Result>,
  ): Promise<Result> {
    const { id } = this.hold(snapshots);
    try {
      return await work(id);
    } finally {
      this.release(id);
    }
  }

  snapshotsOf(uuid: string): IndexSnapshot[] {
    return [...this.#held.values()].flatMap(({ pin }) =>
      pin.snapshots.filter((snapshot) => snapshot.uuid === uuid),
    );
  }

  releaseAllOn(uuid: string): void {
    for (const [id, { pin }] of this.#held)
      if (pin.snapshots.some((held) => held.uuid === uuid)) this.release(id);
  }
}
