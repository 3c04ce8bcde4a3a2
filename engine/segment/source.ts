import { decode, startOf, type Column } from '../columns/column.ts';
import { termAt, textAt } from '../columns/dictionary.ts';
import { parseJson, setOwn, type Json, type JsonObject } from '../protocol/json.ts';
import { childrenColumn, LITERALS, SHAPE } from './names.ts';
import type { Segment, SegmentIndex } from './segment.ts';

/** One document on its way back: its row at each nested path, and how many values it has taken from each column. */
interface Progress {
  readonly row: number;
  readonly taken: Map<Column, number>;
}

/** Gives one part of a document. `row` is the row of the nested object that it lies in, or the document's. */
type Part = (row: number, progress: Progress) => Json | undefined;

/** The position of the row's next value in the column, or -1. */
function take(column: Column, row: number, progress: Progress): number {
  const start = startOf(column, row);
  const position = column.multi ? Math.max(start, progress.taken.get(column) ?? 0) : start;
  if (position >= startOf(column, row + 1)) return -1;
  if (column.multi) progress.taken.set(column, position + 1);
  return position;
}

const MOST_REMEMBERED_TERMS = 1024;

/** What `_source` is rebuilt from. */
export interface SourceColumns extends Pick<Segment, 'stored' | 'storedDictionary'> {
  readonly index: Pick<SegmentIndex, 'mapping'>;
}

/** Rebuilds `_source` from the columns and the shapes that `SourceBuilder` wrote. Valid within one `pinning`. */
export class SourceReader {
  readonly #segment: SourceColumns;
  readonly #wants: (path: string) => boolean;
  readonly #shapes: Column | undefined;
  readonly #parts = new Map<number, Part>();

  /** The column of a path that is not wanted is not even loaded, and reads as if it had no values. */
  constructor(segment: SourceColumns, wants = (_path: string) => true) {
    this.#segment = segment;
    this.#wants = wants;
    this.#shapes = segment.stored(SHAPE);
  }

  /** Undefined when the index keeps no `_source`. */
  read(row: number): JsonObject | undefined {
    const progress = { row, taken: new Map<Column, number>() };
    const position = this.#shapes ? take(this.#shapes, row, progress) : -1;
    if (!this.#shapes || position < 0) return undefined;
    const shape = this.#shapes.codes[position];
    if (!this.#parts.has(shape)) {
      const notes = JSON.parse(textAt(this.#segment.storedDictionary(SHAPE), shape)) as Json;
      this.#parts.set(shape, this.#compile(notes, undefined));
    }
    return this.#parts.get(shape)!(row, progress) as JsonObject;
  }

  #compile(note: Json | undefined, path: string | undefined): Part {
    if (typeof note === 'string') return this.#value(path!, note);
    if (typeof note === 'number') return note === 0 ? this.#value(path!, '') : this.#literal(path, -note - 1);
    if (!Array.isArray(note)) return note ? this.#object(note as JsonObject, path) : () => null;
    const items = note.map((item) => this.#compile(item, path));
    return (row, progress) => items.map((item) => item(row, progress) ?? null);
  }

  #object(notes: JsonObject, path: string | undefined): Part {
    const members = Object.entries(notes).map(
      ([key, note]) => [key, this.#compile(note, path === undefined ? key : `${path}.${key}`)] as const,
    );
    const children = path === undefined ? undefined : this.#segment.stored(childrenColumn(path));
    return (outerRow, progress) => {
      const row = children ? take(children, outerRow, progress) : outerRow;
      const object: JsonObject = {};
      for (const [key, member] of members) {
        const value = member(row, progress);
        if (value !== undefined) setOwn(object, key, value);
      }
      return object;
    };
  }

  #value(path: string, spelling: string): Part {
    const field = this.#wants(path) ? this.#segment.index.mapping.storedField(path) : undefined;
    const column = field && this.#segment.stored(field.column);
    if (!column) return () => undefined;
    const { codec } = field;
    const terms = codec.storage === 'term' ? this.#segment.storedDictionary(field.column) : undefined;
    // Terms repeat, and decoding one costs more than all else here.
    const texts = new Map<number, string>();
    return (row, progress) => {
      const position = take(column, row, progress);
      if (position < 0) return undefined;
      const code = column.codes[position];
      if (codec.storage !== 'term')
        return codec.spell([decode(column, code), column.minors?.[position] ?? 0], spelling);
      const known = texts.get(code);
      if (known !== undefined) return known;
      const value = codec.spell(termAt(terms!, code), spelling);
      if (typeof value === 'string' && texts.size < MOST_REMEMBERED_TERMS) texts.set(code, value);
      return value;
    };
  }

  #literal(path: string | undefined, note: number): Part {
    const literals = this.#segment.stored(LITERALS)!;
    const texts = this.#segment.storedDictionary(LITERALS);
    const field = note % 2 === 1 ? this.#segment.index.mapping.storedField(path!) : undefined;
    const passedOver = field && this.#segment.stored(field.column);
    return (row, progress) => {
      if (passedOver) take(passedOver, row, progress);
      return parseJson(textAt(texts, literals.codes[startOf(literals, progress.row) + (note >> 1)]));
    };
  }
}
