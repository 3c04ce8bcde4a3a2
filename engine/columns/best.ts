import { advance } from '../threads/cancel.ts';

/** Keeps the first `size` of the items that it is offered, in the order of `compare`. */
export class Best<Item> {
  /** Once full, a heap with the last of the kept items at its root. */
  readonly #items: Item[] = [];
  readonly #size: number;
  readonly #compare: (a: Item, b: Item) => number;

  constructor(size: number, compare: (a: Item, b: Item) => number) {
    this.#size = size;
    this.#compare = compare;
  }

  /** The item that a new one must come before; undefined while there is room. */
  get last(): Item | undefined {
    return this.#items.length === this.#size ? this.#items[0] : undefined;
  }

  /** Whether the item was kept. */
  offer(item: Item): boolean {
    const items = this.#items;
    advance();
    if (items.length < this.#size) {
      if (items.push(item) === this.#size)
        for (let at = (this.#size >> 1) - 1; at >= 0; at--) this.#sink(at, items[at]);
      return true;
    }
    if (this.#size === 0 || this.#compare(item, items[0]) >= 0) return false;
    this.#sink(0, item);
    return true;
  }

  sorted(): Item[] {
    return this.#items.toSorted(this.#compare);
  }

  #sink(from: number, item: Item): void {
    const items = this.#items;
    let at = from;
    for (let child = 2 * at + 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && this.#compare(items[child + 1], items[child]) > 0) child++;
      if (this.#compare(items[child], item) <= 0) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = item;
  }
}
