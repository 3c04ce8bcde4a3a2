import { scalar } from '../../protocol/options.ts';
import { defineFieldType, misfit } from '../field.ts';
import { valueOptions } from './shared-options.ts';
import { stringCodec } from './strings.ts';

/** Every row has the mapping's `value`, so nothing is stored. Without one, the first document gives it. */
export const constantKeyword = defineFieldType({
  options: valueOptions.extend({ value: scalar().transform(String).optional() }),
  codec: ({ value }) => ({
    ...stringCodec,
    spread(source) {
      if (stringCodec.parse(source) === value) return [];
      throw misfit(source, `the field's constant [${value}]`);
    },
  }),
});
