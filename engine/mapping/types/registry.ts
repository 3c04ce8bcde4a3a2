import type { FieldTypeName } from '../../protocol/fields.ts';
import type { FieldType } from '../field.ts';
import { binary } from './binary.ts';
import { boolean } from './boolean.ts';
import { completion } from './completion.ts';
import { constantKeyword } from './constant-keyword.ts';
import { date, dateNanos } from './dates.ts';
import { flattened } from './flattened.ts';
import { geoPoint } from './geo-point.ts';
import { ip } from './ip.ts';
import { join } from './join.ts';
import { murmur3 } from './murmur3.ts';
import {
  byte,
  double,
  float,
  halfFloat,
  integer,
  long,
  scaledFloat,
  short,
  unsignedLong,
} from './numbers.ts';
import { dateRange, doubleRange, floatRange, integerRange, ipRange, longRange } from './ranges.ts';
import { keyword, text } from './strings.ts';

/** Every type that holds values. `object`, `nested` and `alias` only give a mapping its structure. */
export const FIELD_TYPES: Partial<Record<FieldTypeName, FieldType>> = {
  keyword,
  wildcard: keyword,
  text,
  match_only_text: text,
  long,
  integer,
  short,
  byte,
  unsigned_long: unsignedLong,
  double,
  float,
  half_float: halfFloat,
  scaled_float: scaledFloat,
  date,
  date_nanos: dateNanos,
  boolean,
  ip,
  geo_point: geoPoint,
  constant_keyword: constantKeyword,
  join,
  flattened,
  completion,
  murmur3,
  binary,
  integer_range: integerRange,
  long_range: longRange,
  float_range: floatRange,
  double_range: doubleRange,
  date_range: dateRange,
  ip_range: ipRange,
};
