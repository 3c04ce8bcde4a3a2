import type { Server } from '../../protocol/clusters.ts';
import { fieldsIn, type Definition } from './definition.ts';

/** A cluster's default limit on fields, which counts objects and multi-fields too. */
const DEFAULT_FIELD_LIMIT = 1000;

/** Edits a local index's definition to suit a cluster, and says what differs there. `texts` are its inferred texts. */
export function adaptToCluster(definition: Definition, texts: readonly string[], server?: Server): string[] {
  const fields = fieldsIn(definition.mappings);
  const notes: string[] = [];
  for (const { name, mapping } of fields) {
    if (mapping.type === 'flattened' && server?.product === 'OpenSearch') {
      mapping.type = 'flat_object';
      notes.push(`[${name}] is a flat_object there, which OpenSearch searches but does not aggregate.`);
    }
  }
  if (texts.length > 0) {
    const names = texts.map((name) => `[${name}.keyword]`).join(', ');
    notes.push(`A cluster aggregates and sorts full text only under its .keyword name: ${names}.`);
  }
  if (4 * fields.length > DEFAULT_FIELD_LIMIT) {
    definition.settings['mapping.total_fields.limit'] = 4 * fields.length + DEFAULT_FIELD_LIMIT;
  }
  return notes;
}
