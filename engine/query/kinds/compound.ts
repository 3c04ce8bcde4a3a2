import { z } from 'zod';
import { Scratch } from '../../columns/runs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { parseJson } from '../../protocol/json.ts';
import { number } from '../../protocol/options.ts';
import { best } from '../combine.ts';
import { locate, NONE, unscored } from '../matchers.ts';
import { commonOptions, defineQuery, queriesOption, queryOption, unsought } from '../query.ts';

export const constantScore = defineQuery({
  summary: 'Gives every match of a filter the same score.',
  example: { filter: { term: { service: 'checkout' } }, boost: 2 },
  options: () => commonOptions().extend({ filter: queryOption().describe('What must match.') }),
  compile: ({ filter }, context) => unscored(context.compile(filter, ['filter'])),
});

export const disMax = defineQuery({
  summary: 'Matches any of several queries, and scores by the best.',
  example: { queries: [{ match: { message: 'timeout' } }, { term: { service: 'checkout' } }] },
  options: () =>
    commonOptions().extend({
      queries: queriesOption().describe('At least one must match.'),
      tie_breaker: number(z.number().min(0).max(1))
        .default(0)
        .describe('What the queries other than the best count for.'),
    }),
  compile: ({ queries, tie_breaker }, context) =>
    best(
      queries.map((query, at) => context.compile(query, ['queries', at])),
      tie_breaker,
    ),
});

export const boosting = defineQuery({
  summary: 'Matches one query, and lowers the score of what another matches.',
  example: {
    positive: { match: { message: 'request' } },
    negative: { term: { status: 200 } },
    negative_boost: 0.2,
  },
  options: () =>
    commonOptions().extend({
      positive: queryOption().describe('What must match.'),
      negative: queryOption().describe('What scores less.'),
      negative_boost: number(z.number().min(0)).describe('Multiplies the score of what `negative` matches.'),
    }),
  compile(options, context) {
    const positive = context.compile(options.positive, ['positive']);
    const negative = unsought(context, () => context.compile(options.negative, ['negative']));
    return (segment) => {
      const matcher = positive(segment);
      const demoting = matcher === NONE ? NONE : negative(segment);
      if (demoting === NONE) return matcher;
      const scratch = new Scratch(Int32Array);
      return {
        select: (docs) => matcher.select(docs),
        score(docs, scores) {
          matcher.score(docs, scores);
          const demoted = demoting.select(docs);
          const places = scratch.take(demoted.length);
          locate(docs, demoted, false, places);
          for (const place of places) scores[place] *= options.negative_boost;
        },
      };
    };
  },
});

export const wrapper = defineQuery({
  summary: 'Runs a query that is given as Base64.',
  example: { query: 'eyJ0ZXJtIjp7InN0YXR1cyI6NTAwfX0=' },
  options: () => commonOptions().extend({ query: z.string().describe('The query’s JSON, in Base64.') }),
  compile({ query }, context) {
    if (!/^[\w+/=\s-]+$/.test(query)) throw badRequest('[query] must be Base64');
    return context.compile(parseJson(Buffer.from(query, 'base64').toString()), ['query']);
  },
});
