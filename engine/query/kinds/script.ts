import { kernel } from '../../columns/kernel.ts';
import { Scratch } from '../../columns/runs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { number } from '../../protocol/options.ts';
import { compileScript, scriptOption } from '../../script/compile.ts';
import { scriptDocuments } from '../../values/script-documents.ts';
import { keeping, NONE } from '../matchers.ts';
import { commonOptions, defineQuery, queryOption } from '../query.ts';

const keepFrom = kernel((docs: Int32Array, results: Float64Array, least: number, kept: Int32Array) => {
  let count = 0;
  for (let at = 0; at < docs.length; at++) {
    kept[count] = docs[at];
    count += Number(results[at] >= least);
  }
  return count;
});

/** Matches the documents whose result is at least `least`. */
function atLeast(least: number, resultsOf: (docs: Int32Array) => Float64Array) {
  return keeping((docs, kept) => keepFrom(docs, resultsOf(docs), least, kept));
}

export const script = defineQuery({
  summary: 'Matches the documents for which a script gives true.',
  example: { script: "doc['bytes'].value % 2 == 0" },
  options: () => commonOptions().extend({ script: scriptOption().describe('Gives a boolean.') }),
  compile(options, { path, nestedPath }) {
    const compiled = compileScript(options.script, 'filter', [...path, 'script']);
    const scratch = new Scratch(Float64Array);
    return (segment) => {
      const { fill } = compiled.runner({ documents: scriptDocuments(segment, nestedPath) });
      return atLeast(1, (docs) => {
        const results = scratch.take(docs.length);
        fill(results, docs);
        return results;
      });
    };
  },
});

export const scriptScore = defineQuery({
  summary: 'Scores the matches of a query by a script.',
  example: { query: { match_all: {} }, script: "Math.log(2 + doc['bytes'].value)" },
  options: () =>
    commonOptions().extend({
      query: queryOption().describe('Selects the documents, and gives `_score`.'),
      script: scriptOption().describe('Gives a score of 0 or more.'),
      min_score: number().optional().describe('Drops the documents that score less.'),
    }),
  compile(options, context) {
    const path = [...context.path, 'script'];
    const inner = context.compile(options.query, ['query']);
    const compiled = compileScript(options.script, 'score', path);
    const [given, results] = [new Scratch(Float32Array), new Scratch(Float64Array)];
    return (segment) => {
      const matcher = inner(segment);
      if (matcher === NONE) return NONE;
      const { fill } = compiled.runner({ documents: scriptDocuments(segment, context.nestedPath) });
      const scoresOf = (docs: Int32Array) => {
        const [before, after] = [given.take(docs.length), results.take(docs.length)];
        if (compiled.uses('_score')) matcher.score(docs, before);
        fill(after, docs, before);
        for (const score of after) {
          if (!(score >= 0))
            throw badRequest(`the script gave ${score}, and a score must be 0 or more`, path);
        }
        return after;
      };
      const { min_score, boost } = options;
      const boosted = (docs: Int32Array) => scoresOf(docs).map((score) => Math.fround(score * boost));
      const passing = min_score === undefined ? undefined : atLeast(Math.fround(min_score), boosted);
      return {
        select(docs) {
          const matches = matcher.select(docs);
          // Copied, since scoring may select again and so write over what the query returned.
          return passing && matches.length > 0 ? passing.select(matches.slice()) : matches;
        },
        score: (docs, scores) => scores.set(scoresOf(docs)),
      };
    };
  },
});
