import { z } from 'zod';
import { byName, flag, integer, jsonObject, oneOrMany } from '../protocol/options.ts';
import { scriptOption } from '../script/compile.ts';
import { advanced } from '../values/open.ts';
import { highlightOption } from './highlight/options.ts';
import { sourceOption } from './source-filter.ts';

const fieldRequests = () =>
  z.array(
    z.union([
      z.strictObject({
        field: z.string(),
        format: z.string().optional(),
        include_unmapped: flag().optional(),
      }),
      z.string().transform((field) => ({ field, format: undefined })),
    ]),
  );

export const sortOption = () =>
  oneOrMany(z.union([z.string(), jsonObject()]))
    .optional()
    .meta({ description: 'By fields, `_score`, `_geo_distance` or `_script`.', 'x-holds': 'sort' });

/** The options of every list of hits: a search's, `top_hits` and `inner_hits`. */
export const hitOptions = (size: number) =>
  z.strictObject({
    size: integer().default(size).describe('How many hits to return.'),
    from: integer().default(0).describe('How many hits to skip.'),
    sort: sortOption(),
    _source: sourceOption()
      .optional()
      .describe('Whether hits carry their documents, or which fields of them.'),
    fields: fieldRequests()
      .optional()
      .meta({ description: 'Values to return, as the mapping reads them.', ...advanced }),
    docvalue_fields: fieldRequests()
      .optional()
      .meta({ description: 'Values to return, as they aggregate.', ...advanced }),
    stored_fields: oneOrMany(z.string())
      .optional()
      .meta({ description: 'Fields with `store` to return.', ...advanced }),
    script_fields: byName(z.strictObject({ script: scriptOption(), ignore_failure: flag().default(false) }))
      .optional()
      .meta({ description: 'Values that scripts work out, by name.', ...advanced }),
    highlight: highlightOption().meta(advanced),
    track_scores: flag()
      .default(false)
      .meta({ description: 'Scores hits even when sorting by a field.', ...advanced }),
    version: flag()
      .default(false)
      .meta({ description: 'Adds each hit’s version.', ...advanced }),
    seq_no_primary_term: flag()
      .default(false)
      .meta({ description: 'Adds each hit’s sequence number.', ...advanced }),
    explain: flag()
      .refine((on) => !on, 'scores cannot be explained')
      .optional()
      .meta({ description: 'Must be false: scores cannot be explained.', ...advanced }),
  });

export type HitOptions = z.output<ReturnType<typeof hitOptions>>;
