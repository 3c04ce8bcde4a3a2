/** What the kinds that match by other rows have in common: `nested`, `has_child` and `has_parent`. */

import { z } from 'zod';
import { badRequest } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import { flag, jsonObject } from '../protocol/options.ts';
import { advanced } from '../values/open.ts';
import { commonOptions, queryOption, type InnerHits, type QueryContext } from './query.ts';

const SCORE_MODES = ['avg', 'sum', 'min', 'max', 'none'] as const;
export type ScoreMode = (typeof SCORE_MODES)[number];

export const scoreModeOption = (fallback: ScoreMode) =>
  z.enum(SCORE_MODES).default(fallback).describe('How the scores of several matches become one.');

export const ignoreUnmappedOption = () =>
  flag()
    .default(false)
    .meta({ description: 'Matches nothing, and does not fail, where this is not mapped.', ...advanced });

export const innerQueryOptions = () =>
  commonOptions().extend({
    query: queryOption().describe('What the other rows must match.'),
    inner_hits: jsonObject().optional().describe('Lists those matches under each hit.'),
    ignore_unmapped: ignoreUnmappedOption(),
  });

/** Adds the `count`th score, from 0, to those before it. An average is still to be divided. */
export function foldScore(mode: ScoreMode, folded: number, count: number, score: number): number {
  if (count === 0) return score;
  return mode === 'min' ? Math.min(folded, score) : mode === 'max' ? Math.max(folded, score) : folded + score;
}

/** Registers `inner_hits`. Without any, those of the inner query belong to the outer hits. */
export function reportInnerHits(
  context: QueryContext,
  options: JsonObject | undefined,
  inner: Omit<InnerHits, 'name' | 'options' | 'path'>,
): void {
  const name = typeof options?.name === 'string' ? options.name : inner.target;
  for (const request of options
    ? [{ ...inner, name, options, path: [...context.path, 'inner_hits'] }]
    : inner.innerHits) {
    if (context.innerHits.some((other) => other.name === request.name)) {
      throw badRequest(`two [inner_hits] are named [${request.name}]; give one another [name]`);
    }
    context.innerHits.push(request);
  }
}
