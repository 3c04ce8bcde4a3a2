import { TermBuilder } from '../columns/builders.ts';
import { startOf, type Column } from '../columns/column.ts';
import { termCount, textAt, type Dictionary } from '../columns/dictionary.ts';
import { decodeNumbers, encodeNumbers } from '../columns/numbers.ts';
import { sortRows } from '../columns/ordering.ts';
import type { Pair } from '../mapping/field.ts';
import { advance } from '../threads/cancel.ts';

export function adjustNumbers(stored: Column, adjust: (value: Pair) => Pair): Column {
  const majors = decodeNumbers(stored);
  const minors = stored.minors?.slice();
  for (let at = 0; at < majors.length; at++) {
    const value = adjust([majors[at], minors ? minors[at] : 0]);
    majors[at] = value[0];
    if (minors) minors[at] = value[1];
  }
  const column = encodeNumbers(stored, majors, minors);
  return column.multi ? sortRows(column, false) : column;
}

/** The column in which each term gives way to no term, one or several. Each distinct term is adjusted once. */
export function adjustTerms(
  stored: Column,
  terms: Dictionary,
  adjust: (term: string) => string | readonly string[] | undefined,
): Column & Dictionary {
  const builder = new TermBuilder();
  const idsOf = Array.from({ length: termCount(terms) }, (_, ordinal) => {
    advance();
    return [adjust(textAt(terms, ordinal)) ?? []].flat().map((term) => builder.terms.internText(term));
  });
  for (let row = 0; row < stored.rows; row++) {
    for (let at = startOf(stored, row); at < startOf(stored, row + 1); at++) {
      for (const id of idsOf[stored.codes[at]]) builder.addId(row, id);
    }
  }
  const { column, dictionary } = builder.finish(stored.rows);
  return { ...(column.multi ? sortRows(column, true) : column), ...dictionary };
}
