import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { flag, integer } from '../../protocol/options.ts';
import type { Factory } from './component.ts';
import type { Token, TokenFilter } from './token.ts';

const FILLER = 'filler';
const LONGEST_SHINGLE = 32;

/** The tokens, with up to `most` fillers in each gap that removed ones left. */
function fillGaps(tokens: readonly Token[], term: string, most: number): Token[] {
  return tokens.flatMap((token, index) => {
    const gap = token.position - (index === 0 ? 0 : tokens[index - 1].position + 1);
    const filler = { ...token, term, end: token.start, type: FILLER };
    return [...Array<Token>(Math.max(0, Math.min(gap, most))).fill(filler), token];
  });
}

/** Runs of neighbouring words, each joined into one token. */
export const shingle: Factory<TokenFilter> = (read) => {
  const options = read({
    min_shingle_size: integer(2, LONGEST_SHINGLE).default(2),
    max_shingle_size: integer(2, LONGEST_SHINGLE).default(2),
    output_unigrams: flag().default(true),
    output_unigrams_if_no_shingles: flag().default(false),
    token_separator: z.string().default(' '),
    filler_token: z.string().default('_'),
  });
  const { min_shingle_size: min, max_shingle_size: max, output_unigrams: unigrams } = options;
  if (min > max)
    throw badRequest(`[min_shingle_size] is ${min}, which is more than the [max_shingle_size] of ${max}`);
  const sizes = Array.from({ length: max }, (_, index) => index + 1).filter(
    (size) => size >= min || (size === 1 && unigrams),
  );
  return {
    apply(tokens) {
      const slots = fillGaps(tokens, options.filler_token, max - 1);
      const output: Token[] = [];
      for (const [index, first] of slots.entries()) {
        const position = (output.at(-1)?.position ?? -1) + 1;
        for (const size of sizes) {
          const words = slots.slice(index, index + size);
          if (words.length < size || words.every(({ type }) => type === FILLER)) continue;
          output.push({
            term: words.map(({ term }) => term).join(options.token_separator),
            position,
            start: first.start,
            end: words[size - 1].end,
            type: size === 1 ? first.type : 'shingle',
            positionLength: unigrams ? size : size - min + 1,
          });
        }
      }
      return output.length === 0 && options.output_unigrams_if_no_shingles ? tokens : output;
    },
  };
};
