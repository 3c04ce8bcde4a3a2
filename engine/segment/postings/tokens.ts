import { termCount, type Dictionary } from '../../columns/dictionary.ts';
import { TermTable } from '../../columns/term-table.ts';
import type { Analyzer } from '../../mapping/analysis/analysis.ts';
import { allocate, grown } from '../../threads/budget.ts';

/** The tokens of distinct strings. String `n` has those from `firsts[n]` up to `firsts[n + 1]`. */
export interface AnalyzedStrings {
  readonly dictionary: Dictionary;
  readonly firsts: Int32Array;
  /** Ordinals in `dictionary`. */
  readonly tokens: Int32Array;
  /** Absent when every string's positions just count up from 0. */
  readonly positions?: Int32Array;
}

const shortTerm = new Uint8Array(64);

/** Copying a short ASCII term by hand is twice as quick as a call to the encoder. */
function intern(table: TermTable, term: string): number {
  if (term.length > shortTerm.length) return table.internText(term);
  let seen = 0;
  for (let at = 0; at < term.length; at++) seen |= shortTerm[at] = term.charCodeAt(at);
  return seen < 0x80 ? table.intern(shortTerm, 0, term.length) : table.internText(term);
}

function countedPositions(firsts: Int32Array, strings: number): Int32Array {
  const positions = allocate(Int32Array, firsts[strings]);
  for (let string = 0; string < strings; string++) {
    for (let at = firsts[string]; at < firsts[string + 1]; at++) positions[at] = at - firsts[string];
  }
  return positions;
}

export function analyzeStrings(strings: Dictionary, analyzer: Analyzer): AnalyzedStrings {
  const { bytes, starts } = strings;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const table = new TermTable();
  const firsts = allocate(Int32Array, termCount(strings) + 1);
  let tokens = new Int32Array(0);
  let positions: Int32Array | undefined;
  let count = 0;
  for (let string = 0; string < termCount(strings); string++) {
    const found = analyzer.analyze(buffer.toString('utf8', starts[string], starts[string + 1]));
    tokens = grown(tokens, count + found.length);
    if (!positions && found.some(({ position }, at) => position !== at))
      positions = countedPositions(firsts, string);
    positions &&= grown(positions, count + found.length);
    for (const { term, position } of found) {
      if (positions) positions[count] = position;
      tokens[count++] = intern(table, term);
    }
    firsts[string + 1] = count;
  }
  const { dictionary, ordinals } = table.sorted();
  for (let at = 0; at < count; at++) tokens[at] = ordinals[tokens[at]];
  return { dictionary, firsts, tokens, positions };
}
