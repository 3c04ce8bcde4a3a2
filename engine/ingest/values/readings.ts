/**
 * The ways in which a value can be read, as bits. A field's *readings* are those that fit all its values, so the
 * findings of chunks combine with `&`. With none left, the field holds strings.
 */
export const LONG = 1;
export const UNSIGNED = 2;
export const DOUBLE = 4;
/** The three kinds of number have one set of bits for each decimal mark. */
export const WITH_POINT = LONG | UNSIGNED | DOUBLE;
export const COMMA_SHIFT = 3;
export const WITH_COMMA = WITH_POINT << COMMA_SHIFT;
export const DAY_FIRST = 64;
export const MONTH_FIRST = 128;
export const BOOLEAN = 256;
export const ADDRESS = 512;

export const NUMBERS = WITH_POINT | WITH_COMMA;
export const DATES = DAY_FIRST | MONTH_FIRST;
export const ANY_READING = NUMBERS | DATES | BOOLEAN | ADDRESS;

/** No value belongs to two of these. */
export const FAMILIES = [NUMBERS, DATES, BOOLEAN, ADDRESS];

/** The readings that an explicit decimal mark and date order leave. */
export function readingsUnder(decimalMark?: '.' | ',', dateOrder?: 'dmy' | 'mdy'): number {
  const numbers = decimalMark === undefined ? NUMBERS : decimalMark === '.' ? WITH_POINT : WITH_COMMA;
  const dates = dateOrder === undefined ? DATES : dateOrder === 'dmy' ? DAY_FIRST : MONTH_FIRST;
  return numbers | dates | BOOLEAN | ADDRESS;
}

/** Whether the readings still include both decimal marks, or both date orders. */
export function isTwofold(readings: number): boolean {
  return (readings & DATES) === DATES || ((readings & WITH_POINT) !== 0 && (readings & WITH_COMMA) !== 0);
}

/** The kinds of number that the readings allow, with either mark. */
export const kindsOf = (readings: number) => (readings | (readings >> COMMA_SHIFT)) & WITH_POINT;

/** The narrowest field type that the readings allow. */
export function typeFor(readings: number): string {
  const kinds = kindsOf(readings);
  if (kinds) return kinds & LONG ? 'long' : kinds & UNSIGNED ? 'unsigned_long' : 'double';
  return readings & DATES ? 'date' : readings & BOOLEAN ? 'boolean' : readings & ADDRESS ? 'ip' : 'keyword';
}
