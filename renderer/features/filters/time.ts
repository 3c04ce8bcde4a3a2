import { isoDate } from '../../../engine/charts/format/dates.ts';
import { isZone } from '../../../engine/charts/format/queries.ts';
import type { DatasetField } from '../../../engine/protocol/datasets.ts';
import { familyOf } from '../../../engine/protocol/fields.ts';
import { isJsonObject, type JsonObject } from '../../../engine/protocol/json.ts';
import { aggregationsOf, flatten } from '../request/aggregations.ts';
import { setValue } from '../request/edits.ts';
import { headOf, requestOf } from '../request/parse.ts';
import { clausesOf, isKept, type Clause } from './clauses.ts';

/** Milliseconds since the epoch, or the numbers of a histogram. `to` is not included. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

const ZONED_KINDS = ['date_histogram', 'auto_date_histogram', 'date_range'];

const zoned = (request: JsonObject) =>
  flatten(aggregationsOf(request)).filter(({ kind }) => ZONED_KINDS.includes(kind));

/** The field of the time picker: the date that the request charts, or else the dataset's first. */
export function timeFieldOf(request: JsonObject, fields: readonly DatasetField[]): string | undefined {
  const dates = fields.filter(({ type, nestedUnder }) => familyOf(type) === 'date' && !nestedUnder);
  const charted = zoned(request).map(({ options }) => options.field);
  return (dates.find(({ name }) => charted.includes(name)) ?? dates.at(0))?.name;
}

/** The first `range` that keeps documents by this field, and its bounds. */
export function rangeOn(
  request: JsonObject,
  field: string,
): { clause: Clause; bounds: JsonObject } | undefined {
  for (const clause of clausesOf(request).filter(isKept)) {
    const [name, bounds] = headOf(clause.query.range);
    if (name === field && isJsonObject(bounds)) return { clause, bounds };
  }
  return undefined;
}

export function zoneOf(request: JsonObject): string {
  const ranges = clausesOf(request).map(({ query }) => headOf(query.range)[1]);
  const zones = [...zoned(request).map(({ options }) => options), ...ranges.filter(isJsonObject)];
  return zones.map(({ time_zone }) => time_zone).find(isZone) ?? 'UTC';
}

/** Gives every date aggregation the zone. */
export function setZone(text: string, zone: string): string {
  return zoned(requestOf(text)).reduce(
    (next, { path, kind }) => setValue(next, [...path, kind, 'time_zone'], zone === 'UTC' ? undefined : zone),
    text,
  );
}

/** A `range`'s bounds. They name their format, because the field may have its own. */
export function timeBounds({ from, to }: Span, zone: string): JsonObject {
  const write = (millis: number) => isoDate(Math.round(millis), zone);
  return {
    gte: write(from),
    lt: write(to),
    format: 'date_optional_time',
    time_zone: zone === 'UTC' ? undefined : zone,
  };
}
