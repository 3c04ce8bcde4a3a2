import { badRequest } from '../../protocol/errors.ts';
import { isJsonObject, parseJson, type Json, type JsonObject } from '../../protocol/json.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';

/** In any string of a request, this stands for a search term. */
const TERM = '{{term}}';

export interface Workload {
  readonly requests: readonly JsonObject[];
  readonly terms: readonly string[];
  /** Each is a value for a request's `sort`. */
  readonly sorts: readonly Json[];
}

export const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.trim() !== '');

/** A file of one JSON value a line, or of one indented object. */
export function parseLines(text: string, file: string): Json[] {
  const lines = /^\s*\{\s*\n/.test(text) ? [text] : text.split(/\r?\n/);
  const values = lines.flatMap((line, at) => {
    try {
      return line.trim() === '' ? [] : [parseJson(line)];
    } catch (error) {
      throw badRequest(`[${file}] holds ${(error as Error).message.replace('line 1,', `line ${at + 1},`)}`);
    }
  });
  if (values.length === 0) throw badRequest(`[${file}] is empty`);
  return values;
}

export function parseObjects(text: string, file: string): JsonObject[] {
  const values = parseLines(text, file);
  if (values.every(isJsonObject)) return values;
  throw badRequest(`[${file}] must hold one JSON object a line`);
}

function withTerm(value: Json | undefined, term: () => string): Json | undefined {
  if (typeof value === 'string') return value.replaceAll(TERM, term);
  if (Array.isArray(value)) return value.map((item) => withTerm(item, term) as Json);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, held]) => [key, withTerm(held, term)]));
}

function refuseTerm(): never {
  throw badRequest(`a request holds ${TERM}, so it needs a list of terms`);
}

/** Returns the body to send for the request at a position. A seed gives the same draws on every run. */
export function drawer({ requests, terms, sorts }: Workload, seed: number): (position: number) => JsonObject {
  let state = seed;
  const draw = <Item>(items: readonly Item[]) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
  const bodies = requests.map((request) => modernizeSearch(request).value);
  if (terms.length === 0) withTerm(bodies, refuseTerm);
  return (position) => {
    const body =
      terms.length > 0 ? (withTerm(bodies[position], () => draw(terms)) as JsonObject) : bodies[position];
    return sorts.length > 0 ? { ...body, sort: draw(sorts) } : body;
  };
}
