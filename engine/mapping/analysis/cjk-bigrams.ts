import type { Token, TokenFilter } from './token.ts';

export const CJK_TYPES = {
  han: '<IDEOGRAPHIC>',
  hiragana: '<HIRAGANA>',
  katakana: '<KATAKANA>',
  hangul: '<HANGUL>',
};

/** Turns each run of touching Chinese, Japanese or Korean tokens into its overlapping pairs of characters. */
export function cjkBigrams(
  types: readonly string[] = Object.values(CJK_TYPES),
  unigrams = false,
): TokenFilter {
  return {
    apply(tokens) {
      const output: Token[] = [];
      let position = -1;
      let previous: Token | undefined;
      let run: Token[] = [];
      const endRun = () => {
        for (const [index, single] of run.entries()) {
          const next = run.at(index + 1);
          if (unigrams || run.length === 1) output.push({ ...single, position: ++position });
          if (!next) break;
          const pair: Token = {
            term: single.term + next.term,
            position: unigrams ? position : ++position,
            start: single.start,
            end: next.end,
            type: '<DOUBLE>',
          };
          if (unigrams) pair.positionLength = 2;
          output.push(pair);
        }
        run = [];
      };
      for (const token of tokens) {
        const isCjk = types.includes(token.type);
        if (!isCjk || token.start !== previous?.end) endRun();
        if (isCjk) pushCharacters(run, token);
        else output.push({ ...token, position: (position += token.position - (previous?.position ?? -1)) });
        previous = token;
      }
      endRun();
      return output;
    },
  };
}

/** Folding may have changed the term's length, so offsets are kept within the token's own. */
function pushCharacters(run: Token[], token: Token): void {
  let start = token.start;
  for (const term of token.term) {
    const end = Math.min(start + term.length, token.end);
    run.push({ term, position: 0, start, end, type: '<SINGLE>' });
    start = end;
  }
  if (token.term !== '') run[run.length - 1].end = token.end;
}
