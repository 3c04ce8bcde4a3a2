import { everything, nothing } from '../matchers.ts';
import { commonOptions, defineQuery } from '../query.ts';

export const matchAll = defineQuery({
  summary: 'Matches every document.',
  example: {},
  options: commonOptions,
  compile: () => everything,
});

export const matchNone = defineQuery({
  summary: 'Matches no document.',
  example: {},
  options: commonOptions,
  compile: () => nothing,
});
