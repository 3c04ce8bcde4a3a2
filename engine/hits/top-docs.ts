import { Best } from '../columns/best.ts';
import { BLOCK } from '../columns/column.ts';
import { comparePairs, type Pair } from '../mapping/field.ts';
import type { Segment } from '../segment/segment.ts';
import { charge, grown } from '../threads/budget.ts';
import { pinning, whilePinned } from '../threads/cache.ts';
import { mayTake } from '../threads/shortcuts.ts';
import type { Batch } from '../values/batch.ts';
import { nextContender } from './contenders.ts';
import { compareSortValues, type Criterion, type Measure, type Places, type SortValue } from './criterion.ts';

/** A row that may be shown. `segment` is its place among the search's segments. */
export interface RankedDoc {
  readonly segment: number;
  readonly row: number;
  /** One for each criterion. */
  readonly values: readonly SortValue[];
}

export type TopDocsState = ReadonlyMap<number, readonly RankedDoc[]>;

/** About what one kept document costs, with its values. */
const BYTES_PER_DOC = 256;

/** One segment's view of the ranking, in which documents are compared by their places. */
interface View {
  readonly place: number;
  readonly measures: readonly Measure[];
  readonly after: readonly Pair[] | undefined;
  /** By owner, the places of the document to beat, once they were needed. */
  readonly lasts: Map<number, readonly Pair[]>;
}

/**
 * Each owner's first documents in the order of some criteria, and then of the index.
 * Nearly every document loses on one comparison of numbers; only one that is kept gets its values.
 */
export class TopDocs {
  readonly #criteria: readonly Criterion[];
  readonly #size: number;
  readonly #segments: readonly Segment[];
  readonly #after: readonly SortValue[] | undefined;
  readonly #kept = new Map<number, Best<RankedDoc>>();
  /** By owner: a document whose first place, times its sign, is past this cannot be kept. */
  #bars = new Float64Array(0);
  /** What an owner with room must still beat. */
  #limit: RankedDoc | undefined;
  readonly #viewOf: (segment: Segment) => View;

  /** With `after`, only documents that sort after those values count. */
  constructor(
    criteria: readonly Criterion[],
    size: number,
    segments: readonly Segment[],
    after?: readonly SortValue[],
  ) {
    this.#criteria = criteria;
    this.#size = size;
    this.#segments = segments;
    this.#after = after;
    this.#viewOf = whilePinned((segment: Segment) => {
      const measures = criteria.map((criterion) => criterion.measure(segment));
      this.#bars.fill(Infinity);
      const places = after?.map((value, at) => measures[at].placeOf(value));
      return { place: segments.indexOf(segment), measures, after: places, lasts: new Map() };
    });
  }

  readonly compare = (a: RankedDoc, b: RankedDoc): number =>
    this.#compareValues(a.values, b.values) || a.segment - b.segment || a.row - b.row;

  get owners(): number {
    return this.#kept.size;
  }

  get isLimited(): boolean {
    return this.#limit !== undefined;
  }

  /** Whether the bounds of some rows show that none of them can be kept, by one owner or by any. */
  excludes(segment: Segment, start: number, end: number, owner?: number): boolean {
    const last = owner === undefined ? this.#limit : this.#last(owner);
    if (!last && !this.#after) return false;
    const [view, ends] = [this.#viewOf(segment), Int32Array.of(start, end - 1)];
    const places = last?.values.map((value, at) => view.measures[at].placeOf(value));
    return this.#liesBefore(view, ends, 0) || (!!last && this.#liesBehind(view, ends, last, places!, 0));
  }

  /** Whether the last block has a better first value than the first block has. */
  leadsAtEnd(): boolean {
    const [criterion] = this.#criteria;
    const [first, last] = [this.#segments.at(0), this.#segments.at(-1)];
    if (!first?.rows || !last?.rows || criterion.isScore) return false;
    const bestIn = (segment: Segment, row: number) =>
      pinning(() => {
        const measure = criterion.measure(segment);
        const bounds = measure.bounds?.(Int32Array.of(row - (row % BLOCK), row));
        const best = bounds?.[criterion.sign > 0 ? 0 : 1];
        return best === undefined ? undefined : measure.valueAt([best, 0]);
      });
    const [early, late] = [bestIn(first, Math.min(first.rows, BLOCK) - 1), bestIn(last, last.rows - 1)];
    return !!early && !!late && criterion.sign * compareSortValues(late, early) < 0;
  }

  grow(owners: number): void {
    this.#bars = grown(this.#bars, owners, Infinity);
  }

  collect(batch: Batch): void {
    if (this.#size === 0) return;
    const { owners } = batch;
    const view = this.#viewOf(batch.segment);
    const { sign } = this.#criteria[0];
    const floor = view.after ? sign * view.after[0][0] : -Infinity;
    const owner = batch.uniform ? owners[0] : undefined;
    if (this.#liesBefore(view, batch.docs, 0) || this.#loses(view, batch.docs, owner, 0)) return;
    const docs = owner === undefined ? batch.docs : this.#sifted(view, batch.docs, floor, this.#bars[owner]);
    if (docs.length === 0) return;
    const read: Places[] = [];
    const placeAt = (criterion: number, at: number): Pair => {
      const { majors, minors } = (read[criterion] ??= view.measures[criterion].places(docs));
      return [majors[at], minors ? minors[at] : 0];
    };
    // In a file that is in the opposite order each document would beat the one before it, so start at the better end.
    const step = sign * placeAt(0, docs.length - 1)[0] < sign * placeAt(0, 0)[0] ? -1 : 1;
    const ceiling = this.#limit ? sign * view.measures[0].placeOf(this.#limit.values[0])[0] : Infinity;
    const isExact = !read[0].minors;
    const floorLoses = isExact && view.after?.[0][1] === 0 && this.#liesBefore(view, docs, 1);
    for (let at = step > 0 ? 0 : docs.length - 1; at >= 0 && at < docs.length; at += step) {
      const rest = step > 0 && owner !== undefined ? docs.subarray(at) : docs;
      const tiesLose = isExact && this.#loses(view, rest, owner, 1);
      // The second criterion is read only once a tie has called for it.
      const rival = isExact && read[1] ? this.#placesToBeat(view, owner) : undefined;
      const seconds = rival?.[0][1] === 0 ? read[1].majors : undefined;
      const secondSign = this.#criteria[1]?.sign ?? 1;
      const secondBar = seconds ? secondSign * rival![1][0] : 0;
      at = nextContender(
        read[0].majors,
        sign,
        floor,
        floorLoses,
        ceiling,
        owners,
        this.#bars,
        tiesLose,
        seconds,
        secondSign,
        secondBar,
        at,
        step,
      );
      if (at < 0 || at >= docs.length) return;
      this.#consider(view, owners[at], docs[at], (criterion) => placeAt(criterion, at));
    }
  }

  state(): TopDocsState {
    return new Map([...this.#kept].map(([owner, best]) => [owner, best.sorted()]));
  }

  merge(state: TopDocsState, owners: ArrayLike<number>): void {
    for (const [owner, docs] of state) for (const doc of docs) this.#offer(owners[owner], doc);
  }

  sorted(owner: number): RankedDoc[] {
    return this.#kept.get(owner)?.sorted() ?? [];
  }

  /** Forgets all but the `count` owners whose first documents come first, and returns those owners in order. */
  keepLeaders(count: number): number[] {
    const firsts = [...this.#kept.keys()].map((owner) => ({ owner, doc: this.sorted(owner)[0] }));
    firsts.sort((a, b) => this.compare(a.doc, b.doc));
    for (const { owner } of firsts.splice(count)) {
      charge(-BYTES_PER_DOC * this.sorted(owner).length);
      this.#kept.delete(owner);
    }
    if (firsts.length === count) this.#limit = firsts.at(-1)?.doc;
    return firsts.map(({ owner }) => owner);
  }

  #last(owner: number): RankedDoc | undefined {
    return this.#kept.get(owner)?.last ?? this.#limit;
  }

  /** Those of `docs` whose first place, times its sign, may lie from `floor` to `bar`. */
  #sifted({ measures: [first] }: View, docs: Int32Array, floor: number, bar: number): Int32Array {
    if (!first.sift || !(bar < Infinity) || !mayTake('sifted hits')) return docs;
    return this.#criteria[0].sign > 0 ? first.sift(docs, floor, bar) : first.sift(docs, -bar, -floor);
  }

  #placesToBeat(view: View, owner: number | undefined): readonly Pair[] | undefined {
    const last = owner === undefined ? undefined : this.#last(owner);
    return last && this.#lastPlaces(view, owner!, last);
  }

  #lastPlaces(view: View, owner: number, last: RankedDoc): readonly Pair[] {
    let places = view.lasts.get(owner);
    if (!places) {
      places = last.values.map((value, at) => view.measures[at].placeOf(value));
      if (last !== this.#limit) view.lasts.set(owner, places);
      this.#bars[owner] = this.#criteria[0].sign * places[0][0];
    }
    return places;
  }

  /**
   * Compares the best or the worst that the bounds of `docs` allow with some places, by the criteria from `from` on.
   * From 1, it speaks of the documents that tie on the first. NaN when a bound is unknown.
   */
  #compareBounds(view: View, docs: Int32Array, best: boolean, places: readonly Pair[], from: number): number {
    if (!mayTake('block bounds')) return NaN;
    for (let at = from; at < places.length; at++) {
      const { sign } = this.#criteria[at];
      const bounds = view.measures[at].bounds?.(docs);
      const order = bounds ? sign * comparePairs([bounds[sign > 0 === best ? 0 : 1], 0], places[at]) : NaN;
      if (order !== 0) return order;
    }
    return 0;
  }

  /** Whether all of `docs` belong to an earlier page. */
  #liesBefore(view: View, docs: Int32Array, from: number): boolean {
    return !!view.after && this.#compareBounds(view, docs, false, view.after, from) <= 0;
  }

  #liesBehind(view: View, docs: Int32Array, last: RankedDoc, places: readonly Pair[], from: number): boolean {
    const order = this.#compareBounds(view, docs, true, places, from);
    return order > 0 || (order === 0 && (view.place - last.segment || docs[0] - last.row) > 0);
  }

  /** Whether none of `docs`, which all have this owner, can be kept. */
  #loses(view: View, docs: Int32Array, owner: number | undefined, from: number): boolean {
    const last = owner === undefined ? undefined : this.#last(owner);
    if (!last) return false;
    const places = this.#lastPlaces(view, owner!, last);
    return (from === 0 || places[0][1] === 0) && this.#liesBehind(view, docs, last, places, from);
  }

  #consider(view: View, owner: number, row: number, placeOf: (criterion: number) => Pair): void {
    const last = this.#last(owner);
    if (last) {
      const order = this.#comparePlaces(placeOf, this.#lastPlaces(view, owner, last));
      if (order > 0 || (order === 0 && (view.place - last.segment || row - last.row) > 0)) return;
    }
    if (view.after && this.#comparePlaces(placeOf, view.after) <= 0) return;
    const values = view.measures.map((measure, at) => measure.valueAt(placeOf(at)));
    if (this.#after && this.#compareValues(values, this.#after) <= 0) return;
    this.#offer(owner, { segment: view.place, row, values });
    view.lasts.delete(owner);
  }

  #offer(owner: number, doc: RankedDoc): void {
    let best = this.#kept.get(owner);
    if (!best) this.#kept.set(owner, (best = new Best(this.#size, this.compare)));
    if (!best.last) charge(BYTES_PER_DOC);
    best.offer(doc);
  }

  /** NaN when the places cannot tell. */
  #comparePlaces(placeOf: (criterion: number) => Pair, others: readonly Pair[]): number {
    for (let at = 0; at < others.length; at++) {
      const order = this.#criteria[at].sign * comparePairs(placeOf(at), others[at]);
      if (order !== 0) return order;
    }
    return 0;
  }

  #compareValues(a: readonly SortValue[], b: readonly SortValue[]): number {
    for (let at = 0; at < a.length; at++) {
      const order = this.#criteria[at].sign * compareSortValues(a[at], b[at]);
      if (order !== 0) return order;
    }
    return 0;
  }
}
