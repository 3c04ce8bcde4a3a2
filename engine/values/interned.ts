import { Scratch } from '../columns/runs.ts';
import { charge } from '../threads/budget.ts';
import { advance } from '../threads/cancel.ts';
import type { Batch } from './batch.ts';
import { keyedAs, type Keyed, type Keys } from './keys.ts';

/** About what a Map's entry and an array's item cost, beside a string's characters. */
const BYTES_PER_VALUE = 64;

/** A batch with one value for each entry. */
export interface Listed<Value> {
  readonly batch: Batch;
  readonly values: ArrayLike<Value>;
  /** Whether a document may have several entries. Equal ones must be adjacent. */
  readonly multi: boolean;
}

/** Keys for values that cannot be known beforehand, such as a script's: they are numbered as they come. */
export class InternedKeys<Value extends string | number | bigint> implements Keys<Value> {
  readonly width = Infinity;
  readonly #list: (batch: Batch) => Listed<Value> | undefined;
  readonly #keys = new Map<Value, number>();
  readonly #values: Value[] = [];
  readonly #codes = new Scratch(Int32Array);

  constructor(list: (batch: Batch) => Listed<Value> | undefined) {
    this.#list = list;
  }

  read(batch: Batch): Keyed | undefined {
    const listed = this.#list(batch);
    if (!listed) return undefined;
    const { values } = listed;
    const codes = this.#codes.take(listed.batch.docs.length);
    for (let at = 0; at < codes.length; at++) {
      codes[at] = at > 0 && values[at] === values[at - 1] ? codes[at - 1] : this.intern(values[at]);
    }
    return keyedAs(listed.batch, codes, listed.multi);
  }

  intern(value: Value): number {
    let key = this.#keys.get(value);
    if (key === undefined) {
      advance();
      charge(BYTES_PER_VALUE + (typeof value === 'string' ? 2 * value.length : 0));
      this.#keys.set(value, (key = this.#values.push(value) - 1));
    }
    return key;
  }

  value(key: number): Value {
    return this.#values[key];
  }

  compare(a: number, b: number): number {
    advance();
    return compareValues(this.#values[a], this.#values[b]);
  }

  numbering(): readonly Value[] {
    return this.#values;
  }

  adopt(numbering: readonly Value[]): Int32Array {
    return Int32Array.from(numbering, (value) => this.intern(value));
  }
}

/** Strings sort by their UTF-8 bytes, as terms do. */
export function compareValues<Value extends string | number | bigint>(a: Value, b: Value): number {
  if (typeof a === 'string' && typeof b === 'string') return Buffer.compare(Buffer.from(a), Buffer.from(b));
  return a < b ? -1 : a > b ? 1 : 0;
}
