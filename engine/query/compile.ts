import type { z } from 'zod';
import type { Field } from '../mapping/field.ts';
import { at, badRequest, type RequestPath } from '../protocol/errors.ts';
import { getOwn, isJsonObject, type Json } from '../protocol/json.ts';
import { checkLimit } from '../protocol/limits.ts';
import { parseObject, parseOptions } from '../protocol/options.ts';
import { didYouMean } from '../protocol/suggestions.ts';
import type { IndexReader } from '../segment/reader.ts';
import type { SegmentIndex } from '../segment/segment.ts';
import { checkpoint } from '../threads/cancel.ts';
import { isRuntime } from '../values/runtime-definitions.ts';
import { boosted } from './matchers.ts';
import { onlyEntry, type Findings, type Query, type QueryContext, type QueryKind } from './query.ts';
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
  findings(index: SegmentIndex): Findings;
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
  const byIndex = new Map<SegmentIndex, Findings & { query: Query }>(
    indices.map((index) => {
      let clauses = 0;
      const count = (more: number) => {
        checkpoint();
        checkLimit('clauses', (clauses += more));
      };
      return [
        index,
        compileApart(json, path, 1, { index, now, nestedPath, boost: 1, count, shared: { scripts: 0 } }),
      ];
    }),
  );
  return {
    open: (segment) => byIndex.get(segment.index)!.query(segment),
    named: (index) => byIndex.get(index)!.named,
    findings: (index) => byIndex.get(index)!,
  };
}

type Scope = Pick<QueryContext, 'index' | 'now' | 'nestedPath' | 'boost' | 'count'> & {
  readonly shared: { scripts: number };
};

function compileApart(json: Json, path: RequestPath, depth: number, scope: Scope) {
  const findings: Findings = { named: new Map(), sought: [], innerHits: [] };
  return { ...findings, query: compileClause(json, path, depth, { ...scope, ...findings }) };
}

function compileClause(json: Json, outerPath: RequestPath, depth: number, outer: Scope & Findings): Query {
  checkLimit('queryDepth', depth);
  outer.count(1);
  const [name, body] = onlyEntry(parseObject(json, outerPath), 'kind of query', outerPath);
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
  const scope = { ...outer, boost: outer.boost * (options.boost ?? 1) };
  const runtimeFields: Field[] = [];
  const { shared } = scope;
  const scriptsBefore = shared.scripts;
  const context: QueryContext = {
    ...scope,
    path,
    field(fieldName) {
      const field = scope.index.mapping.field(fieldName);
      if (field?.nestedPath !== scope.nestedPath) return undefined;
      if (!isRuntime(field)) return field;
      runtimeFields.push(field);
      return { ...field, tolerant: true };
    },
    compile: (inner, steps) => compileClause(inner, [...path, ...steps], depth + 1, scope),
    compileApart: (inner, steps, nestedPath) =>
      compileApart(inner, [...path, ...steps], depth + 1, { ...scope, nestedPath }),
  };
  const plain = at(path, () => kind.compile(options, context));
  const weighted = options.boost === undefined ? plain : boosted(plain, options.boost);
  if (name.startsWith('script') || runtimeFields.length > 0) shared.scripts++;
  const query = shared.scripts > scriptsBefore ? scripted(weighted, runtimeFields) : weighted;
  if (options._name !== undefined) scope.named.set(options._name, query);
  return query;
}

function parseKindOptions(kind: QueryKind, body: Json, path: RequestPath): CommonOptions {
  if (!schemas.has(kind)) schemas.set(kind, kind.options());
  const schema = schemas.get(kind) as z.ZodType<CommonOptions>;
  if (kind.shorthand === undefined) return parseOptions(schema, body, path);
  const [field, given] = onlyEntry(parseObject(body, path), 'field', path);
  const options = parseOptions(schema, isJsonObject(given) ? given : { [kind.shorthand]: given }, [
    ...path,
    field,
  ]);
  return Object.assign(options, { field });
}
