import { z } from 'zod';
import { isJsonObject } from '../../protocol/json.ts';
import { flag, integer, oneOrMany, parseOptions, scalar } from '../../protocol/options.ts';
import { defineFieldType } from '../field.ts';
import { valueOptions } from './shared-options.ts';
import { stringCodec } from './strings.ts';

const suggestion = z.strictObject({ input: oneOrMany(scalar()), weight: integer().default(1) });

/** Reads a term of `segment.storedDictionary(field.column)`. */
export function suggestionOf(term: string): { input: string; weight: number } {
  const end = term.lastIndexOf('\0');
  return { input: term.slice(0, end), weight: Number(term.slice(end + 1)) };
}

/** Each stored term is one input with its weight. Searches and aggregations see the inputs alone. */
export const completion = defineFieldType({
  options: valueOptions.extend({
    analyzer: z.string().default('simple'),
    search_analyzer: z.string().optional(),
    preserve_separators: flag().default(true),
    preserve_position_increments: flag().default(true),
    max_input_length: integer(1).default(50),
  }),
  codec({ analyzer, search_analyzer }, analysis) {
    for (const name of [analyzer, search_analyzer]) if (name) analysis.analyzer(name);
    return {
      ...stringCodec,
      isOneValue: isJsonObject,
      spread(source) {
        const { input, weight } = parseOptions(suggestion, isJsonObject(source) ? source : { input: source });
        return input.filter((text) => String(text).trim() !== '').map((text) => ['', `${text}\0${weight}`]);
      },
      adjust: (term: string) => suggestionOf(term).input,
    };
  },
});
