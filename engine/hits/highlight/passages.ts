import type { Mark } from './marks.ts';

/** A part of a text, with the marks that lie in it. */
export interface Passage {
  readonly start: number;
  readonly end: number;
  readonly marks: Mark[];
}

export interface Cutting {
  /** About how long a passage is; 0 for whole sentences. */
  readonly size: number;
  readonly by: 'sentence' | 'word';
  readonly locale: string;
}

const segmenters = new Map<string, Intl.Segmenter>();

function segmentsOf(text: string, granularity: Cutting['by'], locale: string) {
  const key = `${granularity} ${locale}`;
  if (!segmenters.has(key)) segmenters.set(key, new Intl.Segmenter(locale, { granularity }));
  const segments = segmenters.get(key)!.segment(text);
  return {
    startAt: (offset: number) => segments.containing(offset)?.index ?? 0,
    endAt(offset: number) {
      const found = segments.containing(offset);
      return found ? found.index + found.segment.length : text.length;
    },
  };
}

/** The passages that hold the marks: as many whole sentences as fit, or of a long one the words around a mark. */
export function passagesOf(text: string, marks: readonly Mark[], { size, by, locale }: Cutting): Passage[] {
  const [units, words] = [segmentsOf(text, by, locale), segmentsOf(text, 'word', locale)];
  const passages: Passage[] = [];
  for (const mark of marks) {
    const last = passages.at(-1);
    if (last && mark.start < last.end) {
      passages[passages.length - 1] = { ...last, end: Math.max(last.end, mark.end) };
      last.marks.push(mark);
      continue;
    }
    const middle = Math.floor((mark.start + mark.end) / 2);
    let start = Math.max(units.startAt(mark.start), last?.end ?? 0);
    let end = units.endAt(mark.start);
    while (by === 'sentence' && end < text.length && units.endAt(end) - start <= size) end = units.endAt(end);
    if (size > 0 && end - start > size) {
      start = Math.min(mark.start, Math.max(start, words.startAt(middle - size - 1)));
      end = Math.min(end, words.endAt(Math.max(middle, start + size)));
    }
    passages.push({ start, end: Math.max(end, mark.end), marks: [mark] });
  }
  return passages;
}

/** The start of a text that has no match, up to the end of the word at `size`. */
export const openingOf = (text: string, size: number, locale: string): Passage => ({
  start: 0,
  end: segmentsOf(text, 'word', locale).endAt(size),
  marks: [],
});

const [SATURATION, LENGTH_WEIGHT, USUAL_LENGTH] = [1.2, 0.75, 87];

/** BM25, with passages for documents: terms that are rare in the text count most, and an early passage a little more. */
export function scorePassage(
  { start, end, marks }: Passage,
  all: readonly Mark[],
  textLength: number,
): number {
  const norm = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (end - start)) / USUAL_LENGTH);
  let score = 0;
  for (const [term, { length: here }] of Map.groupBy(marks, (mark) => mark.term)) {
    const overall = all.filter((mark) => mark.term === term).length;
    score += (here / (here + norm)) * Math.log(1 + (1.5 + textLength / USUAL_LENGTH) / (overall + 0.5));
  }
  return score * (1 + 1 / Math.log(USUAL_LENGTH + start));
}
