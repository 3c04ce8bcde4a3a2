import { groupAt, groupPositions, type Groups } from '../../../columns/grouping.ts';
import { PairTable } from '../../../columns/pair-table.ts';
import { Scratch } from '../../../columns/runs.ts';
import { allocate, charge, grown } from '../../../threads/budget.ts';
import { advance } from '../../../threads/cancel.ts';
import { byPlace, type Batch } from '../../../values/batch.ts';
import { KeyResolver, type Keys, type KeyTable } from '../../../values/keys.ts';
import { addInto, countCells } from '../../framework/counting.ts';
import type { ItemSet } from './closed-sets.ts';

export interface ItemField {
  readonly keys: Keys<unknown>;
  /** Holds -1 for each key that is left out, and otherwise the key. */
  readonly table: KeyTable | undefined;
}

export interface BasketsState {
  readonly parents: Int32Array;
  readonly items: Int32Array;
  readonly counts: Int32Array;
  readonly numberings: readonly (readonly unknown[] | undefined)[];
}

/** The parent of each owner's root, whose item is the owner. */
const ROOT = -1;
const BYTES_PER_BASKET = 128;

/**
 * How many of each owner's documents have each distinct list of items, as a trie.
 * An item is `key * fields + field`.
 */
export class Baskets {
  readonly #fields: readonly ItemField[];
  /** Pairs of a node and the item that follows it. */
  readonly #trie = new PairTable();
  /** By node: the documents whose list ends there. */
  #counts = new Int32Array(0);
  #byOwner: Groups | undefined;
  readonly #nodes = new Scratch(Int32Array);
  readonly #resolver = new KeyResolver();

  constructor(fields: readonly ItemField[]) {
    this.#fields = fields;
  }

  collect(batch: Batch): void {
    const [trie, fields] = [this.#trie, this.#fields.length];
    const nodes = this.#nodes.take(batch.docs.length);
    if (batch.uniform) nodes.fill(trie.intern(ROOT, batch.owners[0]));
    else for (let at = 0; at < nodes.length; at++) nodes[at] = trie.intern(ROOT, batch.owners[at]);
    for (const [field, { keys, table }] of this.#fields.entries()) {
      const keyed = keys.read(byPlace(batch));
      const resolved = keyed && this.#resolver.resolve({ ...keyed, table });
      if (!resolved) continue;
      const { owners: places, codes } = resolved;
      for (let at = 0; at < codes.length; at++)
        nodes[places[at]] = trie.intern(nodes[places[at]], codes[at] * fields + field);
    }
    countCells(nodes, (this.#counts = grown(this.#counts, trie.size)));
  }

  state(): BasketsState {
    const { firsts, seconds, size } = this.#trie;
    const numberings = this.#fields.map(({ keys }) => keys.numbering?.());
    return { parents: firsts.subarray(0, size), items: seconds, counts: this.#counts, numberings };
  }

  merge({ parents, items, counts, numberings }: BasketsState, owners: Int32Array): void {
    const fields = this.#fields.length;
    const keyMaps = numberings.map((theirs, field) => theirs && this.#fields[field].keys.adopt?.(theirs));
    const own = allocate(Int32Array, parents.length);
    for (let node = 0; node < own.length; node++) {
      const [key, field] = [Math.floor(items[node] / fields), items[node] % fields];
      own[node] =
        parents[node] === ROOT
          ? this.#trie.intern(ROOT, owners[items[node]])
          : this.#trie.intern(own[parents[node]], (keyMaps[field]?.[key] ?? key) * fields + field);
    }
    addInto((this.#counts = grown(this.#counts, this.#trie.size)), counts, own);
  }

  of(owner: number): ItemSet[] {
    const { firsts: parents, seconds: items } = this.#trie;
    const ends = groupAt((this.#byOwner ??= this.#group()), owner).filter((node) => this.#counts[node] > 0);
    charge(BYTES_PER_BASKET * ends.length);
    return Array.from(ends, (end) => {
      advance();
      const own: number[] = [];
      for (let node = end; parents[node] !== ROOT; node = parents[node]) own.push(items[node]);
      return { items: own, count: this.#counts[end] };
    });
  }

  #group(): Groups {
    const { firsts: parents, seconds: items, size } = this.#trie;
    const owners = allocate(Int32Array, size);
    for (let node = 0; node < size; node++)
      owners[node] = parents[node] === ROOT ? items[node] : owners[parents[node]];
    return groupPositions(
      owners,
      owners.reduce((most, owner) => Math.max(most, owner + 1), 0),
    );
  }
}
