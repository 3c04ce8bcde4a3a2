import { pairOfInteger } from '../../../mapping/types/numbers.ts';
import { badRequest } from '../../../protocol/errors.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import type { Scalar } from '../../../protocol/options.ts';
import { eachMatch } from '../../../query/scanning.ts';
import type { Batch } from '../../../values/batch.ts';
import { KeyResolver, type Keys } from '../../../values/keys.ts';
import { notationOf, type ValueOptions } from '../../../values/open.ts';
import type { Term, Values } from '../../../values/values.ts';
import type { AggregationContext } from '../../framework/kind.ts';

/** Writes a term as a bucket's `key`, with `key_as_string` where its field or the request gives it a format. */
export function termWriter(values: Values, options: ValueOptions): (term: Term) => JsonObject {
  const print = values.numbers?.printer(notationOf(options));
  if (!print) return (key) => ({ key });
  return (key) => ({
    key,
    key_as_string: typeof key === 'bigint' ? print(...pairOfInteger(key)) : print(Number(key)),
  });
}

/** Writes a term as one part of a key: a boolean as such, and a number that has a format as its text. */
export function termShower(values: Values, options: ValueOptions): (term: Term) => Scalar {
  if (values.family === 'boolean') return (term) => term !== 0;
  const write = termWriter(values, options);
  return (term) => (write(term).key_as_string as string | undefined) ?? term;
}

/** Refuses fractions, for a kind that counts how often each exact value occurs. */
export function checkDiscrete({ field, numbers }: Values): void {
  if (field && numbers?.whole === false) {
    throw badRequest(`[${field.name}] is of type [${field.type}], and this takes no floating-point numbers`);
  }
}

/** The prefix of `terms` and its relatives under `typed_keys`. */
export const termsPrefix = ({ numbers }: Values) => (numbers ? (numbers.whole ? 'l' : 'd') : 's');

/** The keys of all documents, whatever the query. */
export function everyKey(keys: Keys<unknown>, { segments, nestedPath }: AggregationContext): Set<number> {
  const found = new Set<number>();
  const resolver = new KeyResolver();
  const gather = (batch: Batch) => {
    const keyed = keys.read(batch);
    for (const key of (keyed && resolver.resolve(keyed)?.codes) ?? []) found.add(key);
  };
  eachMatch(segments, [], gather, { nestedPath });
  return found;
}
