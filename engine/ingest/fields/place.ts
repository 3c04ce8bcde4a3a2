import { PLACE_FIELD } from '../../protocol/imports.ts';
import type { FieldSet } from './field-set.ts';
import type { MappedField } from './mapped.ts';

/** Adds to the document under way the point that two of its numbers make, if the user asked for one. */
export function pushPlace(fields: FieldSet): void {
  const { place } = fields.plan.options;
  if (place === undefined) return;
  const { segment } = fields;
  const [lat, lon] = [place.latitude, place.longitude].map((name) => segment.lastNumber(`field/${name}`));
  if (lat === undefined || lon === undefined) return;
  const piece = (fields.writer(PLACE_FIELD) as MappedField).addValue(segment.rows, { lat, lon });
  if (piece >= 0) for (const one of [segment.source.key(PLACE_FIELD), piece]) segment.source.push(one);
}
