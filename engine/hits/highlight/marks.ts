import type { Token } from '../../mapping/analysis/analysis.ts';
import type { Sought } from '../../query/query.ts';

/** A stretch of a text to mark, in UTF-16 units. */
export interface Mark {
  readonly start: number;
  readonly end: number;
  readonly term: string;
}

/** The tokens by which a word or a phrase matches. A phrase's words may be `slop` moves out of place in all. */
function tokensOf({ words, slop }: Sought, tokens: readonly Token[]): Token[] {
  const [firsts, ...others] = words.map((word) => tokens.filter(({ term }) => word.has(term)));
  return (firsts ?? []).flatMap((first) => {
    const phrase = [first];
    const shifts = [0];
    for (const [at, candidates] of others.entries()) {
      const shiftOf = ({ position }: Token) =>
        position - first.position - (words[at + 1].offset - words[0].offset);
      const near = candidates.filter((token) => Math.abs(shiftOf(token)) <= slop && !phrase.includes(token));
      if (near.length === 0) return [];
      const nearest = near.reduce((a, b) => (Math.abs(shiftOf(b)) < Math.abs(shiftOf(a)) ? b : a));
      phrase.push(nearest);
      shifts.push(shiftOf(nearest));
    }
    return Math.max(...shifts) - Math.min(...shifts) <= slop ? phrase : [];
  });
}

export const findTokens = (sought: readonly Sought[], tokens: readonly Token[]) =>
  sought.flatMap((one) => tokensOf(one, tokens));

/** What to mark in one text, in order. Tokens that overlap, as n-grams do, make one mark. */
export function mergeMarks(found: readonly Token[]): Mark[] {
  const marks: Mark[] = [];
  for (const { start, end, term } of found.toSorted((a, b) => a.start - b.start)) {
    const last = marks.at(-1);
    if (last && start < last.end) marks[marks.length - 1] = { ...last, end: Math.max(end, last.end) };
    else marks.push({ start, end, term });
  }
  return marks;
}
