import type { TermBuilder } from '../columns/builders.ts';
import { TermTable } from '../columns/term-table.ts';
import { grown } from '../threads/budget.ts';

/** The pieces that every builder starts with, by id. */
const FIXED_PIECES = ['{', '}', '[', ']', 'null', '0'];
export const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY, NULL, VALUE] = FIXED_PIECES.keys();

/**
 * Records what `_source` needs beyond the columns.
 *
 * A document's *shape* is its JSON with each value replaced by a note on where to find it. Most documents of a
 * file share a few shapes, so as a term column they cost next to nothing. The notes:
 *
 * - `0`: the row's next value in the column at this path. With none left, the key is left out.
 * - a string: the same, in that spelling of the field's type.
 * - `-(2n + 1)`: the document's literal number `n`, which is JSON text that no column can give.
 * - `-(2n + 2)`: the same, and the column's next value is passed over.
 */
export class SourceBuilder {
  readonly #shapes: TermBuilder;
  readonly #literals: TermBuilder;
  readonly #pieces = [...FIXED_PIECES];
  readonly #pieceIds = new Map<string, number>();
  /** The distinct runs of pieces, and the shape that each spells. */
  readonly #runs = new TermTable();
  readonly #shapeOfRun: number[] = [];
  #run = new Int32Array(64);
  #runBytes = new Uint8Array(this.#run.buffer);
  #room = this.#run.length;
  #length = 0;
  /** The last run that was taken, and whether the one under way has differed from it so far. */
  readonly #last = { length: -1, shape: 0 };
  #changes = 0;
  #literalCount = 0;

  constructor(shapes: TermBuilder, literals: TermBuilder) {
    this.#shapes = shapes;
    this.#literals = literals;
  }

  /** The piece for an object's key. Pieces can be kept and pushed for many documents. */
  key(name: string): number {
    return this.#piece(`${JSON.stringify(name)}:`);
  }

  /** One piece in place of a key's and `VALUE`. */
  keyWithValue(name: string): number {
    return this.#piece(`${JSON.stringify(name)}:${FIXED_PIECES[VALUE]}`);
  }

  /** The piece for a column's next value, in a spelling. */
  spelled(spelling: string): number {
    return spelling === '' ? VALUE : this.#piece(JSON.stringify(spelling));
  }

  push(piece: number): void {
    const at = this.#length++;
    if (at === this.#room) this.#grow();
    const run = this.#run;
    this.#changes |= run[at] ^ piece;
    run[at] = piece;
  }

  /** Pushes a value as JSON text. `inColumn` says that the column at this path got a value for it too. */
  pushLiteral(row: number, json: string, inColumn: boolean): void {
    this.#literals.addText(row, json);
    this.push(this.#piece(String(-(2 * this.#literalCount++ + (inColumn ? 2 : 1)))));
  }

  /** Forgets what was pushed for `row`. */
  restart(row: number): void {
    this.#literals.truncate(row);
    this.#length = this.#literalCount = 0;
  }

  /** Ends a shape and returns its id, for one row or for many. */
  takeShape(): number {
    const last = this.#last;
    if (this.#changes !== 0 || this.#length !== last.length) {
      const run = this.#runs.intern(this.#runBytes, 0, 4 * this.#length);
      last.shape = this.#shapeOfRun[run] ??= this.#shapes.terms.internText(this.#spell());
      last.length = this.#length;
    }
    this.#length = this.#literalCount = this.#changes = 0;
    return last.shape;
  }

  assign(row: number, shape: number): void {
    this.#shapes.addId(row, shape);
  }

  /** In place of `assign`, when all the rows have one shape. */
  assignAll(rows: number, shape: number): void {
    this.#shapes.fill(rows, shape);
  }

  #grow(): void {
    this.#run = grown(this.#run, this.#length);
    this.#runBytes = new Uint8Array(this.#run.buffer);
    this.#room = this.#run.length;
  }

  #piece(text: string): number {
    if (!this.#pieceIds.has(text)) this.#pieceIds.set(text, this.#pieces.push(text) - 1);
    return this.#pieceIds.get(text)!;
  }

  #spell(): string {
    let text = '';
    let afterValue = false;
    for (const id of this.#run.subarray(0, this.#length)) {
      const piece = this.#pieces[id];
      text += afterValue && id !== CLOSE_OBJECT && id !== CLOSE_ARRAY ? `,${piece}` : piece;
      afterValue = id !== OPEN_OBJECT && id !== OPEN_ARRAY && !piece.endsWith(':');
    }
    return text;
  }
}
