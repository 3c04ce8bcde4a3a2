/** Distinct byte strings in ascending order. Term `n` is the bytes from `starts[n]` up to `starts[n + 1]`. */
export interface Dictionary {
  readonly bytes: Uint8Array;
  readonly starts: Int32Array;
}

export const termCount = ({ starts }: Dictionary) => starts.length - 1;

/** A view, not a copy. */
export function termAt({ bytes, starts }: Dictionary, ordinal: number): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset + starts[ordinal], starts[ordinal + 1] - starts[ordinal]);
}

export const textAt = (dictionary: Dictionary, ordinal: number) => termAt(dictionary, ordinal).toString();

/** Negative when the term at `ordinal` sorts before `term`. */
export function compareTerm({ bytes, starts }: Dictionary, ordinal: number, term: Uint8Array): number {
  const start = starts[ordinal];
  const length = starts[ordinal + 1] - start;
  for (let at = 0, end = Math.min(length, term.length); at < end; at++) {
    if (bytes[start + at] !== term[at]) return bytes[start + at] - term[at];
  }
  return length - term.length;
}

/** The first integer in `[low, high)` for which `holds`, given that it holds for all later ones; else `high`. */
export function firstWhere(low: number, high: number, holds: (at: number) => boolean): number {
  let [from, to] = [low, high];
  while (from < to) {
    const middle = from + Math.floor((to - from) / 2);
    if (holds(middle)) to = middle;
    else from = middle + 1;
  }
  return from;
}

/** How many terms sort before `term`. */
export function rankOf(dictionary: Dictionary, term: Uint8Array): number {
  return firstWhere(0, termCount(dictionary), (ordinal) => compareTerm(dictionary, ordinal, term) >= 0);
}

/** The term's ordinal, or -1. */
export function ordinalOf(dictionary: Dictionary, term: Uint8Array): number {
  const rank = rankOf(dictionary, term);
  return rank < termCount(dictionary) && compareTerm(dictionary, rank, term) === 0 ? rank : -1;
}
