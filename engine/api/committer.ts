import type { IndexChange } from '../indices/change.ts';
import { EngineError } from '../protocol/errors.ts';
import { SNAPSHOT_LOST } from '../segment/snapshot.ts';
import type { Upkeep } from './upkeep.ts';

const RETRIES = 3;

/** Runs `read` again if a writer in another process took its snapshot away. */
export async function withFreshSnapshot<Result>(read: () => Promise<Result>): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await read();
    } catch (error) {
      if (retries === RETRIES || !(error instanceof EngineError) || error.type !== SNAPSHOT_LOST) throw error;
    }
  }
}

/** Takes writes from the readers, who prepare them side by side, to the writer. */
export class Committer {
  readonly #upkeep: Upkeep;
  /** Writes that met another go again one at a time, and ahead of new ones, so that none can starve. */
  #retries: Promise<unknown> = Promise.resolve();

  constructor(upkeep: Upkeep) {
    this.#upkeep = upkeep;
  }

  /** `commit` gives undefined when what was prepared is out of date. */
  async run<Prepared extends { readonly changes: readonly IndexChange[] }, Result>(
    prepare: () => Promise<Prepared>,
    commit: (prepared: Prepared) => Promise<Result | undefined>,
  ): Promise<Result> {
    const attempt = async () => {
      const prepared = await withFreshSnapshot(prepare);
      try {
        return await commit(prepared);
      } finally {
        for (const { index } of prepared.changes) this.#upkeep.changed(index);
      }
    };
    await this.#retries;
    const first = await attempt();
    if (first !== undefined) return first;
    const retry = this.#retries.then(async () => {
      for (;;) {
        const result = await attempt();
        if (result !== undefined) return result;
      }
    });
    this.#retries = retry.catch(() => {});
    return retry;
  }
}
