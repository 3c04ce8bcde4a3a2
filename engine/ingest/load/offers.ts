import type { ImportOptions, Preview } from '../../protocol/imports.ts';
import type { LastRow } from '../file/records.ts';
import type { Ledger } from './ledger.ts';

interface Sample extends Pick<Preview, 'columns' | 'rows'> {
  readonly ledger: Ledger;
  readonly totals: LastRow | undefined;
  readonly options: ImportOptions;
}

type Offer = Preview['offers'][number];

const retype = (path: string, type: string): ImportOptions => ({
  mapping: { properties: { [path]: { type } } },
});

/** Choices that would serve the user better, and that are not safe to make for them. */
export function findOffers({ ledger, totals }: Sample): Offer[] {
  const offers: Offer[] = [...ledger.objectLists].map((path) => ({
    message: `[${path}] holds lists of objects. As a nested field, it keeps each object's values together.`,
    options: retype(path, 'nested'),
  }));
  if (totals) {
    const message = `The last row, on line ${totals.line}, holds the totals of the others and would double every sum. Leave it out?`;
    offers.push({ message, options: { dropTotals: true } });
  }
  return offers;
}
