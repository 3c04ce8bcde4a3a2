import { closest, distance } from 'fastest-levenshtein';

/** Whether swapping two neighbours turns `typed` into `name`: one slip, which Levenshtein counts as two. */
function isSwapped(typed: string, name: string): boolean {
  if (typed.length !== name.length) return false;
  const at = name.split('').findIndex((letter, place) => letter !== typed[place]);
  return at >= 0 && typed === name.slice(0, at) + name[at + 1] + name[at] + name.slice(at + 2);
}

function likeliest(typed: string, names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  const swapped = names.find((name) => isSwapped(typed, name));
  if (swapped) return swapped;
  const nearest = closest(typed, names);
  return distance(typed, nearest) <= Math.max(1, typed.length / 3) ? nearest : undefined;
}

/** `; did you mean [x]?` when one of `known` is a likely spelling of `typed`, and otherwise nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const name = likeliest(typed, [...known]);
  return name === undefined ? '' : `; did you mean [${name}]?`;
}
