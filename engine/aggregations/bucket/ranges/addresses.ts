import { firstWhere, termAt, termCount } from '../../../columns/dictionary.ts';
import { badRequest } from '../../../protocol/errors.ts';
import type { Segment } from '../../../segment/segment.ts';
import { allocate, charge } from '../../../threads/budget.ts';
import { whilePinned } from '../../../threads/cache.ts';
import type { Batch } from '../../../values/batch.ts';
import { FieldValues } from '../../../values/field-values.ts';
import { keyedBy, keyTable, type Keyed } from '../../../values/keys.ts';
import { openValues, type ValueOptions } from '../../../values/open.ts';
import type { AggregationContext } from '../../framework/kind.ts';

export const ADDRESSES = ['ip'] as const;

/** The 16 bytes of an address as a number. */
export const numberOfAddress = (address: Uint8Array) => BigInt(`0x${Buffer.from(address).toString('hex')}`);
export const addressOfNumber = (value: bigint) => Buffer.from(value.toString(16).padStart(32, '0'), 'hex');

/** A key, or -1, for a run of addresses, and the first address past that run. */
export type Classifier = (address: bigint) => { readonly key: number; readonly until: bigint };

/** Keys addresses by runs. A segment's are sorted, so `classify` is asked once for each run and not for each address. */
export function addressKeys(
  options: ValueOptions,
  context: AggregationContext,
  classify: Classifier,
): (batch: Batch) => Keyed | undefined {
  const values = openValues(options, context, ADDRESSES);
  if (!(values instanceof FieldValues)) throw badRequest('needs a mapped field of addresses, not a script');
  let table = new Int32Array(0);
  const tableOf = whilePinned((segment: Segment) => {
    const dictionary = values.source.dictionary(segment);
    const addressAt = (ordinal: number) => numberOfAddress(termAt(dictionary, ordinal));
    charge(-table.byteLength);
    table = allocate(Int32Array, termCount(dictionary));
    for (let from = 0; from < table.length;) {
      const { key, until } = classify(addressAt(from));
      const to = firstWhere(from + 1, table.length, (ordinal) => addressAt(ordinal) >= until);
      table.fill(key, from, (from = to));
    }
    return keyTable(table);
  });
  return (batch) => {
    const entries = values.entries(batch);
    return entries && keyedBy(entries, 0, 1, tableOf(batch.segment));
  };
}
