/**
 * Takes a server's JSON apart without parsing it. A document then moves byte for byte, so `1.10` stays `1.10`,
 * and the thread that hosts the handler makes no object for it.
 */

const [QUOTE, COMMA, COLON, BACKSLASH] = [0x22, 0x2c, 0x3a, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

function afterString(bytes: Buffer, opening: number): number {
  let at = opening + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at + 1;
}

/** The position of the comma, colon or bracket that ends the value at `start`. */
function afterValue(bytes: Buffer, start: number): number {
  let depth = 0;
  let at = start;
  while (at < bytes.length) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      at = afterString(bytes, at);
      continue;
    }
    if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
    else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) depth--;
    if (depth < 0 || (depth === 0 && (byte === COMMA || byte === COLON))) break;
    at++;
  }
  return at;
}

function skipSpace(bytes: Buffer, at: number): number {
  while (bytes[at] <= 0x20) at++;
  return at;
}

/** Walks over JSON text, front to back, so that each byte is visited once. */
export class RawJson {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** The text of the next value. */
  take(): Buffer {
    const start = skipSpace(this.#bytes, this.#at);
    this.#at = afterValue(this.#bytes, start);
    return this.#bytes.subarray(start, this.#at);
  }

  parse<Value>(): Value {
    return JSON.parse(this.take().toString()) as Value;
  }

  /** Enters a list. `item` must consume one value. */
  items(item: () => void): void {
    const bytes = this.#bytes;
    this.#at = skipSpace(bytes, skipSpace(bytes, this.#at) + 1);
    if (bytes[this.#at] === CLOSE_LIST || bytes[this.#at] === CLOSE_OBJECT) {
      this.#at++;
      return;
    }
    do {
      item();
      this.#at = skipSpace(bytes, this.#at);
    } while (bytes[this.#at++] === COMMA);
  }

  /** Enters an object whose keys are plain ASCII. A value that `member` does not consume is skipped. */
  members(member: (key: string) => void): void {
    const bytes = this.#bytes;
    this.items(() => {
      const start = skipSpace(bytes, this.#at);
      const end = afterString(bytes, start);
      const value = (this.#at = skipSpace(bytes, end) + 1);
      member(bytes.toString('latin1', start + 1, end - 1));
      if (this.#at === value) this.#at = afterValue(bytes, value);
    });
  }
}
