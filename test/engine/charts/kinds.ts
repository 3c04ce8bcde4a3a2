import { describeKinds } from '../../../engine/search/describe.ts';

export const kinds = describeKinds().aggregations;
