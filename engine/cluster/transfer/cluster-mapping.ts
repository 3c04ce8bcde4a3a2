import type { Server } from '../../protocol/clusters.ts';
import { fieldsIn, objectAt, type Definition } from './definition.ts';

/** A cluster's default limit on fields, which counts objects and multi-fields too. */
const DEFAULT_FIELD_LIMIT = 1000;

/**
 * Edits a local index's definition so that its requests work on a cluster, where `name.keyword` exists only if
 * it is mapped. `twins` are the fields that have one locally. Returns what still differs.
 */
export function adaptToCluster(
  definition: Definition,
  twins: ReadonlySet<string>,
  server?: Server,
): string[] {
  const fields = fieldsIn(definition.mappings);
  const notes: string[] = [];
  const texts: string[] = [];
  for (const { name, mapping } of fields) {
    if (twins.has(name)) mapping.fields = { keyword: { type: 'keyword' }, ...objectAt(mapping.fields) };
    if (twins.has(name) && mapping.type === 'text') texts.push(name);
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
