import { raise } from './exceptions.ts';
import type { Order } from './maps.ts';
import { classOf, compare, type Lambda, type Value } from './values.ts';

// A lambda can return anything. These check what the library's callers get from one.

export function expected(type: string, got: Value): never {
  const exception = got === null ? 'NullPointerException' : 'ClassCastException';
  return raise(exception, `expected [${type}], got [${classOf(got)}]`);
}

export function asTest(lambda: Lambda): (item: Value) => boolean {
  return (item) => {
    const result = lambda(item);
    return typeof result === 'boolean' ? result : expected('boolean', result);
  };
}

/** No comparator, or null, is the natural order. */
export function asOrder(comparator: Value = null): Order {
  if (comparator === null) return compare;
  if (typeof comparator !== 'function') return expected('Comparator', comparator);
  return (a, b) => {
    const result = comparator(a, b);
    return typeof result === 'number' ? result : expected('int', result);
  };
}
