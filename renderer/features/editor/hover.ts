import { getLocation } from 'jsonc-parser';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { printJson } from '../request/print.ts';
import { slotAt } from '../request/schema.ts';
import type { Vocabulary } from './completion.ts';

/** Markdown that explains the key or the field's name at `offset`. It holds none of the user's own text. */
export function explain(text: string, offset: number, { kinds, fields }: Vocabulary): string[] {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  if (!node || offset > node.offset + node.length) return [];
  const { forms } = slotAt(kinds, path);
  const described = isAtPropertyKey ? forms.find(({ description }) => description) : undefined;
  if (!described) {
    const field = fields.find(({ name }) => name === node.value);
    return field ? [`A field of type \`${field.type}\`.`] : [];
  }
  const { description = '', kind, default: fallback } = described;
  return [
    description,
    ...(fallback === undefined ? [] : [`Default: \`${stringifyJson(fallback)}\``]),
    ...(kind ? [`\`\`\`request\n${printJson(kind.example)}\n\`\`\``] : []),
  ];
}
