import { ndjson } from '../harness.ts';

/** A seeded source of whole numbers under a bound. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound: number) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % bound;
  };
}

export const MAPPINGS = {
  properties: { n: { type: 'long' }, tags: { type: 'keyword' }, parts: { type: 'nested' } },
};

export function randomWrites(random, count: number, ids: number, prefix = '') {
  const source = () => ({
    n: random(30) === 0 ? 'not a number' : random(1000),
    tags: Array.from({ length: random(3) }, () => `t${random(5)}`),
    ...(random(3) === 0 && { parts: Array.from({ length: random(3) }, () => ({ size: random(9) })) }),
    ...(random(9) === 0 && { [`extra${random(20)}`]: `text ${random(9)}` }),
  });
  return Array.from({ length: count }, () => ({
    action: ['index', 'index', 'create', 'update', 'delete'][random(5)],
    id: `${prefix}${random(ids)}`,
    source: source(),
  }));
}

export const bulkOf = (writes) =>
  ndjson(
    writes.flatMap(({ action, id, source }) => [
      { [action]: { _id: id } },
      ...(action === 'delete' ? [] : [action === 'update' ? { doc: source, detect_noop: false } : source]),
    ]),
  );

/** Applies a write to a map of sources by id, oldest first, and returns the status that it should get. */
export function applyWrite(documents: Map<string, object>, { action, id, source }): number {
  const old = documents.get(id);
  if (action === 'delete') return documents.delete(id) ? 200 : 404;
  if (action === 'create' && old) return 409;
  if (action === 'update' && !old) return 404;
  if (typeof source.n === 'string') return 400;
  documents.delete(id);
  documents.set(id, action === 'update' ? { ...old, ...source } : source);
  return old ? 200 : 201;
}
