import type { ImportOptions, Preview } from '../../protocol/imports.ts';
import { holdsQuotedDecimals } from '../fields/findings.ts';
import type { Ledger } from './ledger.ts';

type Offer = Preview['offers'][number];

const LATITUDE =
  /(?<![a-z])lat(itude)?(?![a-z])|(?<=[a-z])Lat(itude)?(?![a-z])|\b(LAT|Lat)(itude|ITUDE)?(?![a-zA-Z])/;
const LONGITUDES = ['lon', 'lng', 'long', 'longitude'];

const retype = (path: string, type: string): ImportOptions => ({
  mapping: { properties: { [path]: { type } } },
});

/** Pairs of number columns whose names differ only as a latitude's and a longitude's do. */
function placeOffers(columns: Preview['columns'], { inputs }: Ledger): Offer[] {
  const numbers = columns.filter(({ type }) => type === 'double' || type === 'long').map(({ name }) => name);
  return numbers
    .filter((name) => LATITUDE.test(name))
    .flatMap((latitude) => {
      const wanted = LONGITUDES.map((word) => latitude.replace(LATITUDE, word).toLowerCase());
      const longitude = numbers.find((name) => wanted.includes(name.toLowerCase()));
      if (longitude === undefined) return [];
      const message = `[${latitude}] and [${longitude}] look like a place. As one, they can be drawn on a map.`;
      const parent = latitude.slice(0, -'.lat'.length);
      const isPoint =
        latitude.endsWith('.lat') &&
        longitude === `${parent}.lon` &&
        columns.filter(({ name }) => name.startsWith(`${parent}.`)).length === 2;
      const asObject = isPoint && inputs[0].layout.format !== 'csv';
      return [
        { message, options: asObject ? retype(parent, 'geo_point') : { place: { latitude, longitude } } },
      ];
    });
}

/** Choices that may serve the user better, and that are not safe to make for them. */
export function findOffers(ledger: Ledger, columns: Preview['columns'], totals: boolean): Offer[] {
  const lists = [...ledger.objectLists].map((path) => ({
    message: `[${path}] holds lists of objects. As a nested field, it keeps each object's values together.`,
    options: retype(path, 'nested'),
  }));
  const quoted = [...ledger.fields]
    .filter(([, field]) => holdsQuotedDecimals(field))
    .map(([name]) => ({
      message: `[${name}] holds decimals in quotes. As numbers, they can be added up.`,
      options: retype(name, 'double'),
    }));
  const message =
    'The last row seems to hold the totals of the others, which would double every sum. Leave it out?';
  return [
    ...(totals ? [{ message, options: { dropTotals: true } }] : []),
    ...placeOffers(columns, ledger),
    ...lists,
    ...quoted,
  ];
}
