import { z } from 'zod';
import { flag, integer, isScalar, jsonObject, scalar } from '../../protocol/options.ts';
import { defineFieldType, misfit, type TermCodec } from '../field.ts';
import { valueOptions } from './shared-options.ts';

const asText = (term: string | Uint8Array) =>
  typeof term === 'string' ? term : Buffer.from(term.buffer, term.byteOffset, term.length).toString();

/** Whole strings. A text field stores them too, and its tokens are worked out from the distinct ones. */
export const stringCodec: TermCodec = {
  storage: 'term',
  parse(source) {
    if (!isScalar(source)) throw misfit(source, 'a string');
    return String(source).toWellFormed();
  },
  spell: asText,
  bound: (value) => Buffer.from(String(value)),
  print: asText,
};

const stringOptions = valueOptions.extend({
  eager_global_ordinals: flag().optional(),
  similarity: z.enum(['BM25', 'boolean']).optional(),
});

export const keyword = defineFieldType({
  options: stringOptions.extend({
    null_value: scalar().nullish(),
    ignore_above: integer().optional(),
    normalizer: z.string().optional(),
    norms: flag().default(false),
    index_options: z.enum(['docs', 'freqs']).default('docs'),
  }),
  codec({ ignore_above: longest = Infinity, normalizer }, analysis): TermCodec {
    if (longest === Infinity && normalizer === undefined) return stringCodec;
    const normalize = normalizer === undefined ? String : analysis.normalizer(normalizer);
    return {
      ...stringCodec,
      adjust: (term) => (term.length > longest ? undefined : normalize(term)),
      bound: (value) => Buffer.from(normalize(String(value))),
    };
  },
});

export const text = defineFieldType({
  options: stringOptions.extend({
    analyzer: z.string().optional(),
    search_analyzer: z.string().optional(),
    search_quote_analyzer: z.string().optional(),
    fielddata: flag().default(false),
    norms: flag().default(true),
    index_options: z.enum(['docs', 'freqs', 'positions', 'offsets']).default('positions'),
    position_increment_gap: integer().default(100),
    term_vector: z.string().optional(),
    index_phrases: flag().optional(),
    index_prefixes: jsonObject().optional(),
  }),
  codec({ analyzer, search_analyzer, search_quote_analyzer }, analysis) {
    for (const name of [analyzer, search_analyzer, search_quote_analyzer]) if (name) analysis.analyzer(name);
    return stringCodec;
  },
});
