import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { badRequest, type EngineError } from '../../protocol/errors.ts';
import { checkLimit, LimitError, LIMITS } from '../../protocol/limits.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { notInEncoding, type Text } from './text.ts';

export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;

/** Small enough to stay in the processor's cache while it is checked, scanned and written. */
const USUAL_SIZE = 256 * 1024;
/** Scanners read words, and may look this far past the line feed that follows the last byte. */
const PADDING = 16;

const isContinuation = (byte: number) => (byte & 0xc0) === 0x80;

/** A part of a text in memory, which moves on as it is scanned. Its bytes are valid UTF-8, and may be written over. */
export class Window {
  readonly text: Text;
  bytes = Buffer.allocUnsafeSlow(0);
  view = new DataView(this.bytes.buffer);
  /** Of `bytes[0]` in the text. */
  offset = 0;
  length = 0;
  /** Whether it reaches the end of the text. */
  final = false;
  /** Called before its bytes change. */
  onLeave = () => {};
  readonly #file: number | undefined;
  readonly #usualSize: number;
  #size = 0;

  constructor(text: Text, usualSize = USUAL_SIZE) {
    this.text = text;
    this.#usualSize = usualSize;
    this.#file = typeof text.source === 'string' ? openSync(text.source, 'r') : undefined;
  }

  /** Whether a record that starts the window and does not end in it is past the limit. */
  get largest(): boolean {
    return this.#size > LIMITS.recordBytes.most;
  }

  /**
   * From where on a reader had better move the window than start a record. It must cope with one that runs past the
   * end, but V8 compiles its loops anew, and worse, once it has had to.
   */
  get lastSafeStart(): number {
    return this.final ? this.length : this.length - (this.length >> 5);
  }

  load(offset: number, size = this.#usualSize): void {
    checkpoint();
    this.onLeave();
    const wanted = Math.max(0, Math.min(size, this.text.bytes - offset));
    if (this.bytes.length < wanted + PADDING) {
      this.bytes = Buffer.allocUnsafeSlow(wanted + PADDING);
      this.view = new DataView(this.bytes.buffer);
    }
    this.#size = size;
    this.offset = offset;
    this.length = this.#read(this.bytes.subarray(0, wanted), offset);
    this.final = this.length < size || offset + size >= this.text.bytes;
    this.bytes.fill(0, this.length, this.length + PADDING)[this.length] = LINE_FEED;
    this.#validate();
  }

  /** Moves on to a record that starts at `at` and runs past the end. If it starts the window, that grows. */
  advance(at: number): void {
    if (at > 0) return this.load(this.offset + at);
    checkLimit('recordBytes', this.#size);
    this.load(this.offset, Math.min(this.#size * 4, LIMITS.recordBytes.most + PADDING));
  }

  /** Where the first line starts that does not start before `offset`. */
  lineStartFrom(offset: number): number {
    for (this.load(offset - 1); ; this.advance(this.length - 1)) {
      const { bytes, length } = this;
      let at = 0;
      while (
        at < length &&
        bytes[at] !== LINE_FEED &&
        (bytes[at] !== CARRIAGE_RETURN || bytes[at + 1] === LINE_FEED)
      )
        at++;
      if (at < length || this.final) return this.offset + Math.min(at + 1, length);
    }
  }

  /** Fails if the text ends in the middle of a character, which loading lets pass. */
  checkLastCharacter(): void {
    this.load(Math.max(0, this.text.bytes - 4), 4);
    if (!isUtf8(this.bytes.subarray(this.#wholeCharactersEnd(), this.length)))
      throw this.#notUtf8(this.length - 1);
  }

  [Symbol.dispose](): void {
    if (this.#file !== undefined) closeSync(this.#file);
  }

  #read(target: Buffer, offset: number): number {
    if (this.#file !== undefined) return readSync(this.#file, target, 0, target.length, offset);
    const part = (this.text.source as Uint8Array).subarray(offset, offset + target.length);
    target.set(part);
    return part.length;
  }

  /** Where the last character starts, if it has several bytes and so may be cut. */
  #wholeCharactersEnd(): number {
    let end = this.length;
    while (end > Math.max(0, this.length - 3) && isContinuation(this.bytes[end - 1])) end--;
    return end > 0 && this.bytes[end - 1] >= 0xc0 ? end - 1 : this.length;
  }

  #validate(): void {
    const { bytes } = this;
    const end = this.#wholeCharactersEnd();
    let start = 0;
    while (this.offset > 0 && start < Math.min(3, end) && isContinuation(bytes[start])) start++;
    if (isUtf8(bytes.subarray(start, end))) return;
    const mended = Buffer.from(bytes.toString('utf8', start, end));
    throw this.#notUtf8(start + mended.findIndex((byte, at) => byte !== bytes[start + at]));
  }

  /** Reads the text from its start, to name the line. */
  #notUtf8(fault: number): EngineError {
    const piece = Buffer.alloc(USUAL_SIZE);
    let line = 1;
    for (let done = 0, previous = 0; done < this.offset + fault; done += piece.length) {
      const length = this.#read(piece.subarray(0, this.offset + fault - done), done);
      for (let at = 0; at < length; previous = piece[at++]) {
        if (piece[at] === CARRIAGE_RETURN || (piece[at] === LINE_FEED && previous !== CARRIAGE_RETURN))
          line++;
      }
    }
    return notInEncoding(`${this.text.name}, line ${line}`, 'utf-8');
  }
}

/** Runs `work` on a window of the text, and names the file when that is past a limit. */
export function withWindow<Result>(text: Text, work: (window: Window) => Result, size?: number): Result {
  using window = new Window(text, size);
  try {
    return work(window);
  } catch (error) {
    throw error instanceof LimitError ? badRequest(`${text.name}: ${error.message}`) : error;
  }
}
