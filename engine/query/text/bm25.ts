import { kernel } from '../../columns/kernel.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { lengthOf } from '../../segment/postings/norms.ts';
import type { Matcher } from '../query.ts';
import type { ShardTerms } from './shard-terms.ts';

// Each step rounds to a float where Lucene's does, so that the same documents tie.
const { fround } = Math;

const saturate = kernel(
  (
    docs: Int32Array,
    scores: Float32Array,
    weight: number,
    shares: Float32Array,
    norms: Uint8Array | undefined,
  ) => {
    const most = Math.fround(weight);
    for (let at = 0; at < docs.length; at++) {
      const share = shares[norms ? norms[docs[at]] : 1];
      scores[at] = most - Math.fround(most / Math.fround(1 + Math.fround(scores[at] * share)));
    }
  },
);

/** Elasticsearch's BM25 for one field of one shard. */
export class Bm25 {
  readonly #terms: ShardTerms;
  readonly #k1: number;
  readonly #b: number;
  /** What one occurrence counts for in a text with each norm. */
  #shares?: Float32Array;

  constructor(terms: ShardTerms, settings: JsonObject) {
    this.#terms = terms;
    this.#k1 = fround(Number(settings['similarity.default.k1'] ?? 1.2));
    this.#b = fround(Number(settings['similarity.default.b'] ?? 0.75));
  }

  /**
   * Turns a matcher's frequencies into scores. `holders` gives the document frequency of each term that it stands
   * for, and is called only if something is scored. Without `norms`, every length is 1.
   */
  scoring(matcher: Matcher, holders: () => readonly number[], norms?: Uint8Array): Matcher {
    let weight: number | undefined;
    return {
      listed: matcher.listed,
      select: (docs) => matcher.select(docs),
      score: (docs, scores) => {
        matcher.score(docs, scores);
        weight ??= this.#weight(holders());
        saturate(docs, scores, weight, (this.#shares ??= this.#listShares()), norms);
      },
    };
  }

  #weight(holders: readonly number[]): number {
    const { documents } = this.#terms.totals;
    const rarity = (count: number) => fround(Math.log(1 + (documents - count + 0.5) / (count + 0.5)));
    const sum = holders.reduce((total, count) => total + (count > 0 ? rarity(count) : 0), 0);
    return fround(fround(1 + this.#k1) * fround(sum));
  }

  #listShares(): Float32Array {
    const { documents, occurrences } = this.#terms.totals;
    const average = fround(occurrences / documents);
    const relative = (norm: number) => fround(fround(this.#b * lengthOf(norm)) / average);
    return new Float32Array(256).map(
      (_, norm) => 1 / fround(this.#k1 * fround(fround(1 - this.#b) + relative(norm))),
    );
  }
}
