import { z } from 'zod';
import type { Field } from '../../mapping/field.ts';
import { parentOf, relationsOf } from '../../mapping/types/join.ts';
import { badRequest } from '../../protocol/errors.ts';
import { getOwn } from '../../protocol/json.ts';
import { flag, integer, scalar } from '../../protocol/options.ts';
import { combine } from '../combine.ts';
import { byRelatives, familyField, inRelations, joinFieldOf } from '../families.ts';
import {
  ignoreUnmappedOption,
  innerQueryOptions,
  reportInnerHits,
  scoreModeOption,
} from '../inner-scores.ts';
import { equalTo } from '../leaves.ts';
import { nothing } from '../matchers.ts';
import { commonOptions, defineQuery, type Query, type QueryContext } from '../query.ts';

type InnerOptions = z.output<ReturnType<typeof innerQueryOptions>>;

const childOption = () => z.string().describe('The children’s relation in the join field.');

/** Builds a query from the join field, if that has `relation` in this `role`. */
function withJoin(
  relation: string,
  role: 'child' | 'parent',
  ignoreUnmapped: boolean,
  context: QueryContext,
  build: (join: Field, parent: string) => Query,
): Query {
  const join = joinFieldOf(context.index.mapping);
  const relations = join ? relationsOf(join) : {};
  const parent = role === 'child' ? parentOf(relations, relation) : getOwn(relations, relation) && relation;
  if (join && parent !== undefined) return context.nestedPath === '' ? build(join, parent) : nothing;
  if (ignoreUnmapped) return nothing;
  throw badRequest(
    join ? `[${relation}] is not a ${role} relation of [${join.name}]` : 'the index has no [join] field',
  );
}

function compileRelatives(
  join: Field,
  kind: 'child' | 'parent',
  target: string,
  options: InnerOptions,
  context: QueryContext,
): Query {
  const inner = context.compileApart(options.query, ['query'], '');
  const query = combine({ must: [inner.query], filter: [inRelations(join, [target])] });
  reportInnerHits(context, options.inner_hits, { ...inner, query, kind, target });
  return query;
}

export const hasChild = defineQuery({
  summary: 'Matches parents whose children match a query.',
  example: { type: 'answer', query: { match_all: {} }, ignore_unmapped: true },
  options: () =>
    innerQueryOptions().extend({
      type: childOption(),
      score_mode: scoreModeOption('none'),
      min_children: integer().default(1).describe('How many children must match.'),
      max_children: integer().optional().describe('How many children may match.'),
    }),
  compile(options, context) {
    const { type, min_children, max_children: most = Infinity, score_mode: mode } = options;
    if (most < min_children) throw badRequest('[max_children] is less than [min_children]');
    return withJoin(type, 'child', options.ignore_unmapped, context, (join, parent) => {
      const relatives = compileRelatives(join, 'child', type, options, context);
      const [family, members] = [familyField(join, parent), inRelations(join, [parent])];
      return byRelatives(
        { family, relatives, members, least: Math.max(1, min_children), most, mode },
        context,
      );
    });
  },
});

export const hasParent = defineQuery({
  summary: 'Matches children whose parent matches a query.',
  example: { parent_type: 'question', query: { match_all: {} }, ignore_unmapped: true },
  options: () =>
    innerQueryOptions().extend({
      parent_type: z.string().describe('The parent’s relation in the join field.'),
      score: flag().default(false).describe('Gives each child its parent’s score.'),
    }),
  compile: (options, context) =>
    withJoin(options.parent_type, 'parent', options.ignore_unmapped, context, (join, parent) => {
      const relatives = compileRelatives(join, 'parent', parent, options, context);
      const [family, members] = [familyField(join, parent), inRelations(join, relationsOf(join)[parent])];
      return byRelatives(
        { family, relatives, members, least: 1, most: Infinity, mode: options.score ? 'max' : 'none' },
        context,
      );
    }),
});

export const parentId = defineQuery({
  summary: 'Matches the children of one parent.',
  example: { type: 'answer', id: '1', ignore_unmapped: true },
  options: () =>
    commonOptions().extend({
      type: childOption(),
      id: scalar().describe('The parent’s id.'),
      ignore_unmapped: ignoreUnmappedOption(),
    }),
  compile: ({ type, id, ignore_unmapped }, context) =>
    withJoin(type, 'child', ignore_unmapped, context, (join, parent) =>
      combine({
        must: [equalTo(familyField(join, parent), id, context)],
        filter: [inRelations(join, [type])],
      }),
    ),
});
