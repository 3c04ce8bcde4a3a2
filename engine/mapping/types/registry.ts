import type { FieldTypeName } from '../../protocol/fields.ts';
import type { FieldType } from '../field.ts';
import { boolean } from './boolean.ts';
import { date, dateNanos } from './dates.ts';
import { geoPoint } from './geo-point.ts';
import { ip } from './ip.ts';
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
};
