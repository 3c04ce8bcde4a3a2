import { Cells } from '../../columns/cells.ts';
import { CLOSE_OBJECT, OPEN_OBJECT } from '../../segment/source-builder.ts';
import { APART } from '../field-writer.ts';
import type { FieldSet } from '../fields/field-set.ts';
import { InferredField } from '../fields/inferred.ts';
import { pushPlace } from '../fields/place.ts';
import { CELL } from '../fields/writer.ts';
import type { Skips } from '../file/records.ts';
import type { ColumnName } from './header.ts';
import type { Batch } from './scanner.ts';

export interface RowWriter {
  write(bytes: Buffer, batch: Batch): void;
  finish(): void;
}

/** Writes column by column, which keeps one field's code and tables hot. All rows share one shape. */
function byColumn(
  fields: FieldSet,
  columns: readonly ColumnName[],
  writers: readonly InferredField[],
): RowWriter {
  const { segment } = fields;
  const stride = 2 * columns.length;
  let cells: Cells | undefined;
  return {
    write(bytes, { bounds, lines, rows }) {
      const first = segment.rows;
      fields.lineOf = (row) => lines[row - first];
      cells ??= new Cells(lines.length);
      for (const [column, writer] of writers.entries()) {
        cells.gather(bounds, 2 * column, stride, first, rows);
        writer.addCells(bytes, cells);
      }
      segment.rows += rows;
    },
    finish() {
      const { source } = segment;
      const members = columns.flatMap(({ name }, column) => [source.key(name), writers[column].commonPiece]);
      for (const piece of [OPEN_OBJECT, ...members, CLOSE_OBJECT]) source.push(piece);
      source.assignAll(segment.rows, source.takeShape());
    },
  };
}

/** Writes row by row, since a field that was mapped by hand may refuse its row or need a literal, and a place needs two cells. */
function byRow(fields: FieldSet, columns: readonly ColumnName[], skips: Skips): RowWriter {
  const { segment } = fields;
  const { source } = segment;
  const keys = columns.map(({ name }) => source.key(name));
  const writers = columns.map(({ name }) => fields.writers.get(name));
  let line = 0;
  fields.lineOf = () => line;

  function writeCell(column: number, bytes: Buffer, start: number, end: number): void {
    source.push(keys[column]);
    const piece = writers[column]?.add(segment.rows, bytes, start, end, CELL) ?? APART;
    if (piece >= 0) return source.push(piece);
    const json = JSON.stringify(bytes.toString('utf8', start, end));
    if (writers[column]) fields.pushLiteral(json, piece);
    else fields.pushUnmapped(columns[column].name, json);
  }

  return {
    write(bytes, { bounds, lines, rows }) {
      for (let row = 0, bound = 0; row < rows; row++) {
        line = lines[row];
        source.push(OPEN_OBJECT);
        for (let column = 0; column < columns.length; column++, bound += 2) {
          if (bounds[bound + 1] > bounds[bound]) writeCell(column, bytes, bounds[bound], bounds[bound + 1]);
        }
        pushPlace(fields);
        source.push(CLOSE_OBJECT);
        const rejection = fields.endDocument();
        if (rejection !== undefined) skips.add(line, rejection);
      }
    },
    finish() {},
  };
}

export function rowWriter(fields: FieldSet, columns: readonly ColumnName[], skips: Skips): RowWriter {
  const writers = columns.map(({ name, original }) =>
    fields.admission(name) === 'true' ? fields.writer(name, original) : undefined,
  );
  return !fields.plan.options.place && writers.every((writer) => writer instanceof InferredField)
    ? byColumn(fields, columns, writers)
    : byRow(fields, columns, skips);
}
