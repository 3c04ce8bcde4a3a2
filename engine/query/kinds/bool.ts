import { flag } from '../../protocol/options.ts';
import { combine, minimumShouldMatchOption, requiredClauses } from '../combine.ts';
import { everything } from '../matchers.ts';
import { commonOptions, defineQuery, queriesOption, unsought } from '../query.ts';

export const bool = defineQuery({
  summary: 'Combines queries.',
  example: { filter: [{ term: { service: 'checkout' } }], must_not: [{ term: { status: 200 } }] },
  options: () =>
    commonOptions().extend({
      filter: queriesOption().describe('All must match, without scoring.'),
      must: queriesOption().describe('All must match, and their scores add up.'),
      should: queriesOption().describe('Some must match, and their scores add up.'),
      must_not: queriesOption().describe('None may match.'),
      minimum_should_match: minimumShouldMatchOption(),
      adjust_pure_negative: flag()
        .refine(Boolean, 'only true is supported')
        .optional()
        .meta({ 'x-advanced': true }),
    }),
  compile(options, context) {
    const compile = (role: 'must' | 'filter' | 'should' | 'must_not') =>
      options[role].map((clause, at) => context.compile(clause, [role, at]));
    const [must, filter, should] = [compile('must'), compile('filter'), compile('should')];
    const mustNot = unsought(context, () => compile('must_not'));
    if (must.length + filter.length + should.length + mustNot.length === 0) return everything;
    return combine({
      must,
      filter,
      should,
      mustNot,
      least: requiredClauses(options.minimum_should_match, should.length),
    });
  },
});
