import { NumberBuilder, TermBuilder, type BuiltColumn } from '../columns/builders.ts';
import { BLOCK, type Column, type ColumnSummary } from '../columns/column.ts';
import type { Dictionary } from '../columns/dictionary.ts';
import { sortRows } from '../columns/ordering.ts';
import type { Field, Pair } from '../mapping/field.ts';
import { readNumber } from '../mapping/types/numbers.ts';
import { badRequest } from '../protocol/errors.ts';
import { toJson, type Value } from '../script/compile.ts';
import { Segment } from '../segment/segment.ts';
import { checkpoint } from '../threads/cancel.ts';
import { isRuntime, type RuntimeField } from './runtime-definitions.ts';
import { scriptDocuments } from './script-documents.ts';
import { termMaker } from './script-values.ts';

/** A column as searches see it, from each row's terms or numbers. */
export function columnOf(
  { codec }: Field,
  rows: number,
  valuesOf: (row: number) => (string | Uint8Array | Pair)[],
): BuiltColumn {
  const [terms, numbers] = [new TermBuilder(), new NumberBuilder()];
  for (let row = 0; row < rows; row++) {
    if (row % BLOCK === 0) checkpoint();
    for (const value of valuesOf(row)) {
      if (typeof value === 'string') terms.addText(row, value);
      else if (value instanceof Uint8Array) terms.add(row, value);
      else numbers.addPair(row, value[0], value[1]);
    }
  }
  const { column, dictionary } = (codec.storage === 'term' ? terms : numbers).finish(rows);
  return { column: column.multi ? sortRows(column, codec.storage === 'term') : column, dictionary };
}

/** Works out a runtime field for all its rows when a query or a sort first wants its column, and caches that. */
export class RuntimeSegment extends Segment {
  readonly #building = new Set<string>();

  override column(field: Field): Column | undefined {
    if (!isRuntime(field)) return super.column(field);
    const column = this.#computed(field);
    return column.values > 0 ? column : undefined;
  }

  override dictionary(field: Field): Dictionary {
    return isRuntime(field) ? this.#computed(field) : super.dictionary(field);
  }

  override summary(field: Field): ColumnSummary | undefined {
    return isRuntime(field) ? this.column(field) : super.summary(field);
  }

  #computed(field: RuntimeField): Column & Dictionary {
    if (this.#building.has(field.name))
      throw badRequest(`the runtime field [${field.name}] depends on itself`);
    this.#building.add(field.name);
    try {
      return this.derived(field.column, () => this.#build(field));
    } finally {
      this.#building.delete(field.name);
    }
  }

  #build(field: RuntimeField): Column & Dictionary {
    const { codec, family } = field;
    const [emit, live, toTerm] = [field.open(scriptDocuments(this)), this.live(), termMaker(field)];
    const stored = (value: Value) => {
      if (codec.storage === 'term') return codec.parse(toTerm(value));
      return family === 'geo' ? codec.adjust!(codec.parse(toJson(value))) : readNumber(toTerm(value));
    };
    const isLive = (row: number) => !live || ((live[row >>> 5] >>> row) & 1) === 1;
    const { column, dictionary } = columnOf(field, this.rows, (row) =>
      isLive(row) ? emit(row).map(stored) : [],
    );
    return { ...column, ...dictionary } as Column & Dictionary;
  }
}
