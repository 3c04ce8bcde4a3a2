import type { JsonObject } from '../../../engine/protocol/json.ts';

/** The parts of a request that decide which documents its aggregations see. */
export function scopeOf({ query, runtime_mappings, min_score }: JsonObject): JsonObject {
  return { query, runtime_mappings, min_score };
}
