import { z } from 'zod';
import { badRequest, EngineError } from '../protocol/errors.ts';
import { matchesGlob } from '../protocol/filter-path.ts';
import { flag, jsonObject, scalar } from '../protocol/options.ts';
import { didYouMean } from '../protocol/suggestions.ts';

export const aliasOptions = z.strictObject({
  filter: jsonObject().optional(),
  index_routing: scalar().transform(String).optional(),
  search_routing: scalar().transform(String).optional(),
  is_write_index: flag().optional(),
});

export type AliasOptions = z.output<typeof aliasOptions>;

/** One alias of one index. It follows the index's name, so it outlives an import that replaces the index. */
export interface Alias extends AliasOptions {
  readonly alias: string;
  readonly index: string;
}

/** The URL parameters of every route that takes a list of indices. */
export const indexListParams = {
  ignore_unavailable: z.stringbool({ truthy: ['', 'true'], falsy: ['false'] }).optional(),
  allow_no_indices: z.stringbool({ truthy: ['', 'true'], falsy: ['false'] }).optional(),
  expand_wildcards: z
    .string()
    .regex(/^((all|open|closed|hidden|none),?)+$/, 'expected all, open, closed, hidden or none')
    .optional(),
};

export type IndexListOptions = z.output<z.ZodObject<typeof indexListParams>>;

export const noSuchIndex = (name: string, known: readonly string[] = []) =>
  new EngineError(404, 'index_not_found_exception', `no such index [${name}]${didYouMean(name, known)}`);

/** Each index that an expression names, with the aliases that led to it. One with no options stands for its own name. */
export function resolveNames(
  expression: string,
  indices: readonly string[],
  aliases: readonly Alias[],
  { ignore_unavailable = false, allow_no_indices = true, expand_wildcards = 'open' }: IndexListOptions,
): Map<string, Alias[]> {
  const names = [...indices.map((index): Alias => ({ alias: index, index })), ...aliases];
  const expands = /all|open/.test(expand_wildcards);
  let found: Alias[] = [];
  for (const [at, part] of expression.split(',').entries()) {
    const pattern = part === '_all' ? '*' : part;
    if (at > 0 && pattern.startsWith('-')) {
      found = found.filter(
        ({ alias, index }) => ![alias, index].some((name) => matchesGlob(pattern.slice(1), name)),
      );
      continue;
    }
    const isWild = pattern.includes('*');
    const matches = names.filter(({ alias }) => (expands || !isWild) && matchesGlob(pattern, alias));
    if (matches.length === 0 && !(isWild ? allow_no_indices : ignore_unavailable)) {
      throw noSuchIndex(
        part,
        names.map(({ alias }) => alias),
      );
    }
    found.push(...matches);
  }
  if (found.length === 0 && !allow_no_indices) throw noSuchIndex(expression);
  return Map.groupBy(new Set(found), ({ index }) => index);
}

/** Of the indices under one alias, the one that a write, or a read by id, goes to. */
export function chooseOne(name: string, members: readonly Alias[], writes: boolean): Alias {
  const marked = writes ? members.find(({ is_write_index }) => is_write_index) : undefined;
  if (marked) return marked;
  if (members.length === 1 && !(writes && members[0].is_write_index === false)) return members[0];
  const advice = writes ? 'mark one with [is_write_index]' : 'name one of them';
  throw badRequest(
    `the alias [${name}] stands for [${members.map(({ index }) => index).join(', ')}]; ${advice}`,
  );
}
