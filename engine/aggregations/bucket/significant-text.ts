import { z } from 'zod';
import { ordinalOf, termCount, type Dictionary } from '../../columns/dictionary.ts';
import { flag } from '../../protocol/options.ts';
import { advanced, fieldOption } from '../../values/open.ts';
import { openText, STRINGS } from '../../values/texts.ts';
import { defineAggregation } from '../framework/kind.ts';
import { inIndexOrder } from '../framework/replay.ts';
import { backgroundOf } from './significance/background.ts';
import { RereadWords } from './significance/reread-words.ts';
import { significanceCollector, significanceOptions, type Significant } from './significance/significance.ts';
import { termFilter } from './terms/term-filter.ts';

/** The word's key among a field's own, or -1. */
function keyAmong([base, tail]: readonly Dictionary[], word: string): number {
  const term = Buffer.from(word);
  const late = tail ? ordinalOf(tail, term) : -1;
  return late < 0 ? ordinalOf(base, term) : termCount(base) + late;
}

export const significantText = defineAggregation({
  summary: 'A bucket for each word that is unusually frequent here, compared with the whole index.',
  role: 'bucket',
  shape: 'significant-buckets',
  fields: STRINGS,
  example: { field: 'message', background_filter: { range: { status: { lt: 400 } } } },
  options: () =>
    z.strictObject({
      field: fieldOption(),
      filter_duplicate_text: flag()
        .default(false)
        .describe('Leaves out runs of six words or more that were seen before.'),
      source_fields: z
        .array(fieldOption())
        .optional()
        .meta({ description: 'The fields that hold the text, if not `field` itself.', ...advanced }),
      ...significanceOptions(),
    }),
  collector(options, context) {
    const { field, source_fields: sources, filter_duplicate_text: dropsDuplicates } = options;
    const values = openText(field, 'words', context);
    const own = values.keys();
    const reread =
      sources || dropsDuplicates
        ? new RereadWords(field, sources ?? [field], dropsDuplicates, context)
        : undefined;
    const keys = reread ?? own;
    const terms: Significant = {
      keys,
      accepts: termFilter(options, values, keys, context),
      background(segments, filter) {
        const found = backgroundOf(values, own, segments, filter, context);
        return reread
          ? { ...found, count: (key) => found.count(keyAmong(own.dictionaries!, reread.value(key))) }
          : found;
      },
      write: (key) => ({ key: keys.value(key) }),
      typedName: 'sigsterms',
    };
    const collector = significanceCollector(terms, options, context);
    return dropsDuplicates ? inIndexOrder(context, collector) : collector;
  },
});
