import type { JsonObject } from '../../../engine/protocol/json.ts';
import { setValue } from '../request/edits.ts';
import { requestOf, valueAt } from '../request/parse.ts';
import { addClause, clausesOf, isKept, removeClause, type Clause } from './clauses.ts';

const WORDS = ['query_string', 'query'];

/** The clause that the search bar shows: the first `query_string`. */
export function searchClause(request: JsonObject): Clause | undefined {
  return clausesOf(request).find(
    (clause) => isKept(clause) && typeof valueAt(clause.query, WORDS) === 'string',
  );
}

export const searchOf = (request: JsonObject) =>
  (valueAt(searchClause(request)?.query, WORDS) ?? '') as string;

export function setSearch(text: string, words: string): string {
  const clause = searchClause(requestOf(text));
  if (words.trim() === '') return clause ? removeClause(text, clause) : text;
  if (clause) return setValue(text, [clause.place, WORDS].flat(), words);
  return addClause(text, { query_string: { query: words } }, 'must');
}
