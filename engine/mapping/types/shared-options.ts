import { z } from 'zod';
import { anyJson, flag, jsonObject, oneOrMany } from '../../protocol/options.ts';

/** The options of every type that holds values. */
export const valueOptions = z.strictObject({
  type: z.string(),
  index: flag().default(true),
  doc_values: flag().default(true),
  store: flag().default(false),
  copy_to: oneOrMany(z.string()).optional(),
  fields: jsonObject().optional(),
  meta: jsonObject().optional(),
});

/** The options of types whose values are parsed, and so may be malformed. */
export const parsedOptions = valueOptions.extend({
  null_value: anyJson().optional(),
  ignore_malformed: flag().optional(),
});
