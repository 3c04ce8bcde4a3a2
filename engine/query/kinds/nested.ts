import { z } from 'zod';
import { startOf } from '../../columns/column.ts';
import { consecutive, isConsecutive, NOTHING, Scratch } from '../../columns/runs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { childrenColumn } from '../../segment/names.ts';
import type { Segment } from '../../segment/segment.ts';
import { allocate } from '../../threads/budget.ts';
import {
  foldScore,
  innerQueryOptions,
  reportInnerHits,
  scoreModeOption,
  type ScoreMode,
} from '../inner-scores.ts';
import { ClauseScorer, keeping, NONE, nothing } from '../matchers.ts';
import { defineQuery, type Matcher } from '../query.ts';

/** Row `r` of the path `outer` has the rows of `path` from `offsets[r]` up to `offsets[r + 1]`, at any depth. */
export function descendantOffsets(segment: Segment, outer: string, path: string): Int32Array {
  const parent = segment.index.mapping.nestedPathOf(path);
  const children = segment.stored(childrenColumn(path));
  if (parent === outer && children?.offsets) return children.offsets;
  return segment.derived(`descendants/${JSON.stringify([outer, path])}`, () => {
    const offsets = allocate(Int32Array, segment.rowsOf(outer) + 1);
    if (!children) return { offsets };
    const parents =
      parent === outer ? consecutive(0, offsets.length) : descendantOffsets(segment, outer, parent);
    for (let row = 0; row < offsets.length; row++) offsets[row] = startOf(children, parents[row]);
    return { offsets };
  }).offsets;
}

function matchParents(inner: Matcher, offsets: Int32Array, mode: ScoreMode): Matcher {
  const childScratch = new Scratch(Int32Array);
  const scorer = new ClauseScorer();
  function childrenOf(docs: Int32Array): Int32Array {
    const [first, end] = [offsets[docs[0]], offsets[docs[docs.length - 1] + 1]];
    if (isConsecutive(docs)) return consecutive(first, end);
    const children = childScratch.take(end - first);
    let count = 0;
    for (let at = 0; at < docs.length; at++) {
      if (at > 0 && docs[at] === docs[at - 1]) continue;
      for (let child = offsets[docs[at]]; child < offsets[docs[at] + 1]; child++) children[count++] = child;
    }
    return children.subarray(0, count);
  }
  return {
    ...keeping((docs, kept) => {
      const children = childrenOf(docs);
      const matches = children.length > 0 ? inner.select(children) : NOTHING;
      let count = 0;
      for (let at = 0, next = 0; at < docs.length; at++) {
        while (next < matches.length && matches[next] < offsets[docs[at]]) next++;
        if (next === matches.length) break;
        kept[count] = docs[at];
        count += Number(matches[next] < offsets[docs[at] + 1]);
      }
      return count;
    }),
    score(docs, out) {
      if (mode === 'none') return void out.fill(0);
      const children = childrenOf(docs);
      const { places, scores } = scorer.score(inner, children);
      for (let at = 0, next = 0; at < docs.length; at++) {
        let [folded, count] = [0, 0];
        while (next < places.length && children[places[next]] < offsets[docs[at] + 1]) {
          folded = foldScore(mode, folded, count++, scores[next++]);
        }
        out[at] = count === 0 ? out[at - 1] : mode === 'avg' ? folded / count : folded;
      }
    },
  };
}

export const nested = defineQuery({
  summary: 'Matches documents with a nested object that matches a query.',
  example: { path: 'lines', query: { match_all: {} }, ignore_unmapped: true },
  options: () =>
    innerQueryOptions().extend({
      path: z.string().meta({ description: 'The nested field.', 'x-holds': 'nested-path' }),
      score_mode: scoreModeOption('avg'),
    }),
  compile({ path, query, score_mode, inner_hits, ignore_unmapped }, context) {
    const outer = context.nestedPath;
    if (!context.index.mapping.isNested(path)) {
      if (ignore_unmapped) return nothing;
      throw badRequest(`[${path}] is not a nested field`);
    }
    const inner = context.compileApart(query, ['query'], path);
    context.sought.push(...inner.sought);
    reportInnerHits(context, inner_hits, { ...inner, kind: 'nested', target: path });
    return (segment) => {
      const isBelow = outer === '' || path.startsWith(`${outer}.`);
      const matcher = isBelow && segment.rowsOf(path) > 0 ? inner.query(segment) : NONE;
      return matcher === NONE
        ? NONE
        : matchParents(matcher, descendantOffsets(segment, outer, path), score_mode);
    };
  },
});
