import { isJsonObject, stringifyJson, type Json } from '../../../engine/protocol/json.ts';

/** The values at a dotted path. A key may itself hold dots, and any step may be a list. */
function valuesAt(value: Json | undefined, path: string): Json[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (!isJsonObject(value)) return [];
  if (Object.hasOwn(value, path)) return [value[path] ?? []].flat();
  const parents = Object.keys(value).filter((key) => path.startsWith(`${key}.`));
  return parents.flatMap((key) => valuesAt(value[key], path.slice(key.length + 1)));
}

export function cellText(row: Json, field: string): string {
  return valuesAt(row, field)
    .map((value) => (typeof value === 'string' ? value : stringifyJson(value)))
    .join(', ');
}
