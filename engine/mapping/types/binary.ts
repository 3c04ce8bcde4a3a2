import { flag } from '../../protocol/options.ts';
import { defineFieldType, misfit } from '../field.ts';
import { valueOptions } from './shared-options.ts';
import { stringCodec } from './strings.ts';

const BASE64 = /^[A-Za-z0-9+/\r\n]*={0,2}\s*$/;

/** Base64 text, kept as it is and not searchable. */
export const binary = defineFieldType({
  options: valueOptions.extend({ index: flag().default(false), doc_values: flag().default(false) }),
  codec: () => ({
    ...stringCodec,
    parse(source) {
      if (typeof source === 'string' && BASE64.test(source)) return source;
      throw misfit(source, 'Base64');
    },
  }),
});
