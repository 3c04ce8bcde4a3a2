import type { Random } from '../../../engine/api/samples/random.ts';
import { ADDRESSES, LABELS, place, several } from './documents.ts';

const HOUR = 3_600_000;

/** Mostly around a change of the clocks in New York, Berlin or Lord Howe Island. */
export function instant(random: Random): string {
  const day = Date.parse(random.pick(['2024-03-10', '2024-03-31', '2024-04-06', '2024-02-29']));
  return new Date(day + (random.between(-60, 60) * HOUR) / 2 + random.pick([0, 0, 1, -1])).toISOString();
}

const typed = (types: Record<string, string>) =>
  Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));

export const mappings = {
  properties: {
    ...typed({ label: 'keyword', tags: 'keyword', count: 'integer', sizes: 'long', open: 'boolean' }),
    ...typed({ price: 'double', levels: 'double', ratio: 'float', half: 'half_float', place: 'geo_point' }),
    ...typed({ at: 'date', visits: 'date', precise: 'date_nanos', address: 'ip' }),
    ...typed({ ages: 'integer_range', span: 'double_range', stay: 'date_range' }),
    cents: { type: 'scaled_float', scaling_factor: 4 },
    day: { type: 'date', format: 'yyyy/MM/dd||strict_date_optional_time' },
    lines: {
      type: 'nested',
      properties: {
        ...typed({ name: 'keyword', units: 'integer', due: 'date' }),
        parts: { type: 'nested', properties: typed({ tag: 'keyword', weight: 'double' }) },
      },
    },
  },
};

/** A document with every type that aggregations read. Fractions are binary, so that sums tie exactly or not at all. */
export function measurement(random: Random, id: number) {
  const sparse = (fields) => Object.fromEntries(Object.entries(fields).filter(() => random.chance(0.8)));
  const [from, start] = [random.between(0, 9), instant(random)];
  const part = () => sparse({ tag: random.pick(LABELS), weight: random.between(1, 20) / 2 });
  const line = () =>
    sparse({
      name: random.pick(LABELS),
      units: random.between(0, 9),
      due: instant(random),
      parts: several(random, 0, 2, part),
    });
  const fields = sparse({
    label: random.pick(LABELS),
    tags: several(random, 0, 4, () => random.pick(LABELS)),
    count: random.between(0, 9),
    sizes: several(random, 0, 3, () => random.between(-5, 14)),
    open: random.chance(0.7),
    price: random.between(0, 40) / 4,
    levels: several(random, 0, 3, () => random.between(-20, 20) / 2),
    ratio: random.between(0, 30) / 10,
    half: random.between(0, 30) / 10,
    cents: random.between(0, 90) / 10,
    place: several(random, 1, 2, () => place(random)),
    at: instant(random),
    visits: several(random, 0, 3, () => instant(random)),
    precise: instant(random).replace('Z', `${random.between(100_000, 999_999)}Z`),
    day: instant(random).slice(0, 10).replaceAll('-', '/'),
    address: several(random, 1, 2, () => random.pick(ADDRESSES)),
    ages: { gte: from, lt: from + random.between(1, 6) },
    span: { gte: from / 2, lte: from / 2 + random.between(0, 3) },
    stay: { gte: start, lte: new Date(Date.parse(start) + random.between(0, 60) * HOUR).toISOString() },
    lines: several(random, 0, 3, line),
  });
  return { _id: String(id), ...fields };
}
