import { badRequest } from '../protocol/errors.ts';
import { parseJson, type Json } from '../protocol/json.ts';
import { checkLimit, LIMITS } from '../protocol/limits.ts';
import { FLAG, NUMBER, STRING } from './fields/writer.ts';
import { FAULT, JsonScanner } from './json/scanner.ts';
import { jsonAt, kindAt, NULL_TOKEN, OBJECT } from './json/tape.ts';
import {
  decodeBetween,
  decodeText,
  parseText,
  skipSpace,
  type Body,
  type SourceText,
} from './source-text.ts';
import { NumberReader, POINT } from './values/numbers.ts';

const LETTER_T = 116;

const refusal = (reason: string) => badRequest(reason, [], 'document_parsing_exception');

export const notAnObject = (source: SourceText) =>
  refusal(`a document must be a JSON object, got [${decodeText(source).slice(0, 80)}]`);

/** One document after another as tokens, of which only those that need it become JavaScript values. */
export class DocumentTape {
  readonly #scanner = new JsonScanner(false);
  readonly #numbers = new NumberReader();
  tape = this.#scanner.tape;
  bytes = this.#scanner.bytes;
  #body: Body | undefined;

  /** The scanner remembers every key, and those inside unmapped objects may never repeat. */
  get isCrowded(): boolean {
    return this.#scanner.root.all.length > LIMITS.fields.most;
  }

  read(source: SourceText): void {
    const { text, start, end } = source;
    const scanner = this.#scanner;
    const last = scanner.scan(text, skipSpace(text.bytes, start, end));
    if (last === FAULT || last > end || skipSpace(text.bytes, last, end) < end || scanner.sawNaN) {
      if (scanner.tooDeep) checkLimit('documentDepth', Infinity);
      // This says where the fault is.
      parseText(source);
    }
    if (last === FAULT || kindAt(scanner.tape, 0) !== OBJECT) throw notAnObject(source);
    if (scanner.repeatedKey) throw refusal('an object of the document has the same key twice');
    this.tape = scanner.tape;
    this.bytes = text.bytes;
    this.#body = text;
  }

  keyOf(member: number): string {
    return this.#scanner.root.all[member].key;
  }

  textAt(slot: number): string {
    return jsonAt(this.tape, slot, this.bytes);
  }

  /** Whether it is a number written with a point or an exponent, as `10.0` is. */
  isDecimal(slot: number): boolean {
    return this.tape[slot] === NUMBER && /[.eE]/.test(this.textAt(slot));
  }

  valueAt(slot: number): Json {
    const { tape, bytes } = this;
    const kind = tape[slot];
    if (kind === STRING) return decodeBetween(this.#body!, tape[slot + 2], tape[slot + 3]);
    if (kind === NUMBER && this.#numbers.read(bytes, tape[slot + 2], tape[slot + 3], POINT) !== 0) {
      if (Math.abs(this.#numbers.value) <= Number.MAX_SAFE_INTEGER) return this.#numbers.value;
    }
    if (kind === FLAG) return bytes[tape[slot + 2]] === LETTER_T;
    return kind === NULL_TOKEN ? null : parseJson(this.textAt(slot));
  }
}
