/** Edits to the request's `runtime_mappings`. */
import { renameKey, setValue } from '../../request/edits.ts';
import { requestOf } from '../../request/parse.ts';
import type { Change } from './arrange.ts';
import { likeliestField } from './fields.ts';
import { descendantsOf, optionsPath, type Branch, type Stock } from './outline.ts';

/** Adds a field that a script works out for each document. It starts as a copy of a number. */
export function addComputedField(text: string, root: Branch, { fields }: Stock): Change {
  const taken = new Set([
    ...fields.map(({ name }) => name),
    ...Object.keys(requestOf(text).runtime_mappings ?? {}),
  ]);
  let name = 'computed';
  for (let copy = 2; taken.has(name); copy++) name = `computed_${copy}`;
  const stored = fields.filter((field) => !Object.hasOwn(Object(root.options.runtime_mappings), field.name));
  const number = likeliestField(root, stored, ['number']);
  const values = number && `doc['${number.name.replaceAll(/['\\]/g, '\\$&')}']`;
  const script = values ? `if (${values}.size() > 0)\n  emit(${values}.value * 2)` : 'emit(1)';
  const path = ['runtime_mappings', name];
  return { text: setValue(text, path, { type: 'double', script }), path };
}

/** Renames a computed field, and each `field` of an aggregation that reads it. */
export function renameComputedField(text: string, root: Branch, from: string, to: string): Change {
  const followed = descendantsOf(root)
    .filter(({ options }) => options.field === from)
    .reduce((next, reader) => setValue(next, [...optionsPath(reader), 'field'], to), text);
  return { text: renameKey(followed, ['runtime_mappings', from], to), path: ['runtime_mappings', to] };
}
