import { badRequest } from '../../protocol/errors.ts';

/**
 * A regular language, which is also a state of the automaton that accepts it: after one character, what is left
 * to match is another language (its Brzozowski derivative). Unlike RE2, this has complement and intersection.
 */
export class Language {
  readonly id: number;
  readonly acceptsEmpty: boolean;
  /** The members of a union or an intersection, kept so that nested ones flatten and states stay finite. */
  members?: { readonly operator: '|' | '&'; readonly list: readonly Language[] };
  /** Whether this is all texts or none, so that the rest of a text cannot matter. */
  settled = false;
  readonly #derive: (code: number) => Language;
  readonly #transitions: (Language | undefined)[] = [];

  constructor(id: number, acceptsEmpty: boolean, derive: (code: number) => Language) {
    this.id = id;
    this.acceptsEmpty = acceptsEmpty;
    this.#derive = derive;
  }

  after(code: number): Language {
    return (this.#transitions[code] ??= this.#derive(code));
  }
}

/** Whether all of `text` is in the language: one table look-up for each character. */
export function accepts(language: Language, text: string): boolean {
  let state = language;
  for (let index = 0; index < text.length && !state.settled; index++) {
    const code = text.codePointAt(index) ?? 0;
    if (code > 0xffff) index++;
    state = state.after(code);
  }
  return state.acceptsEmpty;
}

/** Bounds the memory and time of one pattern, in characters of its states' keys. */
const MOST_WORK = 2_000_000;

/** Builds the languages of one pattern. Equal ones are one object, so each state is derived once. */
export class Languages {
  readonly #known = new Map<string, Language>();
  #work = 0;
  readonly nothing: Language = this.#intern('#', false, () => this.nothing);
  readonly everything: Language = this.#intern('@', true, () => this.everything);
  readonly emptyText: Language = this.#intern('', true, () => this.nothing);
  readonly anyCharacter: Language = this.#intern('.', false, () => this.emptyText);

  constructor() {
    this.nothing.settled = this.everything.settled = true;
  }

  /** One character, with a code point from `first` to `last`. */
  range(first: number, last = first): Language {
    const derive = (code: number) => (code >= first && code <= last ? this.emptyText : this.nothing);
    return this.#intern(`${first}-${last}`, false, derive);
  }

  concat(head: Language, tail: Language): Language {
    if (head === this.nothing || tail === this.emptyText) return head;
    if (tail === this.nothing || head === this.emptyText) return tail;
    return this.#intern(`${head.id} ${tail.id}`, head.acceptsEmpty && tail.acceptsEmpty, (code) => {
      const inHead = this.concat(head.after(code), tail);
      return head.acceptsEmpty ? this.union([inHead, tail.after(code)]) : inHead;
    });
  }

  sequence(parts: readonly Language[]): Language {
    return parts.reduceRight((tail, head) => this.concat(head, tail), this.emptyText);
  }

  repeat(body: Language, min: number, max: number): Language {
    if (max === 0) return this.emptyText;
    if (body === this.anyCharacter && min === 0 && max === Infinity) return this.everything;
    const least = body.acceptsEmpty ? 0 : min;
    return this.#intern(`${body.id}{${least},${max}}`, least === 0, (code) =>
      this.concat(body.after(code), this.repeat(body, Math.max(0, least - 1), max - 1)),
    );
  }

  complement(body: Language): Language {
    if (body.settled) return body === this.nothing ? this.everything : this.nothing;
    return this.#intern(`~${body.id}`, !body.acceptsEmpty, (code) => this.complement(body.after(code)));
  }

  union(parts: readonly Language[]): Language {
    return this.#combine('|', parts);
  }

  intersection(parts: readonly Language[]): Language {
    return this.#combine('&', parts);
  }

  #combine(operator: '|' | '&', parts: readonly Language[]): Language {
    const [neutral, decisive] =
      operator === '|' ? [this.nothing, this.everything] : [this.everything, this.nothing];
    const flat = new Set(
      parts.flatMap((part) => (part.members?.operator === operator ? part.members.list : part)),
    );
    if (flat.has(decisive)) return decisive;
    flat.delete(neutral);
    const list = [...flat].sort((a, b) => a.id - b.id);
    if (list.length < 2) return list[0] ?? neutral;
    const acceptsEmpty = list[operator === '|' ? 'some' : 'every']((part) => part.acceptsEmpty);
    const derive = (code: number) =>
      this.#combine(
        operator,
        list.map((part) => part.after(code)),
      );
    const language = this.#intern(list.map(({ id }) => id).join(operator), acceptsEmpty, derive);
    language.members = { operator, list };
    return language;
  }

  #intern(key: string, acceptsEmpty: boolean, derive: (code: number) => Language): Language {
    let language = this.#known.get(key);
    if (!language) {
      if ((this.#work += key.length + 20) > MOST_WORK) {
        throw badRequest('the pattern is too complex to match', [], 'too_complex_to_determinize_exception');
      }
      this.#known.set(key, (language = new Language(this.#known.size, acceptsEmpty, derive)));
    }
    return language;
  }
}
