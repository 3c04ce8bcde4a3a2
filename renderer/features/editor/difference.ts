/** The one stretch of `before` that must be replaced to give `after`. */
export function difference(before: string, after: string): { start: number; end: number; text: string } {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  // An editor cannot put a position inside a surrogate pair.
  if (!before.slice(0, head).isWellFormed()) head = Math.max(0, head - 1);
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (!before.slice(before.length - tail).isWellFormed()) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
