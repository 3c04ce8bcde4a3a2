import { closest, distance } from 'fastest-levenshtein';

/** `; did you mean [x]?` when one of `known` is a likely spelling of `typed`, and otherwise nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const names = [...known];
  if (names.length === 0) return '';
  const nearest = closest(typed, names);
  return distance(typed, nearest) <= Math.max(1, typed.length / 3) ? `; did you mean [${nearest}]?` : '';
}
