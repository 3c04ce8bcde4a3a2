/** Stretches of one text, and the ways in which the span queries combine them. */

export interface Span {
  readonly start: number;
  /** The position after its last. */
  readonly end: number;
  /** How loose it is. It counts as `1 / (1 + width)` of an occurrence. */
  readonly width: number;
}

/** Each list of spans is ordered by start, then by end. */
export type Combination = (lists: readonly (readonly Span[])[]) => readonly Span[];

const compareSpans = (a: Span, b: Span) => a.start - b.start || a.end - b.end;

export const anySpan: Combination = (lists) => lists.flat().sort(compareSpans);

/** From each span of the first list, the nearest of each next one that does not overlap it. */
export const inOrder =
  (slop: number): Combination =>
  ([first, ...others]) => {
    const next = others.map(() => 0);
    return first.flatMap(({ start, end: firstEnd }) => {
      let [end, width] = [firstEnd, 0];
      for (const [at, list] of others.entries()) {
        while (next[at] < list.length && list[next[at]].start < end) next[at]++;
        if (next[at] === list.length) return [];
        width += list[next[at]].start - end;
        end = list[next[at]].end;
      }
      return width <= slop ? [{ start, end, width }] : [];
    });
  };

/** Slides a window that holds one span of each list, by moving the hindmost on. */
export const inAnyOrder =
  (slop: number): Combination =>
  (lists) => {
    const found: Span[] = [];
    const next = lists.map(() => 0);
    for (let end = 0, hindmost = 0; lists.every((list, at) => next[at] < list.length);) {
      const window = lists.map((list, at) => list[next[at]]);
      for (const [at, span] of window.entries()) if (compareSpans(span, window[hindmost]) < 0) hindmost = at;
      const { start } = window[hindmost];
      end = window.reduce((most, span) => Math.max(most, span.end), end);
      const filled = window.reduce((sum, span) => sum + span.end - span.start, 0);
      if (end - start - filled <= slop) found.push({ start, end, width: end - start });
      next[hindmost]++;
    }
    return found;
  };

/** The spans of the first list for which `test` finds, or does not find, one of the second. */
export function keepingSpans(test: (own: Span, other: Span) => boolean, found = true): Combination {
  return ([own, others]) => own.filter((span) => others.some((other) => test(span, other)) === found);
}
