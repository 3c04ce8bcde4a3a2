import { z } from 'zod';
import { checkLimit } from '../../protocol/limits.ts';
import { scalar, type Scalar } from '../../protocol/options.ts';
import { ANY_VALUES } from '../../values/open.ts';
import { among } from '../leaves.ts';
import { nothing } from '../matchers.ts';
import { commonOptions, defineQuery, onlyEntry } from '../query.ts';

const lookupOptions = () =>
  z.strictObject({
    index: z.string().describe('The index of the document that holds the values.'),
    id: scalar().transform(String).describe('Its id.'),
    path: z.string().describe('The field that holds them.'),
    routing: scalar().transform(String).optional().describe('Its routing, if it was given one.'),
  });

export type TermsLookup = z.output<ReturnType<typeof lookupOptions>>;

let lookUp: (lookup: TermsLookup) => Scalar[] = () => [];

/** Tells this thread how to read values from a document of any index. */
export function serveTermsLookups(find: typeof lookUp): void {
  lookUp = find;
}

export const terms = defineQuery({
  summary: 'Matches any of several exact values.',
  fields: ANY_VALUES,
  example: { status: [500, 503] },
  options: () => commonOptions().catchall(z.union([z.array(scalar()), lookupOptions()])),
  compile({ boost: _boost, _name, ...fields }, context) {
    const [name] = onlyEntry(fields, 'field', context.path);
    const given = fields[name];
    const values = Array.isArray(given) ? given : lookUp(given);
    checkLimit('termsInQuery', values.length);
    const field = context.field(name);
    return field ? among(field, values, context) : nothing;
  },
});
