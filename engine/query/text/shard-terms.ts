import { threadId } from 'node:worker_threads';
import { ordinalOf, termAt, type Dictionary } from '../../columns/dictionary.ts';
import type { Field } from '../../mapping/field.ts';
import { statisticsOf, vocabularyOf } from '../../segment/postings/vocabulary.ts';
import { viewName, type Segment } from '../../segment/segment.ts';
import { pinning } from '../../threads/cache.ts';
import type { TermSet } from './term-sets.ts';

/** A term that a pattern stands for, and how near to it that is, up to 1. */
export interface Expansion {
  readonly term: string;
  readonly likeness: number;
}

/** The set's ordinals in a segment's vocabulary, which threads and later searches share. */
export function ordinalsIn(segment: Segment, field: Field, set: TermSet, vocabulary: Dictionary): Int32Array {
  const find = () => ({ ordinals: set.ordinals(vocabulary) });
  return (
    field.computed ? find() : segment.derived(`among/${set.key}/${field.name}/${viewName(field)}`, find)
  ).ordinals;
}

/** One field's terms over the segments of a shard, which is what scores are relative to. Worked out when asked for. */
export class ShardTerms {
  readonly #field: Field;
  readonly #segments: readonly Segment[];
  readonly #frequencies = new Map<string, number>();
  #totals?: { documents: number; occurrences: number };

  constructor(field: Field, segments: readonly Segment[]) {
    this.#field = field;
    // Threads that both need every segment's postings start building them from opposite ends.
    this.#segments = threadId % 2 === 0 ? segments : segments.toReversed();
  }

  /** How many rows have a term, and how many terms they have together. */
  get totals(): { readonly documents: number; readonly occurrences: number } {
    if (this.#totals) return this.#totals;
    const totals = { documents: 0, occurrences: 0 };
    this.#each((_, segment) => {
      const { documents, occurrences } = statisticsOf(segment, this.#field);
      totals.documents += documents;
      totals.occurrences += occurrences;
    });
    return (this.#totals = totals);
  }

  documentFrequency(term: string): number {
    let sum = this.#frequencies.get(term);
    if (sum !== undefined) return sum;
    sum = 0;
    const bytes = Buffer.from(term);
    this.#each((vocabulary, segment) => {
      const ordinal = ordinalOf(vocabulary, bytes);
      if (ordinal >= 0) sum! += statisticsOf(segment, this.#field).holders[ordinal];
    });
    this.#frequencies.set(term, sum);
    return sum;
  }

  /** At most `most` terms of the set: the likest, and among equals the first. */
  expand(set: TermSet, most: number): Expansion[] {
    const found = new Map<string, Expansion & { bytes: string }>();
    this.#each((vocabulary, segment) => {
      const ordinals = ordinalsIn(segment, this.#field, set, vocabulary);
      for (const ordinal of set.likeness ? ordinals : ordinals.subarray(0, most)) {
        const buffer = termAt(vocabulary, ordinal);
        const bytes = buffer.toString('latin1');
        if (found.has(bytes)) continue;
        const term = buffer.toString();
        found.set(bytes, { term, bytes, likeness: set.likeness?.(term) ?? 1 });
      }
    });
    return [...found.values()]
      .sort((a, b) => b.likeness - a.likeness || (a.bytes < b.bytes ? -1 : 1))
      .slice(0, most);
  }

  #each(visit: (vocabulary: Dictionary, segment: Segment) => void): void {
    for (const segment of this.#segments) {
      pinning(() => {
        const vocabulary = vocabularyOf(segment, this.#field);
        if (vocabulary) visit(vocabulary, segment);
      });
    }
  }
}
