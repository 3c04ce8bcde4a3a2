import type { z } from 'zod';
import type { Field } from '../mapping/field.ts';
import { at, badRequest, type RequestPath } from '../protocol/errors.ts';
import { getOwn, isJsonObject, type Json } from '../protocol/json.ts';
import { checkLimit } from '../protocol/limits.ts';
import { jsonObject, parseOptions } from '../protocol/options.ts';
import { didYouMean } from '../protocol/suggestions.ts';
import type { IndexReader } from '../segment/reader.ts';
import type { SegmentIndex } from '../segment/segment.ts';
import { isRuntime, tolerant } from '../values/runtime-definitions.ts';
import { boosted } from './matchers.ts';
import { onlyEntry, type Query, type QueryContext, type QueryKind } from './query.ts';
import { QUERIES } from './registry.ts';
import { scripted } from './scripted.ts';

export interface QueryScope {
  readonly indices: readonly IndexReader[];
  readonly now: number;
  readonly nestedPath?: string;
}

/** A query for every index of a search, each compiled by its own mapping. */
export interface CompiledQuery {
  readonly open: Query;
  /** Its parts that have a `_name`. */
  named(index: SegmentIndex): ReadonlyMap<string, Query>;
}

interface CommonOptions {
  readonly boost?: number;
  readonly _name?: string;
}

const schemas = new Map<QueryKind, z.ZodType>();

export function compileQuery(
  json: Json,
  path: RequestPath,
  { indices, now, nestedPath = '' }: QueryScope,
): CompiledQuery {
  const byIndex = new Map<SegmentIndex, { query: Query; named: Map<string, Query> }>(
    indices.map((index) => {
      const shared = { index, now, named: new Map<string, Query>(), clauses: 0, scripts: 0 };
      return [index, { query: compileClause(json, path, nestedPath, 1, shared), named: shared.named }];
    }),
  );
  return {
    open: (segment) => byIndex.get(segment.index)!.query(segment),
    named: (index) => byIndex.get(index)!.named,
  };
}

type Shared = Pick<QueryContext, 'index' | 'now' | 'named'> & { clauses: number; scripts: number };

function compileClause(
  json: Json,
  outerPath: RequestPath,
  nestedPath: string,
  depth: number,
  shared: Shared,
): Query {
  checkLimit('queryDepth', depth);
  checkLimit('clauses', ++shared.clauses);
  const [name, body] = onlyEntry(parseOptions(jsonObject(), json, outerPath), 'kind of query', outerPath);
  const kind = getOwn(QUERIES, name);
  if (!kind) {
    throw badRequest(
      `unknown query [${name}]${didYouMean(name, Object.keys(QUERIES))}`,
      outerPath,
      'parsing_exception',
    );
  }
  const path = [...outerPath, name];
  const options = parseKindOptions(kind, body, path);
  const { index, now, named } = shared;
  const runtimeFields: Field[] = [];
  const scriptsBefore = shared.scripts;
  const context: QueryContext = {
    index,
    now,
    named,
    path,
    nestedPath,
    field(fieldName) {
      const field = index.mapping.field(fieldName);
      if (isRuntime(field)) runtimeFields.push(field);
      return field?.nestedPath === nestedPath ? tolerant(field) : undefined;
    },
    compile: (inner, steps, innerPath = nestedPath) =>
      compileClause(inner, [...path, ...steps], innerPath, depth + 1, shared),
  };
  const plain = at(path, () => kind.compile(options, context));
  const weighted = options.boost === undefined ? plain : boosted(plain, options.boost);
  if (name.startsWith('script') || runtimeFields.length > 0) shared.scripts++;
  const query = shared.scripts > scriptsBefore ? scripted(weighted, runtimeFields) : weighted;
  if (options._name !== undefined) named.set(options._name, query);
  return query;
}

function parseKindOptions(kind: QueryKind, body: Json, path: RequestPath): CommonOptions {
  if (!schemas.has(kind)) schemas.set(kind, kind.options());
  const schema = schemas.get(kind) as z.ZodType<CommonOptions>;
  if (kind.shorthand === undefined) return parseOptions(schema, body, path);
  const [field, given] = onlyEntry(parseOptions(jsonObject(), body, path), 'field', path);
  const options = parseOptions(schema, isJsonObject(given) ? given : { [kind.shorthand]: given }, [
    ...path,
    field,
  ]);
  return Object.assign(options, { field });
}
