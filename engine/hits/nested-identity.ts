import { firstWhere } from '../columns/dictionary.ts';
import { getOwn, isJsonObject, type Json, type JsonObject } from '../protocol/json.ts';
import { descendantOffsets } from '../query/kinds/nested.ts';
import type { Segment } from '../segment/segment.ts';

/** One step down from a document: a nested field, relative to the last, and which of its objects. */
export interface NestedStep {
  readonly field: string;
  readonly offset: number;
}

/** The document that a row of a nested path belongs to, and the steps from there to the row. */
export function locateRow(
  segment: Segment,
  nestedPath: string,
  row: number,
): { document: number; steps: NestedStep[] } {
  if (nestedPath === '') return { document: row, steps: [] };
  const outer = segment.index.mapping.nestedPathOf(nestedPath);
  const offsets = descendantOffsets(segment, outer, nestedPath);
  const parent = firstWhere(0, offsets.length - 1, (at) => offsets[at + 1] > row);
  const { document, steps } = locateRow(segment, outer, parent);
  const field = outer === '' ? nestedPath : nestedPath.slice(outer.length + 1);
  return { document, steps: [...steps, { field, offset: row - offsets[parent] }] };
}

/** A hit's `_nested`. */
export function showSteps([first, ...rest]: readonly NestedStep[]): JsonObject | undefined {
  return first && { ...first, _nested: showSteps(rest) };
}

/** Every object at a dotted path, whether the document nests its parts or writes the dots in its keys. */
function objectsAt(value: Json | undefined, path: string): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap((item) => objectsAt(item, path));
  if (!isJsonObject(value)) return [];
  if (path === '') return [value];
  const keys = Object.keys(value).filter((key) => path === key || path.startsWith(`${key}.`));
  return keys.flatMap((key) => objectsAt(getOwn(value, key), path.slice(key.length + 1)));
}

export const sourceAt = (source: JsonObject, steps: readonly NestedStep[]) =>
  steps.reduce((object, { field, offset }) => objectsAt(object, field)[offset] ?? {}, source);
