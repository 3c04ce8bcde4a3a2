import { TermTable } from '../../columns/term-table.ts';
import { checkLimit } from '../../protocol/limits.ts';

/** Keys that never hold a value make no field, so there may be this many times more keys than fields. */
const KEYS_PER_FIELD = 4;

/** One key at one place in the documents. The documents themselves are the member with no parent. */
export class Member {
  /** Its place in `all`. */
  readonly id: number;
  readonly key: string;
  /** How many bytes the key takes with its quotes and its colon. */
  readonly length: number;
  /** The member that last came first in this one's object, and the one that last came after this one. */
  first: Member | undefined = undefined;
  next: Member | undefined = undefined;
  /** The number of the object in which it was last met. */
  seenIn = 0;
  readonly all: Member[];
  /** Those bytes, four at a time. The last four overlap the ones before. */
  readonly #words: Int32Array;
  readonly #bySpelling: Member[] = [];
  #spellings: TermTable | undefined;
  #byKey: Map<string, Member> | undefined;

  constructor(key = '', parent?: Member) {
    const bytes = Buffer.from(`${JSON.stringify(key)}:`);
    this.all = parent?.all ?? [];
    this.id = this.all.push(this) - 1;
    this.key = key;
    this.length = bytes.length;
    this.#words = Int32Array.from({ length: bytes.length < 4 ? 0 : Math.ceil(bytes.length / 4) }, (_, word) =>
      bytes.readInt32LE(Math.min(4 * word, bytes.length - 4)),
    );
    checkLimit('fields', this.id / KEYS_PER_FIELD);
  }

  /** The member whose key is this JSON string. */
  child(bytes: Buffer, start: number, end: number): Member {
    const id = (this.#spellings ??= new TermTable()).intern(bytes, start, end);
    if (id === this.#bySpelling.length) {
      const key = JSON.parse(bytes.toString('utf8', start, end)) as string;
      this.#byKey ??= new Map();
      if (!this.#byKey.has(key)) this.#byKey.set(key, new Member(key, this));
      this.#bySpelling.push(this.#byKey.get(key)!);
    }
    return this.#bySpelling[id];
  }

  /** Whether its key and colon stand at `at`, which must leave room for them. */
  standsAt(view: DataView, at: number): boolean {
    const words = this.#words;
    const last = words.length - 1;
    for (let word = 0; word < last; word++)
      if (view.getInt32(at + 4 * word, true) !== words[word]) return false;
    return last >= 0 && view.getInt32(at + this.length - 4, true) === words[last];
  }
}
