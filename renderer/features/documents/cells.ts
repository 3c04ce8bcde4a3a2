import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { getOwn, isJsonObject, stringifyJson, type Json } from '../../../engine/protocol/json.ts';
import type { Hit } from '../../client/routes.ts';

/** Characters for private use mark a match, so a document's own text is never read as markup. */
export const [MATCH_START, MATCH_END] = ['\ue000', '\ue001'];

/** The fields that hold values of their own: no containers, and no second readings such as `name.keyword`. */
export function columnsOf(fields: readonly DatasetField[]): DatasetField[] {
  const leaves = fields.filter(({ type }) => !['object', 'nested', 'alias'].includes(type));
  const names = new Set(leaves.map(({ name }) => name));
  return leaves.filter(({ name }) => !name.includes('.') || !names.has(name.slice(0, name.lastIndexOf('.'))));
}

/** The values at a dotted path, whether the dots are in the keys or between nested objects. */
function valuesAt(value: Json | undefined, path: string): Json[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (path === '') return value === undefined || value === null ? [] : [value];
  if (!isJsonObject(value)) return [];
  return Object.keys(value)
    .filter((key) => path === key || path.startsWith(`${key}.`))
    .flatMap((key) => valuesAt(value[key], path.slice(key.length + 1)));
}

const textOf = (value: Json) => (typeof value === 'string' ? value : stringifyJson(value));

export const cellText = (document: Json, field: string) => valuesAt(document, field).map(textOf).join(', ');

const unmarked = (fragment: string) => fragment.replaceAll(MATCH_START, '').replaceAll(MATCH_END, '');

/** A cell's text in pieces, of which every second one is a match. */
export function cellOf({ _source, highlight = {} }: Hit, field: string): string[] {
  const fragments = getOwn(highlight, field) ?? getOwn(highlight, `${field}.keyword`) ?? [];
  const texts = valuesAt(_source, field).map((value) => {
    const text = unmarked(textOf(value));
    return fragments.find((fragment) => unmarked(fragment) === text) ?? text;
  });
  return texts.join(', ').split(new RegExp(`[${MATCH_START}${MATCH_END}]`));
}
