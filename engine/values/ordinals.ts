import { hash } from 'node:crypto';
import { translateCodes } from '../columns/builders.ts';
import { assembleColumn, codesFor, ORDINALS, type Column } from '../columns/column.ts';
import { compareTerm, ordinalOf, rankOf, termAt, termCount, type Dictionary } from '../columns/dictionary.ts';
import { mergeDictionaries } from '../columns/dictionary-merge.ts';
import type { Segment } from '../segment/segment.ts';
import { INDEX_BLOBS } from '../segment/names.ts';
import { allocate } from '../threads/budget.ts';
import { bundleToBytes, viewBundle } from '../threads/bundle.ts';
import { cached, pinning } from '../threads/cache.ts';
import { advance } from '../threads/cancel.ts';
import type { ColumnSource } from './sources.ts';

/** The terms of several segments. Segment `n`'s ordinals translate through `maps`, from `mapStarts[n]` on. */
interface Union extends Dictionary {
  readonly id: string;
  readonly maps: Int32Array;
  readonly mapStarts: Int32Array;
}

/** A segment this many times smaller than the largest goes in the tail. */
const SMALL = 8;
const WORTH_STORING = 50_000;

/**
 * One numbering of a field's terms over a list of segments.
 *
 * The large segments make the *base*, which is built once and stored. The terms that only small segments have
 * are numbered after it, in the *tail*, so a refresh costs only its new terms. Valid within one `pinning`.
 */
export class Ordinals {
  readonly size: number;
  readonly #source: ColumnSource;
  readonly #base: Union;
  readonly #tail: Union | undefined;
  readonly #places = new Map<string, { union: Union; place: number }>();
  /** For each term of the tail, how many of the base sort before it; -1 until it is asked for. */
  #insertions: Int32Array | undefined;

  constructor(source: ColumnSource, segments: readonly Segment[]) {
    const filled = segments.filter((segment) => pinning(() => source.summary(segment) !== undefined));
    const largest = filled.reduce((most, { rows }) => Math.max(most, rows), 0);
    const { large = [], small } = Object.groupBy(filled, ({ rows }) =>
      rows * SMALL >= largest ? 'large' : 'small',
    );
    this.#source = source;
    this.#base = this.#union(large);
    this.#tail = small && this.#union(small, this.#base);
    this.size = termCount(this.#base) + (this.#tail ? termCount(this.#tail) : 0);
  }

  /** The segment's column, with these ordinals as its codes. */
  column(segment: Segment): Column | undefined {
    const found = this.#places.get(segment.key);
    if (!found) return undefined;
    const { union, place } = found;
    const map = union.maps.subarray(union.mapStarts[place], union.mapStarts[place + 1]);
    const size = union === this.#base ? termCount(union) : this.size;
    if (union === this.#base && map.length === size) return this.#source.column(segment);
    return segment.derived(`ordinals/${union.id}`, () => {
      const own = this.#source.column(segment)!;
      const codes = codesFor(size - 1, own.codes.length);
      translateCodes(own.codes, map, codes);
      return assembleColumn(own, ORDINALS, codes);
    });
  }

  /** The base, and the tail if it has terms. */
  get dictionaries(): Dictionary[] {
    return this.size > termCount(this.#base) ? [this.#base, this.#tail!] : [this.#base];
  }

  term(ordinal: number): Buffer {
    const inTail = ordinal - termCount(this.#base);
    return inTail < 0 ? termAt(this.#base, ordinal) : termAt(this.#tail!, inTail);
  }

  /** The term's ordinal, or -1. */
  find(term: Uint8Array): number {
    const inTail = this.#tail ? ordinalOf(this.#tail, term) : -1;
    return inTail < 0 ? ordinalOf(this.#base, term) : termCount(this.#base) + inTail;
  }

  /** Orders ordinals as their terms' bytes. */
  compare(a: number, b: number): number {
    const baseSize = termCount(this.#base);
    if (a < baseSize === b < baseSize) return a - b;
    if (a < b) return -this.compare(b, a);
    const insertions = (this.#insertions ??= new Int32Array(this.size - baseSize).fill(-1));
    if (insertions[a - baseSize] < 0) insertions[a - baseSize] = rankOf(this.#base, this.term(a));
    return insertions[a - baseSize] > b ? 1 : -1;
  }

  /** Negative when the ordinal's term sorts before `term`. */
  compareTo(ordinal: number, term: Uint8Array): number {
    const inTail = ordinal - termCount(this.#base);
    return inTail < 0 ? compareTerm(this.#base, ordinal, term) : compareTerm(this.#tail!, inTail, term);
  }

  #union(segments: readonly Segment[], base?: Union): Union {
    const names = segments.map((segment) => `${segment.key}/${this.#source.name(segment)}`);
    const id = hash('sha1', JSON.stringify([base?.id, names]), 'base64url');
    const build = () => ({ id, ...unite(this.#source, segments, base) });
    const union = cached(
      `ordinals/${id}`,
      base || segments.length < 2 ? build : () => this.#stored(id, segments[0], build),
    );
    for (const [place, segment] of segments.entries()) this.#places.set(segment.key, { union, place });
    return union;
  }

  /** One base is kept on disk for each column, so a newer one takes the place of the last. */
  #stored(id: string, first: Segment, build: () => Union): Union {
    const name = `ordinals/${this.#source.name(first)}`;
    const bytes = first.index.files.tryDerived((file) => file.find(INDEX_BLOBS, name));
    const stored = bytes && viewBundle<Union>(bytes);
    if (stored?.id === id) return stored;
    const union = build();
    if (union.maps.length >= WORTH_STORING) {
      first.index.files.tryDerived((file) => file.write(INDEX_BLOBS, name, bundleToBytes(union)));
    }
    return union;
  }
}

/** Given a base, its terms keep their ordinals and only the others are gathered. */
function unite(source: ColumnSource, segments: readonly Segment[], base?: Dictionary): Omit<Union, 'id'> {
  const merged = mergeDictionaries(segments, (segment) => source.dictionary(segment));
  const mapStarts = new Int32Array(segments.length + 1);
  for (const [place, map] of merged.maps.entries()) mapStarts[place + 1] = mapStarts[place] + map.length;
  const maps = allocate(Int32Array, mapStarts[segments.length]);
  for (const [place, map] of merged.maps.entries()) maps.set(map, mapStarts[place]);
  if (!base) return { bytes: merged.bytes, starts: merged.starts, maps, mapStarts };
  const { tail, ordinals } = tailOf(merged, base);
  translateCodes(maps, ordinals, maps);
  return { ...tail, maps, mapStarts };
}

/** The terms that `base` lacks, and each term's ordinal once those are numbered after it. */
function tailOf(terms: Dictionary, base: Dictionary): { tail: Dictionary; ordinals: Int32Array } {
  const ordinals = allocate(Int32Array, termCount(terms));
  const [bytes, starts] = [
    allocate(Uint8Array, terms.bytes.length),
    allocate(Int32Array, ordinals.length + 1),
  ];
  let count = 0;
  for (let at = 0; at < ordinals.length; at++) {
    advance();
    const term = termAt(terms, at);
    ordinals[at] = ordinalOf(base, term);
    if (ordinals[at] >= 0) continue;
    ordinals[at] = termCount(base) + count;
    bytes.set(term, starts[count]);
    starts[count + 1] = starts[count] + term.length;
    count++;
  }
  return {
    tail: { bytes: bytes.subarray(0, starts[count]), starts: starts.subarray(0, count + 1) },
    ordinals,
  };
}
