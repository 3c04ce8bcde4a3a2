import { existsSync } from 'node:fs';
import { EngineError } from '../protocol/errors.ts';
import { closeIndexFiles, derivedPath } from '../segment/index-files.ts';
import { removeDatabase } from '../storage/database.ts';
import { holderOf, WriteLock } from '../storage/lock.ts';
import { catalogue, type ListedIndex } from './catalogue.ts';
import { closeWritable, lockPath } from './writable.ts';

/** Removes the files of an index that the catalogue does not list. */
export function removeIndexFiles(uuid: string): void {
  const path = catalogue().pathOf(uuid);
  closeWritable(path);
  closeIndexFiles(path);
  // What cannot be removed now, as a file that another process has open on Windows, goes at a later start.
  ifPossible(() => {
    for (const file of [derivedPath(path), path, lockPath(path)]) removeDatabase(file);
    catalogue().setUnlisted(uuid, false);
  });
}

/** Undefined when the folder is read-only, or a living process has a hand in it. Then a later start sees to it. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof EngineError || (error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}

/** Throws if a living process holds the index's lock. */
function checkUnlocked(path: string): true {
  new WriteLock(lockPath(path), 'a leftover', 0).release(false);
  return true;
}

/**
 * Removes the files of unfinished builds and of deleted indices, and returns the indices whose writer was killed.
 * A file goes only if the catalogue has it down as unlisted, so that a lost catalogue takes no index with it.
 */
export function tidyFolder(): ListedIndex[] {
  for (const uuid of catalogue().unlisted()) {
    const remove = () => {
      if (catalogue().unlisted().includes(uuid) && checkUnlocked(catalogue().pathOf(uuid)))
        removeIndexFiles(uuid);
    };
    ifPossible(() => catalogue().records.transaction(remove));
  }
  const wasHeld = (path: string) => existsSync(lockPath(path)) && holderOf(lockPath(path)) !== 0;
  return catalogue()
    .list()
    .filter(({ path }) => ifPossible(() => wasHeld(path) && checkUnlocked(path)));
}
