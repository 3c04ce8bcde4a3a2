import { LIMITS } from '../../protocol/limits.ts';
import { grown } from '../../threads/budget.ts';
import { FLAG, NUMBER, STRING } from '../fields/writer.ts';
import { CARRIAGE_RETURN, LINE_FEED } from '../file/window.ts';
import { notDigits } from '../values/digits.ts';
import { Member } from './members.ts';
import { ARRAY, ESCAPED_STRING, KIND_BITS, NULL_TOKEN, OBJECT, SLOTS } from './tape.ts';

/** In place of a position: the text is not JSON. */
export const FAULT = -1;

const QUOTE = 34;
export const COMMA = 44;
const COLON = 58;
const BACKSLASH = 92;
export const OPENING_BRACKET = 91;
export const CLOSING_BRACKET = 93;
export const OPENING_BRACE = 123;
const CLOSING_BRACE = 125;
const ONES = 0x01010101;

const [TRUE, ALSE, NULL, NAN] = ['true', 'alse', 'null', 'NaN\0'].map((word) =>
  Buffer.from(word).readInt32LE(),
);
const SIMPLE_ESCAPES = new Set(Buffer.from(String.raw`"\/bfnrt`));

const isDigit = (byte: number) => byte >= 48 && byte <= 57;
const isHex = (byte: number) => isDigit(byte) || ((byte | 32) >= 97 && (byte | 32) <= 102);

/** Bytes that are followed by a line feed and some zeros. */
export interface Padded {
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly length: number;
}

/** Checks one JSON value and lists its tokens on a tape, with no string made. `NaN`, as Python writes it, is null. */
export class JsonScanner {
  readonly root = new Member();
  bytes: Buffer = Buffer.allocUnsafeSlow(0);
  tape = new Int32Array(256);
  /** Of the last value: how many line breaks it holds, and whether it has a key twice in an object, or a `NaN`. */
  breaks = 0;
  repeatedKey = false;
  sawNaN = false;
  /** Where the last value went wrong, and whether by its depth. */
  faultAt = 0;
  tooDeep = false;
  readonly #withinLine: boolean;
  #view: DataView = new DataView(this.bytes.buffer);
  #length = 0;
  #slots = 0;
  #objects = 0;
  #stringKind = STRING;

  /** With `withinLine`, a line break in a value is a fault. */
  constructor(withinLine: boolean) {
    this.#withinLine = withinLine;
  }

  /** Returns where the value at `at` ends, or `FAULT`. */
  scan(text: Padded, at: number): number {
    this.bytes = text.bytes;
    this.#view = text.view;
    this.#length = text.length;
    this.#slots = this.breaks = 0;
    this.repeatedKey = this.sawNaN = this.tooDeep = false;
    return this.#value(at, this.root, -1, 0);
  }

  /** Strings and numbers are most values, and this is small enough to be inlined for them. */
  #value(start: number, member: Member, id: number, depth: number): number {
    const byte = this.bytes[start];
    const slot = this.#slots;
    if (slot === this.tape.length) this.tape = grown(this.tape, slot + SLOTS);
    this.#slots = slot + SLOTS;
    if (byte > 57) return this.#other(start, member, id, depth);
    const isString = byte === QUOTE;
    const end = isString ? this.#string(start) : this.#number(start);
    const { tape } = this;
    tape[slot] = isString ? this.#stringKind : NUMBER;
    tape[slot + 1] = id;
    tape[slot + 2] = isString ? start + 1 : start;
    tape[slot + 3] = isString ? end - 1 : end;
    return end;
  }

  #other(start: number, member: Member, id: number, depth: number): number {
    const byte = this.bytes[start];
    const slot = this.#slots - SLOTS;
    let kind: number;
    let end: number;
    if (byte === OPENING_BRACE || byte === OPENING_BRACKET) {
      this.tooDeep = depth >= LIMITS.documentDepth.most;
      if (this.tooDeep) return this.#fault(start);
      end =
        byte === OPENING_BRACE
          ? this.#object(start, member, depth + 1)
          : this.#array(start, member, depth + 1);
      kind = (byte === OPENING_BRACE ? OBJECT : ARRAY) | (this.#slots << KIND_BITS);
    } else {
      end = this.#word(start);
      kind = byte === 116 || byte === 102 ? FLAG : NULL_TOKEN;
    }
    const { tape } = this;
    tape[slot] = kind;
    tape[slot + 1] = id;
    tape[slot + 2] = start;
    tape[slot + 3] = end;
    return end;
  }

  /** Keys mostly come in the order of the last object, so each is first compared with the one that is expected. */
  #object(start: number, parent: Member, depth: number): number {
    const { bytes } = this;
    const number = ++this.#objects;
    let at = this.#skipSpace(start + 1);
    if (bytes[at] === CLOSING_BRACE) return at + 1;
    for (let previous: Member | undefined; ; at = bytes[at + 1] > 32 ? at + 1 : this.#skipSpace(at + 1)) {
      let member: Member | undefined = previous === undefined ? parent.first : previous.next;
      if (member !== undefined && at + member.length <= this.#length && member.standsAt(this.#view, at)) {
        at += member.length;
      } else {
        const keyEnd = bytes[at] === QUOTE ? this.#string(at) : this.#fault(at);
        if (keyEnd === FAULT) return FAULT;
        const colon = this.#skipSpace(keyEnd);
        if (bytes[colon] !== COLON) return this.#fault(colon);
        member = parent.child(bytes, at, keyEnd);
        if (previous === undefined) parent.first = member;
        else previous.next = member;
        at = colon + 1;
      }
      if (member.seenIn === number) this.repeatedKey = true;
      member.seenIn = number;
      previous = member;
      at = this.#value(bytes[at] > 32 ? at : this.#skipSpace(at), member, member.id, depth);
      if (at === FAULT) return FAULT;
      if (bytes[at] === COMMA) continue;
      at = this.#skipSpace(at);
      if (bytes[at] !== COMMA) return bytes[at] === CLOSING_BRACE ? at + 1 : this.#fault(at);
    }
  }

  #array(start: number, member: Member, depth: number): number {
    const { bytes } = this;
    let at = this.#skipSpace(start + 1);
    if (bytes[at] === CLOSING_BRACKET) return at + 1;
    for (; ; at = this.#skipSpace(at + 1)) {
      at = this.#value(at, member, -1, depth);
      if (at === FAULT) return FAULT;
      at = this.#skipSpace(at);
      if (bytes[at] !== COMMA) return bytes[at] === CLOSING_BRACKET ? at + 1 : this.#fault(at);
    }
  }

  /** Tests four bytes at once for a quote, a backslash or a control character, by the borrow of a subtraction. */
  #string(start: number): number {
    const { bytes } = this;
    const view = this.#view;
    this.#stringKind = STRING;
    for (let at = start + 1; at !== FAULT;) {
      const word = view.getInt32(at, true);
      const found =
        (((word ^ 0x22222222) - ONES) | ((word ^ 0x5c5c5c5c) - ONES) | (word - 0x20202020)) &
        ~word &
        0x80808080;
      if (found === 0) at += 4;
      else {
        at += (31 - Math.clz32(found & -found)) >> 3;
        if (bytes[at] === QUOTE) return at + 1;
        at = bytes[at] === BACKSLASH ? this.#escape(at) : this.#fault(at);
      }
    }
    return FAULT;
  }

  #escape(at: number): number {
    const { bytes } = this;
    this.#stringKind = ESCAPED_STRING;
    if (bytes[at + 1] !== 117) return SIMPLE_ESCAPES.has(bytes[at + 1]) ? at + 2 : this.#fault(at + 1);
    for (let digit = at + 2; digit < at + 6; digit++) if (!isHex(bytes[digit])) return this.#fault(digit);
    return at + 6;
  }

  #number(start: number): number {
    const { bytes } = this;
    let at = bytes[start] === 45 ? start + 1 : start;
    at = bytes[at] === 48 ? at + 1 : this.#digits(at);
    if (at !== FAULT && bytes[at] === 46) at = this.#digits(at + 1);
    if (at === FAULT || (bytes[at] | 32) !== 101) return at;
    return this.#digits(bytes[at + 1] === 43 || bytes[at + 1] === 45 ? at + 2 : at + 1);
  }

  #digits(start: number): number {
    const view = this.#view;
    let at = start;
    let others = 0;
    for (; (others = notDigits(view.getInt32(at, true) ^ 0x30303030)) === 0; at += 4);
    at += (31 - Math.clz32(others & (0 - others))) >> 3;
    return at > start ? at : this.#fault(at);
  }

  #word(at: number): number {
    const word = this.#view.getInt32(at, true);
    if (word === TRUE || word === NULL) return at + 4;
    if (this.bytes[at] === 102 && this.#view.getInt32(at + 1, true) === ALSE) return at + 5;
    this.sawNaN = (word & 0xffffff) === NAN;
    return this.sawNaN ? at + 3 : this.#fault(at);
  }

  #skipSpace(start: number): number {
    const { bytes } = this;
    for (let at = start; ; at++) {
      const byte = bytes[at];
      if (byte === 32 || byte === 9) continue;
      if (this.#withinLine || (byte !== LINE_FEED && byte !== CARRIAGE_RETURN)) return at;
      if (byte === LINE_FEED || bytes[at + 1] !== LINE_FEED) this.breaks++;
    }
  }

  #fault(at: number): number {
    this.faultAt = at;
    return FAULT;
  }
}
