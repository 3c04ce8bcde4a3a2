import { Arena, createArenaMemory, NOWHERE, type ArenaMemory } from './arena.ts';
import { allocate, charge, withBudget } from './budget.ts';
import { layOut, viewBundle, type Bundle } from './bundle.ts';

/** What a thread outside any pool gets. */
const PRIVATE_ARENA_BYTES = 64 * 2 ** 20;

let shared: Arena | undefined;

/** The bundles that this thread has pinned, and their keys and entries in the order of pinning. */
const held = new Map<string, unknown>();
const heldKeys: string[] = [];
const heldEntries: number[] = [];
const keysOfBundles = new WeakMap<object, string>();

/** The innermost `pinning` under way. */
let scope = { open: true, charged: 0 };

export function shareArena(memory: ArenaMemory): void {
  shared = new Arena(memory);
}

export const arena = () => (shared ??= new Arena(createArenaMemory(PRIVATE_ARENA_BYTES)));

/**
 * The bundle under `key`, built if no thread has it. A key must always stand for the same content.
 * The arrays are valid until the enclosing `pinning` ends, so never keep them past it, and never write to them.
 */
export function cached<Shape extends Bundle<Shape>>(key: string, build: () => Shape): Shape {
  const known = held.get(key);
  if (known) return known as Shape;
  let entry = arena().pin(key);
  let bytes = entry === NOWHERE ? undefined : arena().payload(entry);
  bytes ??= withBudget(() =>
    pinning(() => {
      const layout = layOut(build());
      entry = arena().insert(key, layout.bytes, layout.write);
      if (entry !== NOWHERE) return arena().payload(entry);
      // With no room, the bundle lives in this thread alone, for as long as a pin would.
      const own = new Uint8Array(layout.bytes);
      layout.write(own);
      return own;
    }),
  );
  const bundle = viewBundle<Shape>(bytes);
  keysOfBundles.set(bundle, key);
  held.set(key, bundle);
  heldKeys.push(key);
  heldEntries.push(entry);
  return bundle;
}

/** Something worked out from one bundle alone, and cached beside it. Undefined if `cached` did not give that bundle. */
export function derivedFrom<Shape extends Bundle<Shape>>(
  bundle: object,
  name: string,
  build: () => Shape,
): Shape | undefined {
  const key = keysOfBundles.get(bundle);
  return key === undefined ? undefined : cached(`${name} of ${key}`, build);
}

/** Runs `work`, which must be synchronous, and then releases whatever it was the first to take from the cache. */
export function pinning<Result>(work: () => Result): Result {
  const mark = heldKeys.length;
  const outer = scope;
  scope = { open: true, charged: 0 };
  try {
    return work();
  } finally {
    scope.open = false;
    charge(-scope.charged);
    scope = outer;
    for (const key of heldKeys.splice(mark)) held.delete(key);
    const entries = heldEntries.splice(mark).filter((entry) => entry !== NOWHERE);
    if (entries.length > 0) arena().unpin(entries);
  }
}

/** Returns a function that has some charged bytes given back when the `pinning` that is now the innermost ends. */
export function refunder(): (bytes: number) => void {
  const own = scope;
  return (bytes) => void (own.charged += bytes);
}

/** As `allocate`, for what serves one segment alone, so that a search's charge does not grow with their number. */
export const allocateWhilePinned: typeof allocate = (type, length) => {
  const array = allocate(type, length);
  scope.charged += array.byteLength;
  return array;
};

/** Wraps `load` so that it runs again only for another subject, or once what it pinned has been released. */
export function whilePinned<Subject, Loaded>(
  load: (subject: Subject) => Loaded,
): (subject: Subject) => Loaded {
  let last: { subject: Subject; loaded: Loaded; scope: typeof scope } | undefined;
  return (subject) => {
    if (last?.subject !== subject || !last?.scope.open) last = { subject, loaded: load(subject), scope };
    return last.loaded;
  };
}
