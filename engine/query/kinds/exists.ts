import type { Field } from '../../mapping/field.ts';
import { fieldOption } from '../../values/open.ts';
import { filled } from '../leaves.ts';
import { commonOptions, defineQuery, type QueryContext } from '../query.ts';
import { namePattern } from '../text/across-fields.ts';

/** The field itself, or else those that the name matches as a pattern or holds as an object. */
export function fieldsUnder(name: string, context: QueryContext): Field[] {
  const own = context.field(name);
  if (own) return [own];
  const [itself, below] = [namePattern(name), namePattern(`${name}.*`)];
  const names = [...context.index.mapping.fields.keys()];
  return names
    .filter((other) => itself.test(other) || below.test(other))
    .flatMap((other) => context.field(other) ?? []);
}

export const exists = defineQuery({
  summary: 'Matches documents that have a value in a field.',
  example: { field: 'user_id' },
  options: () => commonOptions().extend({ field: fieldOption() }),
  compile: ({ field }, context) => filled(fieldsUnder(field, context)),
});
