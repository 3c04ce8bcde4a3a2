import { modernizeSearch } from '../../../engine/protocol/legacy/search.ts';
import { parseRequest } from '../request/parse.ts';
import { patchValue } from '../request/patch.ts';
import { problemAt, type Problem } from './problems.ts';
import { repairJson } from './repair.ts';

/** A change to the whole text that the window offers to make. */
export interface Fix {
  readonly summary: string;
  readonly action: string;
  /** What it mends, beyond any syntax error. */
  readonly problems: readonly Problem[];
  readonly apply: (text: string) => string;
}

export function fixFor(text: string): Fix | undefined {
  const { request } = parseRequest(text);
  if (!request) {
    const { text: repaired, faults } = repairJson(text);
    if (faults.length === 0 || parseRequest(repaired).error) return undefined;
    const summary = `JSON does not allow ${new Intl.ListFormat('en', { type: 'disjunction' }).format(faults)}.`;
    return { summary, action: 'Fix', problems: [], apply: () => repaired };
  }
  const { value, changes } = modernizeSearch(request);
  if (changes.length === 0) return undefined;
  return {
    summary: `Old syntax: ${changes[0].message}${changes.length > 1 ? `, and ${changes.length - 1} more` : ''}.`,
    action: 'Update',
    problems: changes.flatMap(({ path, message }) => problemAt(text, path, message) ?? []),
    apply: (current) => patchValue(current, [], value),
  };
}
