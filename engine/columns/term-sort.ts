/** Below this many terms, insertion beats another counting pass. */
const FEW = 16;

/** Sorts the ids of distinct terms by their bytes, in place: a radix sort from the first byte on. */
export function sortTerms(ids: Int32Array, bytes: Uint8Array, starts: Int32Array): void {
  const spare = new Int32Array(ids.length);
  // A digit is a byte plus one, and 0 past the end of the term.
  const digits = new Uint16Array(ids.length);
  const ends = new Int32Array(257);
  const pending = [0, ids.length, 0];

  while (pending.length > 0) {
    const known = pending.pop()!;
    const to = pending.pop()!;
    const from = pending.pop()!;
    if (to - from <= FEW) {
      insertionSort(ids, from, to, known, bytes, starts);
      continue;
    }
    const depth = sharedPrefix(ids, from, to, known, bytes, starts);
    let least = 256;
    let greatest = 0;
    for (let at = from; at < to; at++) {
      const position = starts[ids[at]] + depth;
      const digit = position < starts[ids[at] + 1] ? bytes[position] + 1 : 0;
      digits[at] = digit;
      ends[digit]++;
      if (digit < least) least = digit;
      if (digit > greatest) greatest = digit;
    }
    for (let digit = least, next = from; digit <= greatest; digit++) {
      const count = ends[digit];
      if (count > 1) pending.push(next, next + count, depth + 1);
      ends[digit] = next;
      next += count;
    }
    for (let at = from; at < to; at++) spare[ends[digits[at]]++] = ids[at];
    for (let at = from; at < to; at++) ids[at] = spare[at];
    for (let digit = least; digit <= greatest; digit++) ends[digit] = 0;
  }
}

/** The length of the prefix that all the terms share, which is at least `known`. */
function sharedPrefix(
  ids: Int32Array,
  from: number,
  to: number,
  known: number,
  bytes: Uint8Array,
  starts: Int32Array,
) {
  const first = starts[ids[from]];
  let shared = starts[ids[from] + 1] - first;
  for (let at = from + 1; at < to && shared > known; at++) {
    const start = starts[ids[at]];
    const most = Math.min(shared, starts[ids[at] + 1] - start);
    shared = known;
    while (shared < most && bytes[start + shared] === bytes[first + shared]) shared++;
  }
  return shared;
}

function insertionSort(
  ids: Int32Array,
  from: number,
  to: number,
  depth: number,
  bytes: Uint8Array,
  starts: Int32Array,
) {
  for (let next = from + 1; next < to; next++) {
    const id = ids[next];
    const end = starts[id + 1];
    let place = next;
    for (; place > from; place--) {
      const otherEnd = starts[ids[place - 1] + 1];
      let other = starts[ids[place - 1]] + depth;
      let own = starts[id] + depth;
      while (own < end && other < otherEnd && bytes[own] === bytes[other]) {
        own++;
        other++;
      }
      if (other === otherEnd || (own < end && bytes[own] > bytes[other])) break;
      ids[place] = ids[place - 1];
    }
    ids[place] = id;
  }
}
