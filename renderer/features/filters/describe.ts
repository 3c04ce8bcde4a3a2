import { describeQuery } from '../../../engine/charts/format/queries.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { clausesOf, isNegated } from './clauses.ts';
import { zoneOf } from './time.ts';

/** Every filter of a request, for the caption of an exported chart. */
export function describeFilters(request: JsonObject): string[] {
  const zone = zoneOf(request);
  return clausesOf(request).map(
    (clause) => `${isNegated(clause) ? 'not ' : ''}${describeQuery(clause.query, zone)}`,
  );
}
