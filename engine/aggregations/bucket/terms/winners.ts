import { PairTable } from '../../../columns/pair-table.ts';
import { allocate } from '../../../threads/budget.ts';
import type { Batch } from '../../../values/batch.ts';
import { KeyResolver, keyTable, type Keyed, type Keys } from '../../../values/keys.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { mayTake } from '../../../threads/shortcuts.ts';
import type { Bucket } from '../../framework/answer.ts';
import { Buckets, type BucketsState } from '../../framework/buckets.ts';
import type { AggregationContext, AggregationNode, Collector } from '../../framework/kind.ts';
import type { Candidate } from '../../framework/order.ts';

/** A second pass pays once there are this many keys, and this many times more than are shown. */
const MANY_KEYS = 512;
const MANY_TIMES_SHOWN = 8;
/** Past this many keys, winners are found by hashing and not in a table of all keys. */
const MOST_TABLED = 2 ** 23;

export const isCostly = ({ kind, children }: AggregationNode): boolean =>
  kind.costly === true ||
  (kind.role === 'bucket' && (kind.shape !== 'single-bucket' || children.some(isCostly)));

/** Keys entries by their place among the winners, and drops the others. */
function placer(places: PairTable, width: number): (keyed: Keyed) => Keyed | undefined {
  if (width <= MOST_TABLED) {
    const keys = allocate(Int32Array, width).fill(-1);
    for (let place = 0; place < places.size; place++) keys[places.seconds[place]] = place;
    const table = keyTable(keys);
    return (keyed) => ({ ...keyed, table });
  }
  const resolver = new KeyResolver();
  return (keyed) => {
    const resolved = resolver.resolve(keyed);
    if (!resolved) return undefined;
    const { codes, positions } = resolved;
    for (let at = 0; at < codes.length; at++) codes[at] = places.find(0, codes[at]);
    return { ...resolved, codes: positions, table: keyTable(codes) };
  };
}

/**
 * The buckets of a kind that shows only the best few of its keys.
 *
 * With many keys, costly children are put off: a first pass finds the winners, and a second runs those children
 * for the winners alone. The second counts every key again, so it picks its buckets just as the first did.
 */
export class WinnerBuckets {
  /** A bucket for every key, with the children that are not put off. */
  readonly all: Buckets;
  readonly #context: AggregationContext;
  readonly #keys: Keys<unknown>;
  /** Undefined when nothing is put off. */
  readonly #winners: Set<number> | undefined;
  readonly #second?: { buckets: Buckets; places: PairTable };

  /** `ordering` are the children by which winners are picked. */
  constructor(
    context: AggregationContext,
    keys: Keys<unknown>,
    shown: number,
    ordering: readonly AggregationNode[],
  ) {
    const { children } = context.node;
    const many = Number.isFinite(keys.width) && keys.width > Math.max(MANY_KEYS, MANY_TIMES_SHOWN * shown);
    const later =
      many && mayTake('winners first')
        ? children.filter((child) => isCostly(child) && !ordering.includes(child))
        : [];
    this.#context = context;
    this.#keys = keys;
    this.all = new Buckets(
      context,
      keys,
      children.filter((child) => !later.includes(child)),
    );
    if (later.length === 0) return;

    this.#winners = new Set(context.pass.recall(context.node) as Set<number> | undefined);
    const places = new PairTable();
    for (const key of this.#winners) places.intern(0, key);
    // Made in the first pass too, so that a fault in a child is refused even if no bucket wins.
    this.#second = { buckets: new Buckets(context, { width: this.#winners.size }, later), places };
  }

  show(owner: number, { key, bucket }: Candidate, body: JsonObject): Bucket {
    const shown = this.all.show(bucket, body);
    if (!this.#second || !this.#winners) return shown;
    const { buckets, places } = this.#second;
    const place = places.find(0, key);
    if (place < 0) {
      this.#context.pass.revisit(this.#context.node, this.#winners.add(key));
      return shown;
    }
    const answers = new Map([...shown.answers, ...buckets.children.answers(buckets.find(owner, place))]);
    const inOrder = this.#context.node.children.filter(({ name }) => answers.has(name));
    return { ...shown, answers: new Map(inOrder.map(({ name }) => [name, answers.get(name)!])) };
  }

  collector(own: Pick<Collector, 'result' | 'typedName'>): Collector<BucketsState[]> {
    const second = this.#second?.places.size ? this.#second : undefined;
    const toPlaces = second && placer(second.places, this.#keys.width);
    const parts = second ? [this.all, second.buckets] : [this.all];
    return {
      ...own,
      grow: (owners) => parts.forEach((part) => part.grow(owners)),
      collect: (batch: Batch) => {
        const keyed = this.#keys.read(batch);
        this.all.collect(keyed);
        if (keyed && toPlaces) second.buckets.collect(toPlaces(keyed));
      },
      state: () => parts.map((part) => part.state()),
      merge: (states, owners) => parts.forEach((part, at) => part.merge(states[at], owners)),
    };
  }
}
