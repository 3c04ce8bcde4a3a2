import { startOf } from '../../columns/column.ts';
import { termCount, type Dictionary } from '../../columns/dictionary.ts';
import { TermTable } from '../../columns/term-table.ts';
import type { Field } from '../../mapping/field.ts';
import { allocate } from '../../threads/budget.ts';
import { viewName, type Segment } from '../segment.ts';
import { normOf } from './norms.ts';
import { postingsOf, type Postings } from './postings.ts';

/** How often a field's terms occur in one segment. Deleted rows count, as they do in Elasticsearch. */
export type TermStatistics = Pick<Postings, 'holders' | 'documents' | 'occurrences' | 'norms'>;

/**
 * The terms by which a field is searched: a text's tokens, a keyword's values, or `false` and `true`.
 * Undefined when the segment has no value in the field.
 */
export function vocabularyOf(segment: Segment, field: Field): Dictionary | undefined {
  if (field.family === 'text') return postingsOf(segment, field);
  const summary = segment.summary(field);
  if (!summary || field.family !== 'boolean') return summary && segment.dictionary(field);
  const table = new TermTable();
  for (let code = 0; code <= summary.high; code++) table.internText(String(summary.base + code === 1));
  return table.sorted().dictionary;
}

/** The statistics of `vocabularyOf(segment, field)`, which must exist. `holders` are its document frequencies. */
export function statisticsOf(segment: Segment, field: Field): TermStatistics {
  if (field.family === 'text') return postingsOf(segment, field)!;
  return segment.derived(`statistics/${field.name}/${viewName(field)}`, () => {
    const column = segment.column(field)!;
    const { codes } = column;
    const holders = allocate(Int32Array, termCount(vocabularyOf(segment, field)!));
    const norms = allocate(Uint8Array, field.options.norms ? column.rows : 0);
    let [documents, occurrences] = [0, 0];
    for (let row = 0; row < column.rows; row++) {
      const [start, end] = [startOf(column, row), startOf(column, row + 1)];
      if (start < end) documents++;
      if (row < norms.length) norms[row] = normOf(end - start);
      for (let at = start; at < end; at++) {
        if (at > start && codes[at] === codes[at - 1]) continue;
        holders[codes[at]]++;
        occurrences++;
      }
    }
    return { holders, documents, occurrences, norms };
  });
}
