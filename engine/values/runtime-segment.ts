import { hasBit } from '../columns/bitset.ts';
import { NumberBuilder, TermBuilder, type BuiltColumn } from '../columns/builders.ts';
import { BLOCK, type Column, type ColumnSummary } from '../columns/column.ts';
import type { Dictionary } from '../columns/dictionary.ts';
import { sortRows } from '../columns/ordering.ts';
import type { Field, Pair } from '../mapping/field.ts';
import { readNumber } from '../mapping/types/numbers.ts';
import { badRequest } from '../protocol/errors.ts';
import { endedInException, toJson, type Value } from '../script/compile.ts';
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

interface Computed extends Column, Dictionary {
  /** 1 for each row on which the script failed; empty when there is none. Such a row has no values. */
  readonly failed: Uint8Array;
}

/** Works out a runtime field for all its rows when a query or a sort first wants its column, and caches that. */
export class RuntimeSegment extends Segment {
  readonly #building = new Set<string>();

  override column(field: Field): Column | undefined {
    if (!isRuntime(field)) return super.column(field);
    const column = this.#computed(field);
    if (!field.tolerant) this.failures(field)?.(column.failed.indexOf(1));
    return column.values > 0 ? column : undefined;
  }

  override dictionary(field: Field): Dictionary {
    return isRuntime(field) ? this.#computed(field) : super.dictionary(field);
  }

  override summary(field: Field): ColumnSummary | undefined {
    return isRuntime(field) ? this.column(field) : super.summary(field);
  }

  override failures(field: Field): ((row: number) => void) | undefined {
    const failed = isRuntime(field) ? this.#computed(field).failed : undefined;
    if (!failed?.length) return undefined;
    // Running the script again raises its error.
    return (row) => {
      if (failed[row]) (field as RuntimeField).open(scriptDocuments(this))(row);
    };
  }

  #computed(field: RuntimeField): Computed {
    if (this.#building.has(field.name))
      throw badRequest(`the runtime field [${field.name}] depends on itself`);
    this.#building.add(field.name);
    try {
      return this.derived(field.column, () => this.#build(field));
    } finally {
      this.#building.delete(field.name);
    }
  }

  #build(field: RuntimeField): Computed {
    const { codec, family } = field;
    const [emit, live, toTerm] = [field.open(scriptDocuments(this)), this.live(), termMaker(field)];
    const stored = (value: Value) => {
      if (codec.storage === 'term') return codec.parse(toTerm(value));
      return family === 'geo' ? codec.adjust!(codec.parse(toJson(value))) : readNumber(toTerm(value));
    };
    let failed = new Uint8Array(0);
    const valuesOf = (row: number) => {
      try {
        return !live || hasBit(live, row) ? emit(row).map(stored) : [];
      } catch (error) {
        // It may be a row that the rest of the query rules out.
        if (!endedInException(error)) throw error;
        if (failed.length === 0) failed = new Uint8Array(this.rows);
        failed[row] = 1;
        return [];
      }
    };
    const { column, dictionary } = columnOf(field, this.rows, valuesOf);
    return { ...column, ...dictionary, failed } as Computed;
  }
}
