import { flag } from '../../protocol/options.ts';
import { strings, type Factory, type ReadOptions } from './component.ts';
import type { Token, TokenFilter } from './token.ts';

const readOptions = (read: ReadOptions) =>
  read({
    generate_word_parts: flag().default(true),
    generate_number_parts: flag().default(true),
    catenate_words: flag().default(false),
    catenate_numbers: flag().default(false),
    catenate_all: flag().default(false),
    split_on_case_change: flag().default(true),
    split_on_numerics: flag().default(true),
    stem_english_possessive: flag().default(true),
    preserve_original: flag().default(false),
    protected_words: strings().default([]),
  });

type Options = ReturnType<typeof readOptions>;

/** Text from `start` to `end` of a term, which covers the parts from `first` up to `last`. */
interface Piece {
  readonly term: string;
  readonly start: number;
  readonly end: number;
  readonly first: number;
  readonly last: number;
}

/** Matches the parts of a term, and as group 1 a possessive ending to skip. */
function partPattern(options: Options): RegExp {
  const breaks = ['(?!)'];
  if (options.split_on_case_change) breaks.push(String.raw`(?<=\p{Ll})\p{Lu}`);
  if (options.split_on_numerics) breaks.push(String.raw`(?<=\p{N})\P{N}`, String.raw`(?<=\P{N})\p{N}`);
  const member = String.raw`[\p{L}\p{M}\p{N}]`;
  const possessive = options.stem_english_possessive ? String.raw`(?<=\p{L})'[sS](?!${member})` : '(?!)';
  return new RegExp(`(${possessive})|${member}(?:(?!${breaks.join('|')})${member})*`, 'gu');
}

const isNumber = ({ term }: Piece) => /^\p{N}/u.test(term);

function joined(parts: readonly Piece[]): Piece {
  const { end, last } = parts[parts.length - 1];
  return { ...parts[0], term: parts.map(({ term }) => term).join(''), end, last };
}

/** The wanted parts of a term and their wanted concatenations. */
function piecesOf(term: string, pattern: RegExp, options: Options): Piece[] {
  const parts = [...term.matchAll(pattern)]
    .filter((match) => match[1] === undefined)
    .map(({ 0: text, index: start }, first) => ({
      term: text,
      start,
      end: start + text.length,
      first,
      last: first + 1,
    }));
  if (parts.length < 2) return parts;
  const pieces = parts.filter((part) =>
    isNumber(part) ? options.generate_number_parts : options.generate_word_parts,
  );
  if (options.catenate_all) pieces.push(joined(parts));
  for (let from = 0, to = 1; to <= parts.length; to++) {
    const numeric = isNumber(parts[from]);
    if (to < parts.length && isNumber(parts[to]) === numeric) continue;
    if (numeric ? options.catenate_numbers : options.catenate_words)
      pieces.push(joined(parts.slice(from, to)));
    from = to;
  }
  const distinct = new Map(pieces.map((piece) => [`${piece.first} ${piece.last}`, piece]));
  return [...distinct.values()].sort((a, b) => a.first - b.first || b.last - a.last);
}

/** Splits terms such as `PowerShot-500` at punctuation, changes of case, and digits. */
export const wordDelimiter: Factory<TokenFilter> = (read) => {
  const options = readOptions(read);
  const pattern = partPattern(options);
  const untouched = new Set(options.protected_words);
  return {
    apply(tokens) {
      const output: Token[] = [];
      let shift = 0;
      for (const token of tokens) {
        const position = token.position + shift;
        const pieces = untouched.has(token.term) ? [] : piecesOf(token.term, pattern, options);
        const starts = new Map(
          [...new Set(pieces.map(({ first }) => first))].map((first, step) => [first, step]),
        );
        const span = Math.max(1, starts.size);
        const keepWhole =
          options.preserve_original && !(pieces.length === 1 && pieces[0].term === token.term);
        if (keepWhole || untouched.has(token.term)) output.push({ ...token, position, positionLength: span });
        // Once an earlier filter has changed a term's length, places in it say nothing about the text.
        const aligned = token.end - token.start === token.term.length;
        for (const { term, start, end, first, last } of pieces) {
          const step = starts.get(first) ?? 0;
          const offsets = aligned && { start: token.start + start, end: token.start + end };
          const positionLength =
            last === first + 1 ? 1 : [...starts.keys()].filter((part) => part >= first && part < last).length;
          output.push({ ...token, ...offsets, term, position: position + step, positionLength });
        }
        shift += span - 1;
      }
      return output;
    },
  };
};
