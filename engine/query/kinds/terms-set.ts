import { z } from 'zod';
import { decode, startOf } from '../../columns/column.ts';
import { badRequest } from '../../protocol/errors.ts';
import { scalar } from '../../protocol/options.ts';
import { compileScript, scriptOption, toNumber } from '../../script/compile.ts';
import type { Segment } from '../../segment/segment.ts';
import { ANY_VALUES, fieldOption } from '../../values/open.ts';
import { scriptDocuments } from '../../values/script-documents.ts';
import { combine, minimumShouldMatchOption, requiredClauses } from '../combine.ts';
import { equalTo } from '../leaves.ts';
import { keeping, NONE, tallying } from '../matchers.ts';
import { commonOptions, defineFieldQuery, type QueryContext } from '../query.ts';

const options = () =>
  commonOptions().extend({
    terms: z.array(scalar()).describe('The values to find.'),
    minimum_should_match: minimumShouldMatchOption(),
    minimum_should_match_field: fieldOption()
      .optional()
      .meta({ description: 'Holds how many of them a document needs.', 'x-holds': 'field' }),
    minimum_should_match_script: scriptOption()
      .optional()
      .describe('Gives how many, from `params.num_terms` and the document.'),
  });

/** How many of the terms each row needs. */
function requirement(
  given: z.output<ReturnType<typeof options>>,
  context: QueryContext,
): (segment: Segment) => (row: number) => number {
  const {
    terms,
    minimum_should_match: rule,
    minimum_should_match_field: name,
    minimum_should_match_script: script,
  } = given;
  if ([rule, name, script].filter((option) => option !== undefined).length !== 1) {
    throw badRequest(
      'give one of [minimum_should_match], [minimum_should_match_field] and [minimum_should_match_script]',
    );
  }
  if (script) {
    const compiled = compileScript(script, 'terms_set', [...context.path, 'minimum_should_match_script']);
    const params = compiled.paramsWith({ num_terms: terms.length }, 'int');
    return (segment) => {
      const run = compiled.bind(scriptDocuments(segment, context.nestedPath));
      return (row) => Math.trunc(toNumber(run(row, params)) ?? Infinity);
    };
  }
  if (name === undefined) {
    const needed = requiredClauses(rule, terms.length);
    return () => () => needed;
  }
  const field = context.field(name);
  if (field?.family !== 'number') throw badRequest(`[${name}] is not a field of numbers`);
  return (segment) => {
    const column = segment.column(field);
    return (row) =>
      column && startOf(column, row) < startOf(column, row + 1)
        ? Math.trunc(decode(column, column.codes[startOf(column, row)]))
        : Infinity;
  };
}

export const termsSet = defineFieldQuery({
  summary: 'Matches documents that have enough of several exact values.',
  fields: ANY_VALUES,
  example: { tags: { terms: ['mobile', 'canary', 'slow'], minimum_should_match: 2 } },
  shorthand: 'terms',
  options,
  compile(field, given, context) {
    context.count(given.terms.length);
    const should = given.terms.map((value) => equalTo(field, value, context));
    const [any, neededIn] = [combine({ should, least: 1 }), requirement(given, context)];
    return (segment) => {
      const scoring = any(segment);
      if (scoring === NONE) return NONE;
      const [matchers, needed] = [should.map((query) => query(segment)), neededIn(segment)];
      const talliesOf = tallying(matchers);
      return {
        ...keeping((docs, kept) => {
          const tallies = talliesOf(docs);
          let count = 0;
          for (let at = 0; at < docs.length; at++)
            if (tallies[at] > 0 && tallies[at] >= needed(docs[at])) kept[count++] = docs[at];
          return count;
        }),
        score: (docs, scores) => scoring.score(docs, scores),
      };
    };
  },
});
