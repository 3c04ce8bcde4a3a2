import { z } from 'zod';
import { badRequest, EngineError, type RequestPath } from '../protocol/errors.ts';
import { matchesGlob } from '../protocol/filter-path.ts';
import type { JsonObject } from '../protocol/json.ts';
import { modernizeSearch } from '../protocol/legacy/search.ts';
import { flag, oneOrMany, parseOptions, scalar } from '../protocol/options.ts';
import { compileQuery } from '../query/compile.ts';
import { IndexReader } from '../segment/reader.ts';
import { catalogue, type ListedIndex } from './catalogue.ts';
import { unlistIndex } from './lifecycle.ts';
import { aliasOptions, type Alias, type AliasOptions } from './names.ts';
import { checkName } from './valid-names.ts';

const definition = aliasOptions.extend({ routing: scalar().transform(String).optional() });
const names = () => oneOrMany(z.string()).default([]);
const ofIndices = { index: names(), indices: names() };
const ofAliases = { ...ofIndices, alias: names(), aliases: names() };

const actionSchema = z.strictObject({
  add: definition.extend(ofAliases).optional(),
  remove: z.strictObject({ ...ofAliases, must_exist: flag().optional() }).optional(),
  remove_index: z.strictObject(ofIndices).optional(),
});

const requestSchema = z.strictObject({ actions: z.array(actionSchema).min(1) });

function indicesOf(
  { index, indices }: z.output<z.ZodObject<typeof ofIndices>>,
  path: RequestPath,
): ListedIndex[] {
  if (index.length + indices.length === 0) throw badRequest('give [index] or [indices]', path);
  return catalogue().resolve([...index, ...indices].join(','), { allow_no_indices: false }, []);
}

function aliasesOf({ alias, aliases }: z.output<z.ZodObject<typeof ofAliases>>, path: RequestPath): string[] {
  if (alias.length + aliases.length === 0) throw badRequest('give [alias] or [aliases]', path);
  return [...alias, ...aliases];
}

function optionsOf(given: z.output<typeof definition>, index: ListedIndex, path: RequestPath): AliasOptions {
  const { routing, index_routing = routing, search_routing = routing, is_write_index } = given;
  const filter = given.filter && (modernizeSearch({ query: given.filter }).value.query as JsonObject);
  if (filter) {
    const indices = catalogue()
      .snapshots(index.name)
      .map((snapshot) => new IndexReader(snapshot));
    compileQuery(filter, [...path, 'filter'], { indices, now: Date.now() });
  }
  return { filter, index_routing, search_routing, is_write_index };
}

export const noSuchAlias = (names: readonly string[]) =>
  new EngineError(404, 'aliases_not_found_exception', `no such alias [${names.join(', ')}]`);

function checkAliases(aliases: readonly Alias[]): void {
  for (const [alias, members] of Map.groupBy(aliases, (member) => member.alias)) {
    checkName('alias', alias);
    if (catalogue().find(alias)) {
      throw badRequest(
        `invalid alias name [${alias}]: an index has that name`,
        [],
        'invalid_alias_name_exception',
      );
    }
    if (members.filter(({ is_write_index }) => is_write_index).length > 1) {
      throw badRequest(`the alias [${alias}] would have more than one write index`);
    }
  }
}

/** Carries out the body of `_aliases`, all or nothing. Returns the indices whose files are now to be removed. */
export function changeAliases(body: JsonObject): ListedIndex[] {
  const { actions } = parseOptions(requestSchema, body);
  return catalogue().records.transaction(() => {
    let aliases = catalogue().aliases();
    const removed: ListedIndex[] = [];
    const drop = (indices: readonly ListedIndex[], patterns: readonly string[]) => {
      const { length } = aliases;
      const isNamed = ({ alias, index }: Alias) =>
        indices.some(({ name }) => name === index) &&
        patterns.some((pattern) => matchesGlob(pattern === '_all' ? '*' : pattern, alias));
      aliases = aliases.filter((member) => !isNamed(member));
      return aliases.length < length;
    };
    for (const [at, { add, remove, remove_index }] of actions.entries()) {
      const path = ['actions', at];
      if (remove && !drop(indicesOf(remove, path), aliasesOf(remove, path))) {
        if (remove.must_exist ?? actions.length === 1) throw noSuchAlias(aliasesOf(remove, path));
      }
      if (remove_index) removed.push(...indicesOf(remove_index, path));
      if (!add) continue;
      for (const index of indicesOf(add, path)) {
        drop([index], aliasesOf(add, path));
        const options = optionsOf(add, index, [...path, 'add']);
        aliases.push(...aliasesOf(add, path).map((alias) => ({ alias, index: index.name, ...options })));
      }
    }
    drop(removed, ['*']);
    for (const index of removed) unlistIndex(index);
    checkAliases(aliases);
    catalogue().setAliases(aliases);
    return removed;
  });
}
