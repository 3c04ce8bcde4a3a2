import { describeFilters } from '../filters/describe.ts';
import { aggregationsOf, flatten } from '../request/aggregations.ts';
import { parseRequest } from '../request/parse.ts';

/** A request in one line, such as `terms service › avg latency, where status: 500`. */
export function outline(text: string): string {
  const { request } = parseRequest(text);
  if (!request) return 'Unfinished JSON';
  const steps = flatten(aggregationsOf(request)).map(({ kind, options: { field } }) =>
    typeof field === 'string' ? `${kind} ${field}` : kind,
  );
  const filters = describeFilters(request).join(' and ');
  return (steps.join(' › ') || 'Documents') + (filters && `, where ${filters}`);
}
