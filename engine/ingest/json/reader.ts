import { LIMITS } from '../../protocol/limits.ts';
import type { FieldSet } from '../fields/field-set.ts';
import type { Ending, RecordReader, Skips } from '../file/records.ts';
import { CARRIAGE_RETURN, LINE_FEED, type Window } from '../file/window.ts';
import type { JsonLayout } from './layout.ts';
import { RecordWriter } from './record-writer.ts';
import { CLOSING_BRACKET, COMMA, FAULT, JsonScanner, OPENING_BRACE, OPENING_BRACKET } from './scanner.ts';

const BATCH_RECORDS = 512;
/** A token that is cut by the end of the window goes wrong at most this far before that end. */
const LONGEST_WORD = 6;
const CUT_OFF = 'its JSON is cut off';

const isLineEnd = (byte: number) => byte === LINE_FEED || byte === CARRIAGE_RETURN;

/** Finds the records of NDJSON, of an array, or of objects that just follow each other, and skips the bad ones. */
export class JsonReader implements RecordReader {
  readonly #window: Window;
  readonly #layout: JsonLayout;
  readonly #skips: Skips;
  readonly #scanner: JsonScanner;
  readonly #writer: RecordWriter;
  readonly #end: number;
  #at = 0;
  #line = 1;
  /** Whether the array that holds the records has ended. */
  #closed = false;

  constructor(window: Window, layout: JsonLayout, end: number, fields: FieldSet, skips: Skips) {
    this.#window = window;
    this.#layout = layout;
    this.#skips = skips;
    this.#end = end;
    this.#scanner = new JsonScanner(layout.lines);
    this.#writer = new RecordWriter(fields, this.#scanner, layout);
    fields.lineOf = () => this.#line;
  }

  get position(): number {
    return this.#closed ? Infinity : this.#window.offset + this.#at;
  }

  readBatch(): boolean {
    const window = this.#window;
    if (this.#at > window.lastSafeStart) this.#advance();
    const stop = window.offset + window.lastSafeStart;
    for (let count = 0; count < BATCH_RECORDS && window.offset + this.#at <= stop; count++) {
      if (!this.#findRecord()) return false;
      this.#readRecord();
    }
    return true;
  }

  #readRecord(): void {
    const window = this.#window;
    const scanner = this.#scanner;
    let end = scanner.scan(window, this.#at);
    if (end !== FAULT && this.#layout.lines) end = this.#endOnLine(end);
    if (!window.final && (end === FAULT ? scanner.faultAt : end) + LONGEST_WORD >= window.length)
      this.#advance();
    else if (end === FAULT) this.#skipFaulty();
    else {
      const { breaks } = scanner;
      const reason = this.#writer.write();
      if (reason !== undefined) this.#skips.add(this.#line, reason);
      this.#at = end;
      this.#line += breaks;
    }
  }

  finish(): Ending {
    return {
      next: this.position,
      lines: this.#line - 1,
      objectLists: this.#writer.documents.objectLists,
      idHashes: Float64Array.from(this.#writer.idHashes),
    };
  }

  #advance(): void {
    this.#window.advance(this.#at);
    this.#at = 0;
  }

  /** Steps over one byte, and counts it if it ends a line. */
  #step(): void {
    const { bytes } = this.#window;
    const byte = bytes[this.#at++];
    if (byte === LINE_FEED || (byte === CARRIAGE_RETURN && bytes[this.#at] !== LINE_FEED)) this.#line++;
  }

  /** Whether a byte is left. If so, the `ahead` bytes after it are in the window too, or the text has ended. */
  #hasByte(ahead: number): boolean {
    const window = this.#window;
    while (this.#at + ahead >= window.length && !window.final) this.#advance();
    return this.#at < window.length;
  }

  /** Passes what lies between records, and says whether one of this range follows. */
  #findRecord(): boolean {
    const window = this.#window;
    const { lines, wrapped } = this.#layout;
    for (; this.#hasByte(2); this.#step()) {
      const { bytes } = window;
      const byte = bytes[this.#at];
      // A file that was joined on brings its own byte order mark.
      if (byte === 0xef && bytes[this.#at + 1] === 0xbb && bytes[this.#at + 2] === 0xbf) this.#at += 2;
      else if (byte === CLOSING_BRACKET && wrapped) {
        this.#closed = true;
        return false;
      } else if (
        byte > 32 &&
        byte !== COMMA &&
        (lines || (byte !== OPENING_BRACKET && byte !== CLOSING_BRACKET))
      ) {
        return window.offset + this.#at < this.#end || this.#writer.action !== undefined;
      }
    }
    return false;
  }

  /** Only a comma or another object may follow a record on its line. */
  #endOnLine(end: number): number {
    const { bytes } = this.#window;
    let at = end;
    while (bytes[at] === 32 || bytes[at] === 9 || bytes[at] === COMMA) at++;
    if (bytes[at] < 32 || (bytes[at] === OPENING_BRACE && bytes[this.#at] === OPENING_BRACE)) return at;
    this.#scanner.faultAt = at;
    return FAULT;
  }

  #describeFault(): string {
    const { faultAt, tooDeep } = this.#scanner;
    const { bytes, length } = this.#window;
    if (tooDeep)
      return `the limit is ${LIMITS.documentDepth.most} ${LIMITS.documentDepth.of}, and it has more`;
    if (bytes[this.#at] !== OPENING_BRACE) return 'it is not a JSON object';
    const rest = bytes.toString('utf8', faultAt, Math.min(faultAt + 24, length)).split(/[\r\n]/)[0];
    return rest === '' ? CUT_OFF : `it is not valid JSON from [${rest}] on`;
  }

  /** Reports the record, and moves to where the next one seems to start. */
  #skipFaulty(): void {
    const window = this.#window;
    const { lines, boundary } = this.#layout;
    const [line, reason] = [this.#line, this.#describeFault()];
    const sought = Buffer.from(boundary, 'latin1');
    const isBoundary = () => sought.every((byte, at) => window.bytes[this.#at + at] === byte);
    do this.#step();
    while (this.#hasByte(sought.length) && !(lines ? isLineEnd(window.bytes[this.#at]) : isBoundary()));
    const found = this.#at < window.length;
    if (found && !lines && !isLineEnd(sought[0])) this.#step();
    this.#skips.add(
      line,
      found || lines || reason === CUT_OFF ? reason : `${reason}, and no record was found after it`,
    );
    this.#writer.action = undefined;
  }
}
