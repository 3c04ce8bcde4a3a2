import { getLocation } from 'jsonc-parser';
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import type { RequestPath } from '../../../engine/protocol/errors.ts';
import { familyOf } from '../../../engine/protocol/fields.ts';
import { stringifyJson, type Json } from '../../../engine/protocol/json.ts';
import type { Kinds } from '../../../engine/protocol/kinds.ts';
import { timeZones } from '../../ui/timeZones.ts';
import { nodeAt } from '../request/parse.ts';
import { holds, isKeyedByField, slotAt, type Schema, type Slot } from '../request/schema.ts';

export interface Suggestion {
  readonly label: string;
  readonly role: 'kind' | 'option' | 'field' | 'value';
  /** In the editor's snippet syntax, where `$0` is the cursor. */
  readonly snippet: string;
  readonly detail?: string;
  readonly description?: string;
}

export interface Completion {
  /** The stretch of text that a suggestion replaces. */
  readonly start: number;
  readonly end: number;
  /** Likeliest first. */
  readonly suggestions: readonly Suggestion[];
  /** The field whose frequent values would fit here too. */
  readonly valuesOf?: DatasetField;
}

export interface Vocabulary {
  readonly kinds: Kinds;
  readonly fields: readonly DatasetField[];
}

const literal = (value: Json) => stringifyJson(value).replaceAll(/[$}\\]/g, '\\$&');

export function valueSuggestion(value: Json, detail?: string): Suggestion {
  return {
    label: typeof value === 'string' ? value : stringifyJson(value),
    role: 'value',
    snippet: literal(value),
    detail,
  };
}

export function complete(text: string, offset: number, vocabulary: Vocabulary): Completion {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  const isInside = node && offset <= node.offset + node.length;
  const start = isInside
    ? node.offset
    : offset - /\w*$/.exec(text.slice(Math.max(0, offset - 80), offset))![0].length;
  const end = isInside ? node.offset + node.length : offset;
  if (!isAtPropertyKey) return { start, end, ...valuesAt(text, path, vocabulary) };
  const rest = text.slice(end, end + 200);
  // A key that is typed above another needs a comma; one that is retyped keeps its value.
  const finish = (value: string) => (/^\s*:/.test(rest) ? '' : `: ${value}${/^\s*"/.test(rest) ? ',' : ''}`);
  const parent = path.slice(0, -1);
  const taken = nodeAt(text, parent)
    ?.children?.filter((it) => it.offset !== start)
    .map((it): unknown => it.children?.[0].value);
  const suggestions = keysAt(parent, vocabulary)
    .filter(({ label }) => !taken?.includes(label))
    .map((key) => ({ ...key, snippet: literal(key.label) + finish(key.snippet) }));
  return { start, end, suggestions };
}

/** Each suggestion's snippet is the value that follows its key. */
function keysAt(path: RequestPath, { kinds, fields }: Vocabulary): Suggestion[] {
  const slot = slotAt(kinds, path);
  const options = new Map(slot.forms.flatMap(({ properties = {} }) => Object.entries(properties)));
  const named = [...options]
    .toSorted(([, a], [, b]) => Number(a['x-advanced'] ?? false) - Number(b['x-advanced'] ?? false))
    .map(([label, schema]): Suggestion => ({
      label,
      role: schema.kind ? 'kind' : 'option',
      snippet: blankOf(schema),
      description: schema.description,
    }));
  const keyed = isKeyedByField(slot) ? fieldSuggestions(slot, fields) : [];
  return [...keyed.map((field) => ({ ...field, snippet: '$0' })), ...named];
}

function blankOf(schema: Schema): string {
  if (schema.kind && schema.properties?.field) return '{ "field": "$0" }';
  if (schema.kind || schema.type === 'object' || schema['x-holds'] === 'query') return '{\n\t$0\n}';
  if (schema.type === 'array') return '[$0]';
  if (schema.type === 'string') return '"$0"';
  return ['number', 'boolean'].includes(typeof schema.default) ? `\${0:${literal(schema.default!)}}` : '$0';
}

function fieldSuggestions({ families }: Slot, fields: readonly DatasetField[]): Suggestion[] {
  const fits = ({ type, aggregatesAs }: DatasetField) =>
    !families ||
    families.includes(familyOf(type)) ||
    (familyOf(type) === 'text' && aggregatesAs && families.includes('keyword'));
  return fields.filter(fits).map(({ name, type }) => ({ ...valueSuggestion(name, type), role: 'field' }));
}

function choicesOf(form: Schema): Json[] {
  if (form.const !== undefined) return [form.const];
  return form.enum ?? form.examples ?? (form.type === 'boolean' ? [true, false] : []);
}

function valuesAt(text: string, path: RequestPath, { kinds, fields }: Vocabulary) {
  const slot = slotAt(kinds, path);
  const list = typeof path.at(-1) === 'number' ? slotAt(kinds, path.slice(0, -1)) : slot;
  if (holds(slot, 'field') || holds(list, 'field')) return { suggestions: fieldSuggestions(slot, fields) };
  if (holds(slot, 'nested-path'))
    return { suggestions: fieldSuggestions({ ...slot, families: ['nested'] }, fields) };
  const values = holds(slot, 'time-zone') ? timeZones() : slot.forms.flatMap(choicesOf);
  const suggestions = [...new Set(values)].map((value) => valueSuggestion(value));
  return { suggestions, valuesOf: comparedField(text, path, { kinds, fields }) };
}

/** The field that the value at `path` is compared with. */
function comparedField(
  text: string,
  path: RequestPath,
  { kinds, fields }: Vocabulary,
): DatasetField | undefined {
  const keys = path.filter((key, at) => at < path.length - 1 || typeof key === 'string');
  const option = String(keys.at(-1));
  const keyAt = (back: number) =>
    isKeyedByField(slotAt(kinds, keys.slice(0, -back))) ? keys.at(-back) : undefined;
  const name: unknown = ['include', 'exclude', 'missing'].includes(option)
    ? nodeAt(text, [...keys.slice(0, -1), 'field'])?.value
    : (keyAt(1) ?? (['value', 'query'].includes(option) ? keyAt(2) : undefined));
  return fields.find(
    (field) => field.aggregatesAs && (field.name === name || `${field.name}.keyword` === name),
  );
}
