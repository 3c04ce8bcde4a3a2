import type { ListedIndex } from '../indices/catalogue.ts';
import type { Garbage } from '../indices/garbage.ts';
import type { MergeOccasion } from '../indices/merges.ts';
import type { Pool } from '../threads/pool.ts';
import { LONGEST_TIMER, Pins } from './pins.ts';
import { withStaging } from './staging.ts';
import type { ReaderTasks, WriterTasks } from './tasks.ts';

/** Garbage lies for one such period, which lets most searches in other processes end. */
const SWEEP_MILLIS = 1000;

interface Pools {
  readonly readers: Pool<ReaderTasks>;
  readonly writer: Pool<WriterTasks>;
  readonly merger: Pool<ReaderTasks>;
}

interface Tended {
  readonly index: ListedIndex;
  /** Whether it has changed since its last sweep. */
  busy: boolean;
  /** Found by the last sweep, for the next one to remove. */
  garbage: readonly Garbage[];
  /** The merges, one after another. */
  merges: Promise<unknown>;
  mergeQueued: boolean;
  /** Whether its last sweep left nothing to do. */
  isSwept?: boolean;
  sweep?: { readonly timer: NodeJS.Timeout; readonly at: number };
}

/**
 * Merges segments and gives space back, in the background. A step that fails, as on a full disk, changes nothing,
 * and is tried again after the next write.
 */
export class Upkeep {
  readonly pins = new Pins(
    (snapshot) => this.#tended.has(snapshot.uuid) && this.#sweepSoon(this.#tend(snapshot)),
  );
  readonly #pools: Pools;
  readonly #tended = new Map<string, Tended>();
  #closed = false;

  constructor(pools: Pools) {
    this.#pools = pools;
  }

  /** Call after each change to an index. */
  changed(index: ListedIndex): void {
    const tended = this.#tend(index);
    tended.busy = true;
    this.#sweepSoon(tended);
    if (!tended.mergeQueued) {
      tended.mergeQueued = true;
      void this.#queueMerges(tended, 'write').catch(() => {});
    }
  }

  /** Merges down to `most` segments for each shard, or as the policy says, and frees the space before it resolves. */
  async forceMerge(index: ListedIndex, most: number | undefined): Promise<void> {
    const before = await this.#pools.writer.run('nextSegmentOf', index);
    await this.#queueMerges(this.#tend(index), most === undefined ? 'pause' : { most, before });
    await this.#pools.writer.run('refreshIndex', index);
    await this.#sweepNow(index);
  }

  /** Call after a task that may have changed any index, so that each is swept and its lock let go. */
  async changedAny(): Promise<void> {
    for (const index of await this.#pools.writer.run('heldIndices', undefined))
      this.#sweepSoon(this.#tend(index));
  }

  /** Clears away what a killed process left. */
  async tidy(): Promise<void> {
    for (const index of await this.#pools.readers.run('tidyFolder', undefined))
      this.#sweepSoon(this.#tend(index));
  }

  forget({ uuid }: ListedIndex): void {
    clearTimeout(this.#tended.get(uuid)?.sweep?.timer);
    this.#tended.delete(uuid);
    this.pins.releaseAllOn(uuid);
  }

  /** Abandons merges, and sweeps what it can. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#pools.merger.close();
    for (const { index, isSwept, merges } of this.#tended.values()) {
      this.forget(index);
      await merges;
      if (!isSwept) await this.#sweepNow(index).catch(() => {});
    }
  }

  #tend({ name, uuid, path }: ListedIndex): Tended {
    const index = { name, uuid, path };
    const tended = this.#tended.get(uuid) ?? {
      index,
      busy: false,
      garbage: [],
      merges: Promise.resolve(),
      mergeQueued: false,
    };
    this.#tended.set(uuid, tended);
    return tended;
  }

  #queueMerges(tended: Tended, occasion: MergeOccasion): Promise<void> {
    const done = tended.merges.then(async () => {
      tended.mergeQueued = false;
      while (!this.#closed && (await this.#mergeOnce(tended.index, occasion))) tended.busy = true;
    });
    tended.merges = done.catch(() => this.#pools.writer.run('endMerge', tended.index)).catch(() => {});
    return done;
  }

  async #mergeOnce(index: ListedIndex, occasion: MergeOccasion): Promise<boolean> {
    const { writer, merger } = this.#pools;
    const sources = await writer.run('planMerge', { index, occasion });
    if (!sources) return false;
    await this.pins.during([sources], async () => {
      const segment = await merger.run('mergeSegments', sources);
      await withStaging(writer, index, async (stage) =>
        writer.run('publishMerge', { sources, merged: await stage(segment) }),
      );
    });
    return true;
  }

  #sweepSoon(tended: Tended, delay = SWEEP_MILLIS): void {
    const at = Date.now() + delay;
    tended.isSwept = false;
    if (this.#closed || delay > LONGEST_TIMER || (tended.sweep && tended.sweep.at <= at)) return;
    clearTimeout(tended.sweep?.timer);
    const giveUp = () => this.#pools.writer.run('restIndex', tended.index).catch(() => {});
    tended.sweep = { at, timer: setTimeout(() => void this.#sweep(tended).catch(giveUp), delay).unref() };
  }

  async #sweep(tended: Tended): Promise<void> {
    const { writer } = this.#pools;
    const { index, busy, garbage: ripe } = tended;
    Object.assign(tended, { sweep: undefined, busy: false, garbage: [] });
    await this.#remove(index, ripe);
    const { garbage, dueAt } = await this.#find(index);
    tended.garbage = garbage;
    if (busy || garbage.length > 0) return this.#sweepSoon(tended);
    if (dueAt < Infinity) this.#sweepSoon(tended, dueAt - Date.now());
    await this.#queueMerges(tended, 'pause');
    while (!tended.busy && (await writer.run('shrinkIndex', index)));
    if (!tended.busy) await writer.run('restIndex', index);
    tended.isSwept = !tended.sweep;
  }

  async #sweepNow(index: ListedIndex): Promise<void> {
    const { writer } = this.#pools;
    await this.#remove(index, (await this.#find(index)).garbage);
    while (await writer.run('shrinkIndex', index));
    if (!this.#closed) this.#sweepSoon(this.#tend(index));
  }

  #find(index: ListedIndex) {
    return this.#pools.writer.run('findGarbage', { index, pinned: this.pins.snapshotsOf(index.uuid) });
  }

  /** A search that began before the garbage was found may still read it, or have pinned it since. */
  async #remove(index: ListedIndex, garbage: readonly Garbage[]): Promise<void> {
    if (garbage.length === 0) return;
    await this.#pools.readers.runEverywhere('arrive', undefined);
    await this.#pools.writer.run('removeGarbage', {
      index,
      garbage,
      pinned: this.pins.snapshotsOf(index.uuid),
    });
  }
}
