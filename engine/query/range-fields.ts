import { termAt } from '../columns/dictionary.ts';
import { misfit, type BoundOptions, type Field } from '../mapping/field.ts';
import { addressesOf } from '../mapping/types/ranges.ts';
import type { Scalar } from '../protocol/options.ts';
import { matchWhere, pairAt, type Bound } from './column-matchers.ts';
import { onColumn, termBound, type ValueRange } from './field-values.ts';
import { nothing } from './matchers.ts';
import type { Query } from './query.ts';

export const RELATIONS = ['intersects', 'contains', 'within'] as const;
export type Relation = (typeof RELATIONS)[number];

/** Whether a stored range, whose ends are inclusive, stands in the relation to the asked one. */
function relate<End>(
  relation: Relation,
  compare: (a: End, b: End) => number,
  from?: Bound<End>,
  to?: Bound<End>,
) {
  const isInside = (end: End, bound: Bound<End> | undefined, side: number) =>
    !bound || side * compare(end, bound.value) > 0 || (bound.inclusive && compare(end, bound.value) === 0);
  return ([first, last]: readonly [End, End]) => {
    if (relation === 'intersects') return isInside(last, from, 1) && isInside(first, to, -1);
    if (relation === 'within') return isInside(first, from, 1) && isInside(last, to, -1);
    return compare(first, from!.value) <= 0 && compare(last, to!.value) >= 0;
  };
}

/** Matches the rows of a range field by how one of their ranges lies to the given one. */
export function rangesRelated(
  field: Field,
  range: ValueRange,
  relation: Relation,
  options: BoundOptions,
): Query {
  const { codec } = field;
  if (codec.storage === 'term') {
    const open = (byte: number) => ({ value: new Uint8Array(16).fill(byte), inclusive: true });
    const holds = relate(
      relation,
      (a, b) => Buffer.compare(a, b),
      termBound(codec, range.from) ?? open(0),
      termBound(codec, range.to) ?? open(255),
    );
    return onColumn(field, (column, segment) => {
      const dictionary = segment.dictionary(field);
      return matchWhere(column, (position) => holds(addressesOf(termAt(dictionary, column.codes[position]))));
    });
  }
  const [least, most] = codec.parse({});
  const end = (bound: Bound<Scalar> | undefined, side: 1 | -1): Bound<number> => {
    if (!bound) return { value: side === 1 ? least : most, inclusive: true };
    const [value] = codec.bound(bound.value, { ...options, roundUp: bound.inclusive === (side === -1) });
    if (!codec.whole) return { value, inclusive: bound.inclusive };
    if (!Number.isInteger(value)) throw misfit(bound.value, 'an integer');
    return { value: value + (bound.inclusive ? 0 : side), inclusive: true };
  };
  const [from, to] = [end(range.from, 1), end(range.to, -1)];
  if (from.value > to.value) return nothing;
  const holds = relate(relation, (a, b) => a - b, from, to);
  return onColumn(field, (column) => matchWhere(column, (position) => holds(pairAt(column, position))));
}
