import type { Token } from '../../mapping/analysis/analysis.ts';
import { checkLimit } from '../../protocol/limits.ts';
import type { Slot } from './term-search.ts';

const endOf = ({ position, positionLength = 1 }: Token) => position + positionLength;

/** Whether some token spans others, as a synonym of several words does. */
export const isGraph = (tokens: readonly Token[]) =>
  tokens.some((token) => endOf(token) > token.position + 1);

/** The tokens by position. Those that share one are alternatives. */
export function slotsOf(tokens: readonly Token[]): Slot[] {
  return Array.from(
    Map.groupBy(tokens, ({ position }) => position),
    ([offset, stack]) => ({ offset, terms: stack.map(({ term }) => term) }),
  );
}

/** Cuts the tokens at each position that none of them spans. */
export function stretchesOf(tokens: readonly Token[]): Token[][] {
  const stretches: Token[][] = [];
  let reach = -1;
  for (const token of tokens.toSorted((a, b) => a.position - b.position)) {
    if (token.position >= reach) stretches.push([]);
    stretches[stretches.length - 1].push(token);
    reach = Math.max(reach, endOf(token));
  }
  return stretches;
}

/** Every way through the tokens, each as a phrase. A removed token leaves a gap in it. */
export function pathsOf(tokens: readonly Token[]): Slot[][] {
  const starting = Map.groupBy(tokens, ({ position }) => position);
  const positions = [...starting.keys()].sort((a, b) => a - b);
  const paths: Slot[][] = [];
  const pending = [{ from: positions[0], offset: 0, slots: [] as Slot[] }];
  for (let steps = 0; pending.length > 0; steps++) {
    checkLimit('clauses', steps);
    const { from, offset, slots } = pending.pop()!;
    const position = positions.find((start) => start >= from);
    if (position === undefined) paths.push(slots);
    for (const token of starting.get(position ?? -1) ?? []) {
      const slot = { offset: offset + token.position - from, terms: [token.term] };
      pending.push({ from: endOf(token), offset: slot.offset + 1, slots: [...slots, slot] });
    }
  }
  return paths;
}
