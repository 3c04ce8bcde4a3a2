import { z } from 'zod';
import { jsonObject } from '../protocol/options.ts';

const scriptObject = z
  .strictObject({
    source: z.string().optional().describe('The text of the script.'),
    id: z.string().optional().describe('The name of a stored script, in place of `source`.'),
    params: jsonObject().optional().describe('Values that the script reads as `params.NAME`.'),
    lang: z.enum(['painless', 'expression']).optional().meta({ 'x-advanced': true }),
  })
  .refine(({ source, id }) => (source === undefined) !== (id === undefined), 'give either [source] or [id]');

export type Script = z.output<typeof scriptObject>;

/** A script as a request gives it: its text alone, or an object. Always an object once parsed. */
export const scriptOption = () =>
  z
    .union([z.string().transform((source): Script => ({ source })), scriptObject])
    .meta({ 'x-holds': 'script' });

export interface StoredScript {
  readonly lang: 'painless' | 'expression';
  readonly source: string;
}
