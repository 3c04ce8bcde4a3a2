import { startOf } from '../../columns/column.ts';
import type { Field } from '../../mapping/field.ts';
import { allocate } from '../../threads/budget.ts';
import type { Segment } from '../segment.ts';
import { invert, type Postings, type PostingsOptions } from './invert.ts';
import { analyzeStrings } from './tokens.ts';

export type { Postings };

export const indexAnalyzerName = ({ options }: Field) =>
  (options.analyzer as string | undefined) ?? 'default';

export function postingsOptions({ options }: Field): PostingsOptions {
  return {
    frequencies: options.index_options !== 'docs',
    positions: options.index_options !== 'docs' && options.index_options !== 'freqs',
    gap: Number(options.position_increment_gap),
  };
}

/** A text field's postings, built on first use. Undefined when the segment has no value in the field. */
export function postingsOf(segment: Segment, field: Field): Postings | undefined {
  if (!segment.directory.has(field.column)) return undefined;
  return segment.persisted(`postings/${field.name}`, () => {
    const analyzer = segment.index.mapping.analysis.analyzer(indexAnalyzerName(field));
    const strings = analyzeStrings(segment.storedDictionary(field.column), analyzer);
    return invert(segment.stored(field.column)!, strings, postingsOptions(field));
  });
}

/** Where texts are distinct strings: the rows, grouped by string as `rowStarts` says. */
export function rowsByText(segment: Segment, field: Field, rowStarts: Int32Array): Int32Array {
  return segment.derived(`rows-by-text/${field.column}`, () => {
    const column = segment.stored(field.column)!;
    const [rows, next] = [allocate(Int32Array, column.values), rowStarts.slice()];
    for (let row = 0; row < column.rows; row++) {
      const at = startOf(column, row);
      if (at < startOf(column, row + 1)) rows[next[column.codes[at]]++] = row;
    }
    return { rows };
  }).rows;
}
