import { Scratch } from '../../columns/runs.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { grown } from '../../threads/budget.ts';
import { mayTake } from '../../threads/shortcuts.ts';
import type { Batch } from '../../values/batch.ts';
import { NumberDecoder } from '../../values/entries.ts';
import { keyedAs, KeyResolver, type Keyed, type Keys } from '../../values/keys.ts';
import { openValues } from '../../values/open.ts';
import { eachStretch } from '../../values/stretches.ts';
import type { Values } from '../../values/values.ts';
import type { Bucket } from './answer.ts';
import { Children } from './children.ts';
import { addInto, countCells, KeyCounter, type Counts } from './counting.ts';
import type { AggregationContext, AggregationNode, Collector, Surroundings } from './kind.ts';
import { DenseLayout, HashedLayout, type Layout, type Numbering } from './layouts.ts';

export interface BucketsState {
  readonly numbering: Numbering;
  readonly keys: readonly unknown[] | undefined;
  readonly counts: Counts;
  readonly children: readonly unknown[];
}

/** What buckets need to know of their keys. */
export type KeySpace = Pick<Keys<unknown>, 'width' | 'numbering' | 'adopt'>;

/** Up to these, unused buckets cost less than hashing does: a few for each owner, or two for each row. */
const ALWAYS_DENSE_WIDTH = 4;
const ALWAYS_DENSE_SIZE = 2 ** 12;
const DENSE_SIZE_PER_ROW = 2;

/**
 * The buckets of one bucket aggregation, for all its owners: it counts their documents and drives their children.
 * A kind only says which keys each document has, and which buckets to show.
 */
export class Buckets {
  readonly layout: Layout;
  readonly children: Children;
  /** By bucket. The one past the last in use is always empty. */
  counts: Counts;
  readonly #keys: KeySpace;
  readonly #weights: Values | undefined;
  /** Undefined when the layout is hashed. */
  readonly #counter: KeyCounter | undefined;
  /** Whether anything needs each document's bucket. */
  readonly #passesOn: boolean;
  readonly #takesStretches = mayTake('stretches');
  readonly #resolver = new KeyResolver();
  readonly #decoder = new NumberDecoder();
  readonly #buckets = new Scratch(Int32Array);
  readonly #sameKeys = new Scratch(Int32Array);
  #room = 0;

  /** `nodes` are the children to run. A kind that moves to other rows passes a context with their `nestedPath`. */
  constructor(
    context: AggregationContext | Surroundings,
    keys: KeySpace,
    nodes?: readonly AggregationNode[],
  ) {
    const parent = 'compile' in context ? context : undefined;
    const { width } = keys;
    const rows = context.segments.reduce((sum, segment) => sum + segment.rowsOf(context.nestedPath), 0);
    const size = context.owners * width;
    const dense =
      width <= ALWAYS_DENSE_WIDTH ||
      (mayTake('dense buckets') && size <= Math.max(ALWAYS_DENSE_SIZE, DENSE_SIZE_PER_ROW * rows));
    const weighted = context.indices.some(({ mapping }) => mapping.fields.has('_doc_count'));
    this.layout = dense ? new DenseLayout(width) : new HashedLayout();
    this.counts = weighted ? new Float64Array(0) : new Int32Array(0);
    this.#keys = keys;
    this.#counter = dense ? new KeyCounter(width) : undefined;
    this.#weights = weighted ? openValues({ field: '_doc_count' }, context, ['number']) : undefined;
    this.children = new Children(nodes ?? parent?.node.children ?? [], {
      ...context,
      rows,
      parent,
      owners: dense ? size : Math.max(rows, 1),
      documentsOf: weighted ? undefined : (bucket) => this.counts[bucket],
    });
    this.#passesOn = weighted || this.children.list.length > 0;
  }

  /** A bucket with no documents, for gaps and bounds. */
  get empty(): number {
    return this.layout.size;
  }

  grow(owners: number): void {
    this.layout.grow(owners);
    this.#makeRoom();
  }

  collect(keyed: Keyed | undefined): void {
    if (!keyed) return;
    const { base, step, table, repeats, uniform } = keyed;
    if (repeats) return this.#collectEach(keyed);
    if (step === 0 && !table) return this.collectKey(keyed, base);
    if (!this.#passesOn && !table?.drops && this.#counter?.countByTallies(keyed, this.counts)) return;
    if (uniform && this.#takesStretches) eachStretch(keyed, this.#collectStretch);
    else this.#collectEach(keyed);
  }

  /** Puts every document of the batch under one key. */
  collectKey(batch: Batch, key: number): void {
    const { segment, docs, uniform } = batch;
    if (uniform) {
      const bucket = this.layout.bucket(batch.owners[0], key);
      this.#makeRoom();
      this.counts[bucket] += docs.length;
      const owners = bucket === batch.owners[0] ? batch.owners : this.#buckets.take(docs.length).fill(bucket);
      this.#passOn({ segment, docs, owners, uniform });
    } else if (this.#keys.width === 1) {
      countCells(batch.owners, this.counts);
      this.#passOn({ segment, docs, owners: batch.owners, uniform });
    } else {
      this.#collectEach(keyedAs(batch, this.#sameKeys.take(docs.length).fill(key), false));
    }
  }

  state(): BucketsState {
    const { layout, counts, children } = this;
    return {
      numbering: layout.numbering(),
      keys: this.#keys.numbering?.(),
      counts,
      children: children.states(),
    };
  }

  merge(state: BucketsState, owners: Int32Array): void {
    const buckets = this.layout.adopt(state.numbering, owners, state.keys && this.#keys.adopt?.(state.keys));
    this.#makeRoom();
    addInto(this.counts, state.counts, buckets);
    this.children.merge(state.children, buckets);
  }

  /** Adds bucket `n` of `other`, which was made alike and is of no use afterwards, to bucket `targets[n]`. */
  absorb(other: Buckets, targets: Int32Array): void {
    this.#makeRoom();
    addInto(this.counts, other.counts, targets);
    this.children.merge(other.children.states(), targets);
  }

  /** The bucket for an owner's key, or the empty one. */
  find(owner: number, key: number): number {
    const bucket = this.layout.find(owner, key);
    return bucket < 0 ? this.empty : bucket;
  }

  /** A bucket as it is shown. `body` holds its key, and gets its `doc_count`. */
  show(bucket: number, body: JsonObject, label?: string): Bucket {
    body.doc_count = this.counts[bucket];
    return { body, label, answers: this.children.answers(bucket) };
  }

  /** A collector that keeps all its state here. */
  collector(own: Omit<Collector, 'grow' | 'state' | 'merge'>): Collector<BucketsState> {
    return {
      grow: (owners) => this.grow(owners),
      state: () => this.state(),
      merge: (state, owners) => this.merge(state, owners),
      ...own,
    };
  }

  readonly #collectStretch = (stretch: Keyed, key?: number): void => {
    if (key === undefined) this.#collectEach(stretch);
    else if (key >= 0) this.collectKey(stretch, key);
  };

  #collectEach(given: Keyed): void {
    const counter = this.#counter;
    const keyed = counter && !given.table?.drops && !given.repeats ? given : this.#resolver.resolve(given);
    if (!keyed) return;
    if (counter && !this.#passesOn) return counter.count(keyed, this.counts);
    const owners = counter ? counter.place(keyed, this.counts) : this.#placeByHashing(keyed);
    this.#passOn({ segment: keyed.segment, docs: keyed.docs, owners, uniform: false });
  }

  #placeByHashing({ owners, codes }: Keyed): Int32Array {
    const buckets = this.#buckets.take(owners.length);
    (this.layout as HashedLayout).number(owners, codes as Int32Array, buckets);
    this.#makeRoom();
    countCells(buckets, this.counts);
    return buckets;
  }

  #makeRoom(): void {
    if (this.layout.size < this.#room) return;
    this.#room = this.layout.size + 1;
    this.counts = grown(this.counts, this.#room);
    this.children.grow(this.#room);
  }

  #passOn(batch: Batch): void {
    // A document with a `_doc_count` stands for that many, of which one is already counted.
    const weighted = this.#weights?.entries(batch);
    if (weighted)
      for (const [at, weight] of this.#decoder.decode(weighted).entries())
        this.counts[weighted.owners[at]] += weight - 1;
    this.children.collect(batch);
  }
}

/** The collector of a kind with a single bucket, which gets the batch that `select` makes of each. */
export function singleBucket(
  context: AggregationContext,
  select: (batch: Batch) => Batch | undefined,
): Collector {
  const buckets = new Buckets(context, { width: 1 });
  return buckets.collector({
    inner: buckets,
    collect(batch) {
      const selected = select(batch);
      if (selected) buckets.collectKey(selected, 0);
    },
    result: (owner) => buckets.show(owner, {}),
  });
}
