import type { Random } from '../../../engine/api/samples/random.ts';

const NUMBERS = [
  0,
  -1,
  1,
  0.5,
  1e-300,
  1e-7,
  70_000,
  2 ** 31,
  2 ** 53,
  -1e308,
  1e308,
  2n ** 63n,
  -(2n ** 63n),
];
const WORDS = [
  '',
  ' ',
  '*',
  '.',
  '__proto__',
  'constructor',
  '_id',
  '_score',
  '_doc',
  '_count',
  '_key',
  'NaN',
];
const SYNTAX = ['Infinity', '0s', '1ms', '-1d', '9999999999y', 'now+99999999y', '+999999999-01-01', '\ud800'];
const ODD_VALUES = [
  ...NUMBERS,
  ...WORDS,
  ...SYNTAX,
  null,
  true,
  false,
  [],
  {},
  [[]],
  [null],
  [{}],
  { a: {} },
];
const MARKS = [...'\'"[]{}()<>|/\\*?+-.,:;#%^~@ 09yMdHSE'.split(''), '||', '99999999999'];

const isHolder = (value) => typeof value === 'object' && value !== null;

/** Each key in a value, with what holds it. */
function placesIn(holder) {
  if (!isHolder(holder)) return [];
  return Object.keys(holder).flatMap((key) => [{ holder, key }, ...placesIn(holder[key])]);
}

/** Defines the key even if it is `__proto__`. */
const put = (holder, key, value) =>
  Object.defineProperty(holder, key, {
    value: structuredClone(value),
    enumerable: true,
    writable: true,
    configurable: true,
  });

/** Makes small changes to JSON, many of them with parts of the other seeds, so that the result often still runs. */
export class Mutator {
  constructor(random: Random, seeds: unknown[]) {
    const places = placesIn(seeds);
    this.random = random;
    this.byKey = Map.groupBy(places, ({ key }) => key);
    this.keys = [...this.byKey.keys(), ...WORDS];
  }

  any(items) {
    return items[this.random.between(0, items.length - 1)];
  }

  mutate(seed) {
    const mutant = structuredClone(seed);
    for (let edits = this.any([1, 1, 1, 2, 3]); edits > 0; edits--) {
      const place = this.any(placesIn(mutant));
      if (place) this.any(this.#edits(place))();
    }
    return mutant;
  }

  #edits({ holder, key }) {
    const value = holder[key];
    const kin = this.any(this.byKey.get(key) ?? [{ holder, key }]).holder;
    const odd = () => put(holder, key, this.any(ODD_VALUES));
    const remove = () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]);
    const borrow = (other) => put(holder, other, kin[other]);
    const edits = [
      odd,
      odd,
      remove,
      () => borrow(key),
      () => borrow(key),
      () => put(holder, key, [value, value]),
    ];
    if (!Array.isArray(holder)) {
      edits.push(
        () => borrow(this.any(Object.keys(kin))),
        () => borrow(this.any(Object.keys(kin))),
        () => remove() && put(holder, this.any(this.keys), value),
      );
    }
    if (typeof value === 'number') edits.push(...Array(3).fill(() => put(holder, key, this.any(NUMBERS))));
    if (typeof value === 'string')
      edits.push(...Array(3).fill(() => put(holder, key, this.#misspelt(value))));
    return edits;
  }

  #misspelt(text: string): string {
    const at = this.random.between(0, text.length);
    const added = this.any([this.any(MARKS), '', text.slice(at, at + 3).repeat(4)]);
    return text.slice(0, at) + added + text.slice(at + this.random.between(0, 2));
  }
}
