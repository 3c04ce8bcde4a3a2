import { Best } from '../columns/best.ts';

/** A document that may be shown. `segment` is its place among the search's segments. */
export interface RankedDoc {
  readonly segment: number;
  readonly row: number;
  readonly score: number;
}

export interface TopDocsState {
  readonly total: number;
  readonly docs: readonly RankedDoc[];
}

const byScore = (a: RankedDoc, b: RankedDoc) => b.score - a.score || a.segment - b.segment || a.row - b.row;

/** Counts the matching documents, and keeps the first of them. */
export class TopDocs {
  total = 0;
  readonly #size: number;
  readonly #best: Best<RankedDoc>;

  constructor(size: number) {
    this.#size = size;
    this.#best = new Best(size, byScore);
  }

  collect(segment: number, docs: Int32Array, scoresOf: () => Float32Array): void {
    this.total += docs.length;
    if (this.#size === 0) return;
    const scores = scoresOf();
    let last = this.#best.last;
    for (let at = 0; at < docs.length; at++) {
      if (last && (last.score - scores[at] || segment - last.segment || docs[at] - last.row) > 0) continue;
      this.#best.offer({ segment, row: docs[at], score: scores[at] });
      last = this.#best.last;
    }
  }

  state(): TopDocsState {
    return { total: this.total, docs: this.sorted() };
  }

  merge({ total, docs }: TopDocsState): void {
    this.total += total;
    for (const doc of docs) this.#best.offer(doc);
  }

  sorted(): RankedDoc[] {
    return this.#best.sorted();
  }
}
