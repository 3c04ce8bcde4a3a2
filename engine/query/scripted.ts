import type { Field } from '../mapping/field.ts';
import type { Query } from './query.ts';

/** Marks a query that runs a script or reads runtime `fields`, and raises those fields' errors for the rows it is asked about. */
export function scripted(query: Query, fields: readonly Field[]): Query {
  return (segment) => {
    const matcher = query(segment);
    const checks = fields.flatMap((field) => segment.failures(field) ?? []);
    return {
      scripted: true,
      select(docs) {
        for (const check of checks) for (const doc of docs) check(doc);
        return matcher.select(docs);
      },
      score: (docs, scores) => matcher.score(docs, scores),
    };
  };
}
