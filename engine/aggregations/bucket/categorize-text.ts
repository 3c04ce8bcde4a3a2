import { z } from 'zod';
import { Analysis, stepOptions, type Steps } from '../../mapping/analysis/analysis.ts';
import { badRequest } from '../../protocol/errors.ts';
import { integer } from '../../protocol/options.ts';
import { allocate } from '../../threads/budget.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { advanced, fieldOption } from '../../values/open.ts';
import { openText, STRINGS } from '../../values/texts.ts';
import { Buckets } from '../framework/buckets.ts';
import { defineAggregation, type AggregationContext } from '../framework/kind.ts';
import { Categories, type Category } from './categorize-text/categories.ts';
import { hint, sizeOptions } from './terms/top-terms.ts';

const MOST_TOKENS = 100;

const DATE_WORDS = [
  ...'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' '),
  ...'January February March April May June July August September October November December'.split(' '),
].flatMap((name) => [name, name.slice(0, 3)]);

const defaultSteps = (patterns: readonly string[]): Steps => ({
  char_filter: [
    'first_line_with_letters',
    ...patterns.map((pattern) => ({ type: 'pattern_replace', pattern })),
  ],
  tokenizer: 'ml_standard',
  filter: [{ type: 'stop', stopwords: [...DATE_WORDS, 'GMT', 'UTC'] }],
});

const options = () =>
  z.strictObject({
    field: fieldOption(),
    ...sizeOptions(1),
    shard_size: hint(integer(-1)),
    shard_min_doc_count: hint(integer()),
    similarity_threshold: integer(1, 100)
      .default(70)
      .describe('The percentage of two messages’ words that must match.'),
    categorization_filters: z
      .array(z.string())
      .optional()
      .meta({ description: 'Regular expressions for the parts of a message to ignore.', ...advanced }),
    categorization_analyzer: z
      .union([z.string(), z.strictObject(stepOptions)])
      .optional()
      .meta({ description: 'An analyzer’s name, or its steps.', ...advanced }),
    max_unique_tokens: hint(integer(1, 100)),
    max_matched_tokens: hint(integer(1, 100)),
  });

function analyzerOf(given: z.output<ReturnType<typeof options>>, { indices, node }: AggregationContext) {
  const { categorization_analyzer: chosen, categorization_filters: patterns = [] } = given;
  if (chosen !== undefined && patterns.length > 0) {
    throw badRequest(
      '[categorization_filters] cannot be used with [categorization_analyzer]; use its [char_filter]',
    );
  }
  const analysis = indices.at(0)?.mapping.analysis ?? new Analysis(undefined);
  return typeof chosen === 'string'
    ? analysis.analyzer(chosen)
    : analysis.assemble(chosen ?? defaultSteps(patterns), node.path);
}

/** One owner's category as it is shown. */
interface Found {
  readonly category: Category;
  readonly bucket: number;
  longest: number;
}

function write({ category: { shared }, longest }: Found) {
  const literals = shared.map((token) => token.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return {
    key: shared.join(' '),
    regex: shared.length > 0 ? `.*?${literals.join('.+?')}.*?` : '.*',
    max_matching_length: Math.floor((longest * 11) / 10),
  };
}

export const categorizeText = defineAggregation({
  summary: 'A bucket for each kind of message, found by the words that messages share.',
  role: 'bucket',
  shape: 'term-buckets',
  fields: STRINGS,
  example: { field: 'message' },
  options,
  collector(given, context) {
    const keys = openText(given.field, 'whole', context).keys();
    const analyzer = analyzerOf(given, context);
    // Documents are counted by their whole message. Each distinct one is analysed once the threads have merged.
    const [messages, kinds] = [new Buckets(context, keys), new Buckets(context, keys)];
    const found: Found[][] = [];
    let owners = 0;

    function categorize(owner: number, targets: Int32Array): Found[] {
      const { counts, layout } = messages;
      const categories = new Categories(given.similarity_threshold / 100);
      const own: Found[] = [];
      const filled = layout.bucketsOf(owner).filter((bucket) => counts[bucket] > 0);
      filled.sort((a, b) => counts[b] - counts[a] || keys.compare(layout.keyOf(a), layout.keyOf(b)));
      for (const [place, bucket] of filled.entries()) {
        if (place % 256 === 0) checkpoint();
        const text = keys.value(layout.keyOf(bucket)) as string;
        const tokens = analyzer
          .analyze(text)
          .slice(0, MOST_TOKENS)
          .map(({ term }) => term);
        if (tokens.length === 0) continue;
        const category = categories.of(tokens);
        own[category.id] ??= {
          category,
          bucket: kinds.layout.bucket(owner, layout.keyOf(bucket)),
          longest: 0,
        };
        own[category.id].longest = Math.max(own[category.id].longest, text.length);
        targets[bucket] = own[category.id].bucket;
      }
      return own;
    }

    function gather(): void {
      // A message with no words goes to an owner of its own, which is never shown.
      kinds.grow(owners + 1);
      const targets = allocate(Int32Array, messages.layout.size).fill(kinds.layout.bucket(owners, 0));
      for (let owner = 0; owner < owners; owner++) found.push(categorize(owner, targets));
      if (targets.length > 0) kinds.absorb(messages, targets);
      context.pass.settle();
    }

    const collector = messages.collector({
      collect: (batch) => messages.collect(keys.read(batch)),
      result(owner) {
        if (found.length === 0) gather();
        const shown = found[owner]
          .filter(({ bucket }) => kinds.counts[bucket] >= given.min_doc_count)
          .sort((a, b) => kinds.counts[b.bucket] - kinds.counts[a.bucket])
          .slice(0, given.size);
        context.pass.countBuckets(shown.length);
        return { body: {}, buckets: shown.map((one) => kinds.show(one.bucket, write(one))) };
      },
    });
    return {
      ...collector,
      grow(count) {
        owners = count;
        collector.grow(count);
      },
    };
  },
});
