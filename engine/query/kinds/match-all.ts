import { ALL, NONE } from '../matchers.ts';
import { commonOptions, defineQuery } from '../query.ts';

export const matchAll = defineQuery({
  summary: 'Matches every document.',
  example: {},
  options: commonOptions,
  compile: () => () => ALL,
});

export const matchNone = defineQuery({
  summary: 'Matches no document.',
  example: {},
  options: commonOptions,
  compile: () => () => NONE,
});
