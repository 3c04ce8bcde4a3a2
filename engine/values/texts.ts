import type { Field } from '../mapping/field.ts';
import { badRequest } from '../protocol/errors.ts';
import type { Segment } from '../segment/segment.ts';
import { FieldValues } from './field-values.ts';
import { standInField } from './open.ts';
import { fieldSource, tokenSource } from './sources.ts';
import type { ValuesContext } from './values.ts';

export const STRINGS = ['text', 'keyword'] as const;

/** Finds a field of strings in each segment's index. A text field needs no `fielddata` here. */
export function stringField(
  name: string,
  { indices, nestedPath }: ValuesContext,
): (segment: Segment) => Field | undefined {
  for (const { mapping } of indices) {
    const field = mapping.field(name);
    if (field && field.family !== 'text' && field.family !== 'keyword')
      throw badRequest(`[${name}] is of type [${field.type}], and this needs one of [${STRINGS.join(', ')}]`);
  }
  return (segment) => {
    const field = segment.index.mapping.field(name);
    return field?.nestedPath === nestedPath ? field : undefined;
  };
}

/** A field's strings, whole or as the words that its analyzer finds, for kinds that read text. */
export function openText(name: string, as: 'whole' | 'words', context: ValuesContext): FieldValues {
  const fieldIn = stringField(name, context);
  const source = as === 'words' ? tokenSource(fieldSource(fieldIn), fieldIn) : fieldSource(fieldIn);
  return new FieldValues(source, context.segments, standInField({}, ['keyword']), false);
}
