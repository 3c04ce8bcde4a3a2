import { NumberBuilder, TermBuilder, type BuiltColumn } from '../columns/builders.ts';
import { assembleColumn, ORDINALS } from '../columns/column.ts';
import type { Field } from '../mapping/field.ts';
import { idOf, seqNoOf, versionOf, type StoredRows } from './identity.ts';
import { ID } from './names.ts';

function constant(text: string, rows: number): BuiltColumn {
  const bytes = new TextEncoder().encode(text);
  const column = assembleColumn({ rows, multi: false }, ORDINALS, new Uint8Array(rows));
  return { column, dictionary: { bytes, starts: Int32Array.of(0, bytes.length) } };
}

function ids(segment: StoredRows): BuiltColumn {
  const column = segment.stored(ID);
  if (column?.values === segment.rows) return { column, dictionary: segment.storedDictionary(ID) };
  const builder = new TermBuilder();
  for (let row = 0; row < segment.rows; row++) builder.addText(row, idOf(segment, row));
  return builder.finish(segment.rows);
}

function numbers(segment: StoredRows, valueOf: (segment: StoredRows, row: number) => number): BuiltColumn {
  const builder = new NumberBuilder();
  for (let row = 0; row < segment.rows; row++) builder.add(row, valueOf(segment, row));
  return builder.finish(segment.rows);
}

/** The values of a field that is `computed`, for the `rows` of its nested path. */
export function computeColumn(segment: StoredRows, field: Field, rows: number): BuiltColumn {
  if (field.type === 'constant_keyword') return constant(field.options.value as string, rows);
  if (field.name === '_index') return constant(segment.index.snapshot.name, rows);
  if (field.name === '_id') return ids(segment);
  return numbers(segment, field.name === '_version' ? versionOf : seqNoOf);
}
