/** The parts of a request's query that the search bar, the time picker and the pills show and edit. */
import type { RequestPath } from '../../../engine/protocol/errors.ts';
import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../../../engine/protocol/json.ts';
import { insertSource, prune, removeValue, setSource, setValue, sourceAt } from '../request/edits.ts';
import { headOf, parseRequest, requestOf, valueAt } from '../request/parse.ts';
import { printJson } from '../request/print.ts';

type Occurrence = 'must' | 'filter' | 'must_not';

export interface Clause {
  readonly query: JsonObject;
  readonly occurrence: Occurrence;
  /** Its place in the request or, while it is disabled, the comment that holds it. */
  readonly place: RequestPath | string;
}

const OCCURRENCES: Occurrence[] = ['must', 'filter', 'must_not'];
const BOOL = ['query', 'bool'];

/** A disabled clause waits in a comment, so that undo, saving and the editor need know nothing of it. */
const DISABLED = /^\/\/ disabled (must|filter|must_not): ([^\r\n]+)\r?\n/gm;

export const isDisabled = ({ place }: Clause) => typeof place === 'string';
export const isNegated = ({ occurrence }: Clause) => occurrence === 'must_not';
export const isKept = (clause: Clause) => !isDisabled(clause) && !isNegated(clause);

/** The top `bool`, unless it has `should`, whose meaning depends on which other clauses there are. */
function openBool(request: JsonObject): JsonObject | undefined {
  const bool = valueAt(request, BOOL);
  return isJsonObject(bool) && !('should' in bool) ? bool : undefined;
}

const matchesAll = (query: Json | undefined) => ['', 'match_all'].includes(headOf(query)[0]);

export function clausesOf(request: JsonObject): Clause[] {
  const clause = (query: Json | undefined, occurrence: Occurrence, place: RequestPath): Clause[] =>
    isJsonObject(query) && (occurrence === 'must_not' || !matchesAll(query))
      ? [{ query, occurrence, place }]
      : [];
  const bool = openBool(request);
  if (!bool) return clause(request.query, 'must', ['query']);
  return OCCURRENCES.flatMap((occurrence) => {
    const held = bool[occurrence];
    if (!Array.isArray(held)) return clause(held, occurrence, [...BOOL, occurrence]);
    return held.flatMap((query, at) => clause(query, occurrence, [...BOOL, occurrence, at]));
  });
}

export function disabledClausesOf(text: string): Clause[] {
  return [...text.matchAll(DISABLED)].flatMap(([place, occurrence, json]) => {
    const { request: query } = parseRequest(json);
    return query ? [{ query, occurrence: occurrence as Occurrence, place }] : [];
  });
}

/** Adds a clause, in place of any that has the same query. */
export function addClause(text: string, query: JsonObject, occurrence: Occurrence = 'filter'): string {
  const clauses = [...clausesOf(requestOf(text)), ...disabledClausesOf(text)];
  const same = clauses.find((clause) => stringifyJson(clause.query) === stringifyJson(query));
  if (same?.occurrence === occurrence && !isDisabled(same)) return text;
  return addSource(same ? removeClause(text, same) : text, printJson(query), occurrence);
}

function addSource(text: string, source: string, occurrence: Occurrence): string {
  const request = requestOf(text);
  if (!openBool(request)) {
    const old = matchesAll(request.query) ? undefined : sourceAt(text, ['query']);
    // A query reads best before the aggregations that it feeds.
    const position = Object.keys(request).findIndex((key) => key === 'aggs' || key === 'aggregations');
    const placed =
      'query' in request ? text : insertSource(text, ['query'], '{}', position < 0 ? undefined : position);
    const opened = setValue(setValue(placed, ['query'], {}), BOOL, {});
    return addSource(old ? addSource(opened, old, 'must') : opened, source, occurrence);
  }
  const path = [...BOOL, occurrence];
  const held = valueAt(request, path);
  if (!isJsonObject(held)) return insertSource(text, [...path, Infinity], source);
  const listed = insertSource(setValue(text, path, []), [...path, 0], sourceAt(text, path)!);
  return insertSource(listed, [...path, 1], source);
}

/** Removes a clause, and the lists and objects that it leaves empty. */
export function removeClause(text: string, { place }: Clause): string {
  if (typeof place === 'string') return text.replace(place, '');
  return prune(removeValue(text, place), place.slice(0, -1), 0);
}

export const sourceOf = (text: string, { place, query }: Clause) =>
  (typeof place === 'string' ? undefined : sourceAt(text, place)) ?? printJson(query);

const comment = (occurrence: Occurrence, query: JsonObject) =>
  `// disabled ${occurrence}: ${stringifyJson(query)}\n`;

export function replaceClause(text: string, { place, occurrence }: Clause, source: string): string {
  if (typeof place !== 'string') return setSource(text, place, source);
  return text.replace(place, () => comment(occurrence, requestOf(source)));
}

export function negateClause(text: string, clause: Clause): string {
  const occurrence = isNegated(clause) ? 'filter' : 'must_not';
  const without = removeClause(text, clause);
  if (isDisabled(clause)) return comment(occurrence, clause.query) + without;
  return addSource(without, sourceOf(text, clause), occurrence);
}

export function toggleClause(text: string, clause: Clause): string {
  if (isDisabled(clause)) return addClause(text, clause.query, clause.occurrence);
  return comment(clause.occurrence, clause.query) + removeClause(text, clause);
}
