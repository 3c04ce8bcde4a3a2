import { ordinalOf } from '../columns/dictionary.ts';
import type { Column } from '../columns/column.ts';
import type { Field, Notation, TermCodec } from '../mapping/field.ts';
import type { Scalar } from '../protocol/options.ts';
import type { Segment } from '../segment/segment.ts';
import {
  matchCodeList,
  matchCodes,
  matchNumberList,
  matchNumberRange,
  type Bound,
} from './column-matchers.ts';
import { NONE } from './matchers.ts';
import type { Matcher, Query } from './query.ts';
import { ordinalRange } from './text/term-sets.ts';

/** A query that needs only one field's column. A segment without it has no match. */
export function onColumn(field: Field, match: (column: Column, segment: Segment) => Matcher): Query {
  return (segment) => {
    const column = segment.column(field);
    return column ? match(column, segment) : NONE;
  };
}

export interface ValueRange {
  readonly from?: Bound<Scalar>;
  readonly to?: Bound<Scalar>;
}

/** Matches whole values in a range. A partial date counts as all of its span: `lte` 2020-01-01 takes in that day. */
export function valuesBetween(
  field: Field,
  { from, to }: ValueRange,
  options: Notation & { now: number },
): Query {
  const { codec } = field;
  if (codec.storage === 'number') {
    const lower = from && {
      ...from,
      value: codec.bound(from.value, { ...options, roundUp: !from.inclusive }),
    };
    const upper = to && { ...to, value: codec.bound(to.value, { ...options, roundUp: to.inclusive }) };
    return onColumn(field, (column) => matchNumberRange(column, lower, upper));
  }
  return termsWithin(field, termBound(codec, from), termBound(codec, to));
}

export const termBound = (codec: TermCodec, bound?: Bound<Scalar>) =>
  bound && { ...bound, value: codec.bound(bound.value) };

function termsWithin(field: Field, from?: Bound<Uint8Array>, to?: Bound<Uint8Array>): Query {
  return onColumn(field, (column, segment) => {
    const [first, end] = ordinalRange(segment.dictionary(field), from, to);
    return matchCodes(column, first, end - 1);
  });
}

/** Matches any of the whole values. */
export function valuesAmong(field: Field, values: readonly Scalar[], now: number): Query {
  const { codec } = field;
  if (codec.storage === 'number') {
    const numbers = values.map((value) => codec.bound(value, { now }));
    return onColumn(field, (column) => matchNumberList(column, numbers));
  }
  const terms = values.map((value) => codec.bound(value));
  return onColumn(field, (column, segment) => {
    const dictionary = segment.dictionary(field);
    return matchCodeList(
      column,
      terms.map((term) => ordinalOf(dictionary, term)).filter((ordinal) => ordinal >= 0),
    );
  });
}
