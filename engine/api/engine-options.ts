import type { Keychain } from '../cluster/connection/keychain.ts';
import type { Shortcut } from '../threads/shortcuts.ts';

export interface EngineOptions {
  /** The folder that holds every index and all saved work. */
  readonly dataDir: string;
  /** How many threads search and import. One for each core by default, or `AGGSCOPE_THREADS`. */
  readonly threads?: number;
  /** The memory budget: half is the column cache, and half the threads' working state. Or `AGGSCOPE_MEMORY_MB`. */
  readonly memoryBytes?: number;
  /** What the first request will be, if that is known. The threads then start at once, and load that code first. */
  readonly first?: 'import' | 'search';
  /** Quicker ways of searching that are not to be taken. For tests, since none changes an answer. */
  readonly closedShortcuts?: readonly Shortcut[];
  /** Encrypts the secrets of cluster connections. Without it, they go in a file that only the user can read. */
  readonly keychain?: Keychain;
}
