import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { acceptedTerms, keyOf, stateAfter, type TermSet } from './term-sets.ts';
import type { State } from './walk.ts';

const MOST_EDITS = 2;
const AUTO = /^auto(?::(\d+),(\d+))?$/i;

export const fuzzinessOption = () =>
  z.union([z.number(), z.string()]).describe('How many edits a word may be away: 0, 1, 2 or AUTO.');

/** How many edits a `fuzziness` allows this term. */
export function editsAllowed(fuzziness: string | number, term: string): number {
  const auto = AUTO.exec(String(fuzziness));
  if (auto) {
    const { length } = Array.from(term);
    return Number(length >= Number(auto[1] ?? 3)) + Number(length >= Number(auto[2] ?? 6));
  }
  if (fuzziness !== '' && Number(fuzziness) >= 0) return Math.min(MOST_EDITS, Math.floor(Number(fuzziness)));
  throw badRequest(`[fuzziness] cannot be [${fuzziness}]; use 0, 1, 2, AUTO or AUTO:3,6`);
}

export interface Edits {
  readonly most: number;
  /** How many characters at the start must be as given. */
  readonly prefixLength: number;
  /** Whether swapping two neighbours is one edit. */
  readonly transpositions: boolean;
}

interface Target extends Edits {
  readonly codes: readonly number[];
  readonly known: Map<string, Distances>;
}

/** One row of the table of edit distances: from what was read to each prefix of the wanted term. */
class Distances implements State {
  readonly acceptsEmpty: boolean;
  readonly settled: boolean;
  readonly distance: number;
  readonly #target: Target;
  readonly #row: readonly number[];
  /** What each cell of the next row would cost by a swap, if the right character came. */
  readonly #swaps: readonly number[];
  /** By the place of a character in the wanted term, from 1. All that it lacks lead to the same state, at 0. */
  readonly #next: (Distances | undefined)[] = [];

  constructor(target: Target, row: readonly number[], swaps: readonly number[]) {
    this.#target = target;
    this.#row = row;
    this.#swaps = swaps;
    this.distance = row[row.length - 1];
    this.acceptsEmpty = this.distance <= target.most;
    this.settled = row.every((distance) => distance > target.most);
  }

  after(code: number): Distances {
    const { codes } = this.#target;
    let place = codes.length;
    while (place > 0 && codes[place - 1] !== code) place--;
    return (this.#next[place] ??= this.#derive(code));
  }

  #derive(code: number): Distances {
    const { codes, most, prefixLength, transpositions, known } = this.#target;
    const [above, tooFar] = [this.#row, most + 1];
    const row: number[] = [];
    for (let at = 0; at <= codes.length; at++) {
      const kept = codes[at - 1] === code ? above[at - 1] : tooFar;
      const inserted = at >= prefixLength ? above[at] + 1 : tooFar;
      const changed = at > prefixLength ? Math.min(above[at - 1], row[at - 1]) + 1 : tooFar;
      const swapped = codes[at - 2] === code ? this.#swaps[at] : tooFar;
      row.push(Math.min(kept, inserted, changed, swapped, tooFar));
    }
    const swaps = row.map((_, at) =>
      transpositions && at >= prefixLength + 2 && codes[at - 1] === code
        ? Math.min(above[at - 2] + 1, tooFar)
        : tooFar,
    );
    const key = row.join('') + swaps.join('');
    if (!known.has(key)) known.set(key, new Distances(this.#target, row, swaps));
    return known.get(key)!;
  }
}

/** The terms within some edits of `wanted`. Likeness falls by the share of the shorter term that is edited. */
export function fuzzyTerms(wanted: string, edits: Edits): TermSet & { distance(term: string): number } {
  checkLimit('patternLength', wanted.length);
  const codes = Array.from(wanted, (character) => character.codePointAt(0)!);
  const tooFar = edits.most + 1;
  const row = [0, ...codes.map((_, at) => (edits.prefixLength > 0 ? tooFar : Math.min(at + 1, tooFar)))];
  const target = {
    ...edits,
    prefixLength: Math.min(edits.prefixLength, codes.length),
    codes,
    known: new Map(),
  };
  const start = new Distances(
    target,
    row,
    row.map(() => tooFar),
  );
  const distance = (term: string) => stateAfter(start, term).distance;
  return {
    ...acceptedTerms(keyOf('fuzzy', wanted, edits), start),
    distance,
    likeness: (term) =>
      term === wanted
        ? 1
        : Math.fround(1 - Math.fround(distance(term) / Math.min(codes.length, Array.from(term).length))),
  };
}
