import { NumberBuilder, TermBuilder, type BuiltColumn } from '../columns/builders.ts';
import { decode, startOf, type Column, type ColumnSummary } from '../columns/column.ts';
import { termCount, type Dictionary } from '../columns/dictionary.ts';
import type { Field, Pair } from '../mapping/field.ts';
import { viewName, type Segment } from '../segment/segment.ts';
import { adjustTerms } from '../segment/views.ts';

/** One column in each segment: a field's own, or one worked out from it and cached. */
export interface ColumnSource {
  /** Names the segment's column in a cache key. */
  name(segment: Segment): string;
  /** Undefined where the segment has no values. */
  summary(segment: Segment): ColumnSummary | undefined;
  column(segment: Segment): Column | undefined;
  dictionary(segment: Segment): Dictionary;
}

/** `fieldIn` gives the field in a segment's index, or nothing where it is not mapped. */
export function fieldSource(fieldIn: (segment: Segment) => Field | undefined): ColumnSource {
  const through =
    <Result>(read: (segment: Segment, field: Field) => Result) =>
    (segment: Segment) => {
      const field = fieldIn(segment);
      return field && read(segment, field);
    };
  return {
    name: (segment) => through((_, field) => viewName(field))(segment) ?? '',
    summary: through((segment, field) => segment.summary(field)),
    column: through((segment, field) => segment.column(field)),
    dictionary: (segment) => segment.dictionary(fieldIn(segment)!),
  };
}

/** A source whose columns `build` works out from those of `inner`. `label` must say all that they depend on. */
export function derivedSource(
  inner: ColumnSource,
  label: string,
  build: (segment: Segment) => BuiltColumn,
): ColumnSource {
  const name = (segment: Segment) => `${label}:${inner.name(segment)}`;
  const load = (segment: Segment) =>
    segment.derived(name(segment), () => {
      const { column, dictionary } = build(segment);
      return { ...column, ...dictionary } as Column & Dictionary;
    });
  const column = (segment: Segment) => (load(segment).values > 0 ? load(segment) : undefined);
  return { name, summary: column, column, dictionary: load };
}

/** Gives `value` to each row of the nested path that has none. */
export function withMissing(inner: ColumnSource, value: Pair | Uint8Array, nestedPath: string): ColumnSource {
  const label = JSON.stringify([
    'missing',
    nestedPath,
    value instanceof Uint8Array ? value.toString() : value,
  ]);
  return derivedSource(inner, label, (segment) => {
    const rows = segment.rowsOf(nestedPath);
    const column = inner.column(segment);
    const fill = (own: (row: number, position: number) => void, absent: (row: number) => void) => {
      for (let row = 0; row < rows; row++) {
        const [start, end] = column ? [startOf(column, row), startOf(column, row + 1)] : [0, 0];
        if (start === end) absent(row);
        for (let position = start; position < end; position++) own(row, position);
      }
    };
    if (value instanceof Uint8Array) {
      const terms = new TermBuilder();
      // Interned in order, so that each term's id is its old ordinal.
      const dictionary = column && inner.dictionary(segment);
      for (let ordinal = 0; dictionary && ordinal < termCount(dictionary); ordinal++) {
        terms.terms.intern(dictionary.bytes, dictionary.starts[ordinal], dictionary.starts[ordinal + 1]);
      }
      const missing = terms.terms.intern(value);
      fill(
        (row, position) => terms.addId(row, column!.codes[position]),
        (row) => terms.addId(row, missing),
      );
      return terms.finish(rows);
    }
    const numbers = new NumberBuilder();
    fill(
      (row, position) =>
        numbers.addPair(row, decode(column!, column!.codes[position]), column!.minors?.[position] ?? 0),
      (row) => numbers.addPair(row, ...value),
    );
    return numbers.finish(rows);
  });
}

/** The distinct tokens of each row's text, as `fielddata` shows them. Other fields' terms stay whole. */
export function tokenSource(
  inner: ColumnSource,
  fieldIn: (segment: Segment) => Field | undefined,
): ColumnSource {
  const analyzerName = (field?: Field) =>
    field?.family === 'text' ? ((field.options.analyzer as string | undefined) ?? 'default') : 'keyword';
  const named = {
    ...inner,
    name: (segment: Segment) => `${analyzerName(fieldIn(segment))}:${inner.name(segment)}`,
  };
  return derivedSource(named, 'tokens', (segment) => {
    const column = inner.column(segment);
    if (!column) return new TermBuilder().finish(0);
    const analyzer = segment.index.mapping.analysis.analyzer(analyzerName(fieldIn(segment)));
    return {
      column: adjustTerms(column, inner.dictionary(segment), (text) =>
        analyzer.analyze(text).map(({ term }) => term),
      ),
    };
  });
}

/** Writes a double as eight bytes that sort as the numbers do. */
function writeSortable(view: DataView, at: number, value: number): void {
  view.setFloat64(at, value + 0);
  const sign = view.getInt32(at) >> 31;
  view.setInt32(at, view.getInt32(at) ^ (sign | (1 << 31)));
  view.setInt32(at + 4, view.getInt32(at + 4) ^ sign);
}

function readSortable(term: Buffer, at: number): number {
  const bytes = Buffer.from(term.subarray(at, at + 8));
  const sign = ~(bytes.readInt32BE(0) >> 31);
  bytes.writeInt32BE(bytes.readInt32BE(0) ^ (sign | (1 << 31)), 0);
  bytes.writeInt32BE(bytes.readInt32BE(4) ^ sign, 4);
  return bytes.readDoubleBE(0);
}

/** Numbers as terms that sort as they do, so that those with no narrow code can have ordinals too. */
export function numbersAsTerms(inner: ColumnSource, paired: boolean): ColumnSource {
  return derivedSource(inner, paired ? 'pairs' : 'doubles', (segment) => {
    const column = inner.column(segment);
    const builder = new TermBuilder();
    const term = new Uint8Array(paired ? 16 : 8);
    const view = new DataView(term.buffer);
    for (let row = 0; column && row < column.rows; row++) {
      for (let position = startOf(column, row); position < startOf(column, row + 1); position++) {
        writeSortable(view, 0, decode(column, column.codes[position]));
        if (paired) writeSortable(view, 8, column.minors?.[position] ?? 0);
        builder.add(row, term);
      }
    }
    return builder.finish(column?.rows ?? 0);
  });
}

export const pairOfTerm = (term: Buffer): Pair => [
  readSortable(term, 0),
  term.length > 8 ? readSortable(term, 8) : 0,
];
