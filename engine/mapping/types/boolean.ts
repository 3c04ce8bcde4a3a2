import type { Json } from '../../protocol/json.ts';
import { defineFieldType, misfit, type Pair } from '../field.ts';
import { parsedOptions } from './shared-options.ts';

function parse(source: Json): Pair {
  if (source === true || source === 'true') return [1, 0];
  if (source === false || source === 'false' || source === '') return [0, 0];
  throw misfit(source, '[true] or [false]');
}

export const boolean = defineFieldType({
  options: parsedOptions,
  codec: () => ({
    storage: 'number',
    whole: true,
    parse,
    bound: parse,
    spell: ([value]) => value === 1,
    printer: () => (value) => String(value !== 0),
  }),
});
