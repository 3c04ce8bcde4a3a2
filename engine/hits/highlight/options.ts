import { z } from 'zod';
import { byName, flag, integer, oneOrMany } from '../../protocol/options.ts';
import { queryOption } from '../../query/query.ts';

const settings = () =>
  z.strictObject({
    pre_tags: oneOrMany(z.string()).optional().describe('What goes before a match.'),
    post_tags: oneOrMany(z.string()).optional().describe('What goes after a match.'),
    tags_schema: z.enum(['default', 'styled']).optional(),
    encoder: z.enum(['default', 'html']).optional().describe('With `html`, the text is escaped.'),
    fragment_size: integer().optional().describe('About how long a fragment is.'),
    number_of_fragments: integer().optional().describe('How many fragments; 0 for the whole value.'),
    no_match_size: integer().optional().describe('How much to show of a field with no match.'),
    order: z.enum(['none', 'score']).optional().describe('With `score`, the best fragment comes first.'),
    require_field_match: flag().optional().describe('Marks only what was sought in the field itself.'),
    matched_fields: z.array(z.string()).optional().describe('Multi-fields whose matches count too.'),
    highlight_query: queryOption().optional().describe('Marks the matches of this query instead.'),
    boundary_scanner: z.enum(['sentence', 'word']).optional(),
    boundary_scanner_locale: z.string().optional(),
    max_analyzed_offset: integer(-1).optional().describe('Looks no further into a value than this.'),
    type: z.enum(['unified', 'plain', 'fvh']).optional().describe('All three cut fragments alike here.'),
    force_source: flag().optional().describe('Has no effect.'),
  });

export type HighlightSettings = z.output<ReturnType<typeof settings>>;

export const highlightOption = () =>
  settings()
    .extend({
      fields: oneOrMany(byName(settings())).default([]).describe('The fields, by name or pattern.'),
    })
    .optional()
    .describe('Marks what the query found in each hit.');
