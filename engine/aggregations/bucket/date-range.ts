import { timeZoneOption, valueOptions } from '../../values/open.ts';
import { defineAggregation } from '../framework/kind.ts';
import { fieldRanges } from './range.ts';
import { rangesOptions } from './ranges/ranged.ts';

const DATES = ['date', 'number'] as const;

export const dateRange = defineAggregation({
  summary: 'A bucket for each of some spans of time, whose ends may be date math.',
  role: 'bucket',
  shape: 'range-buckets',
  fields: DATES,
  example: { field: '@timestamp', ranges: [{ to: 'now-30d/d' }, { from: 'now-30d/d' }] },
  options: () => valueOptions().extend({ ...rangesOptions(), time_zone: timeZoneOption() }),
  collector: (options, context) => fieldRanges(options, context, DATES),
});
