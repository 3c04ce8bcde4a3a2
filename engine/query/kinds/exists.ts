import { kernel } from '../../columns/kernel.ts';
import { wildcardPattern } from '../../mapping/patterns.ts';
import { fieldOption } from '../../values/open.ts';
import { onColumn } from '../field-values.ts';
import { ALL, keeping, matchCounted, NONE } from '../matchers.ts';
import { commonOptions, defineQuery, type QueryContext } from '../query.ts';

const keepFilled = kernel((offsets: Int32Array, docs: Int32Array, kept: Int32Array) => {
  let count = 0;
  for (let at = 0; at < docs.length; at++) {
    kept[count] = docs[at];
    count += (offsets[docs[at]] - offsets[docs[at] + 1]) >>> 31;
  }
  return count;
});

/** The field itself, or else those that the name matches as a pattern or holds as an object. */
function fieldsMeant(name: string, context: QueryContext) {
  const own = context.field(name);
  if (own) return [own];
  const pattern = name.includes('*') ? wildcardPattern(name) : undefined;
  const names = [...context.index.mapping.fields.keys()];
  return names
    .filter((other) => other.startsWith(`${name}.`) || pattern?.test(other))
    .flatMap((other) => context.field(other) ?? []);
}

export const exists = defineQuery({
  summary: 'Matches documents that have a value in a field.',
  example: { field: 'user_id' },
  options: () => commonOptions().extend({ field: fieldOption() }),
  compile({ field: name }, context) {
    const queries = fieldsMeant(name, context).map((field) =>
      onColumn(field, ({ offsets }) =>
        offsets ? keeping((docs, kept) => keepFilled(offsets, docs, kept)) : ALL,
      ),
    );
    return (segment) => {
      const matchers = queries.map((query) => query(segment));
      return matchers.length > 1 ? matchCounted(matchers, 1) : (matchers.at(0) ?? NONE);
    };
  },
});
