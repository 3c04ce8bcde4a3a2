import { z } from 'zod';
import { hasBit } from '../../columns/bitset.ts';
import { rankOf, textAt } from '../../columns/dictionary.ts';
import { startOf } from '../../columns/column.ts';
import type { Field } from '../../mapping/field.ts';
import { luceneRegexp } from '../../mapping/patterns.ts';
import { suggestionOf } from '../../mapping/types/completion.ts';
import { flag, integer } from '../../protocol/options.ts';
import { editsAllowed, fuzzinessOption, fuzzyTerms } from '../../query/text/fuzzy-terms.ts';
import type { Segment } from '../../segment/segment.ts';
import { adjustTerms } from '../../segment/views.ts';
import { pinning } from '../../threads/cache.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { compareValues } from '../../values/interned.ts';

export function completionOptions() {
  const fuzzy = z.strictObject({
    fuzziness: fuzzinessOption().default('AUTO'),
    transpositions: flag().default(true),
    min_length: integer().default(3),
    prefix_length: integer().default(1),
    unicode_aware: flag().optional(),
  });
  return z.strictObject({
    field: z.string(),
    size: integer(1).default(5),
    skip_duplicates: flag().default(false),
    fuzzy: z.union([fuzzy, flag().transform((on) => (on ? fuzzy.parse({}) : undefined))]).optional(),
    regex: z.strictObject({ flags: z.string().optional() }).optional(),
    shard_size: integer().optional(),
  });
}

type Options = z.output<ReturnType<typeof completionOptions>>;

export interface Completion {
  readonly text: string;
  readonly weight: number;
  readonly segment: number;
  readonly row: number;
}

/** Parts a suggestion's analysed form from the stored term after it. */
const SEPARATOR = '\u0001';

/** The form in which inputs and prefixes are compared: their tokens, joined. */
function analyzed(text: string, field: Field, segment: Segment, analyzer = field.options.analyzer): string {
  const tokens = segment.index.mapping.analysis.analyzer(analyzer as string).analyze(text);
  return tokens.map(({ term }) => term).join(field.options.preserve_separators ? ' ' : '');
}

/** What an analysed form must start with, and the test that it must then pass. */
function wantedForms(
  text: string,
  isRegex: boolean,
  { fuzzy, regex }: Options,
): { start: string; test: (form: string) => boolean } {
  if (isRegex) {
    const pattern = luceneRegexp(`(${text}).*`, regex?.flags);
    return { start: '', test: (form) => pattern.test(form) };
  }
  if (!fuzzy || text.length < fuzzy.min_length) return { start: text, test: () => true };
  const most = editsAllowed(fuzzy.fuzziness, text);
  const near = fuzzyTerms(text, {
    most,
    prefixLength: fuzzy.prefix_length,
    transpositions: fuzzy.transpositions,
  });
  const lengths = Array.from({ length: 2 * most + 1 }, (_, at) => text.length - most + at);
  return {
    start: Array.from(text).slice(0, fuzzy.prefix_length).join(''),
    test: (form) => lengths.some((length) => near.has(form.slice(0, length))),
  };
}

function completionsIn(
  segment: Segment,
  place: number,
  text: string,
  isRegex: boolean,
  options: Options,
): Completion[] {
  const field = segment.index.mapping.field(options.field);
  const stored = field && segment.stored(field.column);
  if (!stored) return [];
  const forms = segment.derived(`completions/${field.name}`, () =>
    adjustTerms(stored, segment.storedDictionary(field.column), (term) => {
      const input = suggestionOf(term).input.slice(0, Number(field.options.max_input_length));
      return analyzed(input, field, segment) + SEPARATOR + term;
    }),
  );
  const { start, test } = wantedForms(
    isRegex ? text : analyzed(text, field, segment, field.options.search_analyzer),
    isRegex,
    options,
  );
  const [from, to] = [Buffer.from(start), Buffer.from([...Buffer.from(start), 0xff])].map((term) =>
    rankOf(forms, term),
  );
  const live = segment.live();
  const found: Completion[] = [];
  for (let row = 0; row < forms.rows && from < to; row++) {
    for (let at = startOf(forms, row); at < startOf(forms, row + 1); at++) {
      if (forms.codes[at] < from || forms.codes[at] >= to || (live && !hasBit(live, row))) continue;
      checkpoint();
      const entry = textAt(forms, forms.codes[at]);
      const cut = entry.indexOf(SEPARATOR);
      const { input, weight } = suggestionOf(entry.slice(cut + 1));
      if (test(entry.slice(0, cut))) found.push({ text: input, weight, segment: place, row });
    }
  }
  return found;
}

const heaviestFirst = (a: Completion, b: Completion) =>
  b.weight - a.weight || compareValues(a.text, b.text) || a.segment - b.segment || a.row - b.row;

/** The heaviest inputs that start with the text, one for each document. */
export function completions(
  text: string,
  isRegex: boolean,
  options: Options,
  segments: readonly Segment[],
): Completion[] {
  const all = segments.flatMap((segment, place) =>
    pinning(() => completionsIn(segment, place, text, isRegex, options)),
  );
  const chosen: Completion[] = [];
  for (const one of all.sort(heaviestFirst)) {
    const repeats = ({ text: shown, segment, row }: Completion) =>
      (segment === one.segment && row === one.row) || (options.skip_duplicates && shown === one.text);
    if (!chosen.some(repeats)) chosen.push(one);
    if (chosen.length === options.size) break;
  }
  return chosen;
}
