import { defineFieldType } from '../field.ts';
import { murmur3Long } from '../murmur3.ts';
import { integerOfPair, numberPrinter, pairOfInteger, readNumber } from './numbers.ts';
import { valueOptions } from './shared-options.ts';
import { stringCodec } from './strings.ts';

/** A string's 64-bit hash, in place of the string. */
export const murmur3 = defineFieldType({
  options: valueOptions,
  codec: () => ({
    storage: 'number',
    whole: true,
    parse: (source) => pairOfInteger(murmur3Long(stringCodec.parse(source) as string)),
    spell: integerOfPair,
    key: integerOfPair,
    bound: readNumber,
    printer: numberPrinter,
  }),
});
