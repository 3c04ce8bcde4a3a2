import type { Json } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { checkpoint } from '../../threads/cancel.ts';

/** A string counts once more for each so many characters, which take about as much memory as a value does. */
const CHARACTERS_PER_VALUE = 64;

function valuesIn(json: Json | undefined): number {
  if (typeof json === 'string') return 1 + json.length / CHARACTERS_PER_VALUE;
  if (typeof json !== 'object' || json === null) return json === undefined ? 0 : 1;
  let count = 1;
  for (const inner of Object.values(json)) count += valuesIn(inner);
  return count;
}

/** Keeps answers, which are objects outside the memory budget, within their limit as they are made. */
export class AnswerSize {
  #values = 0;

  add(body: Json | undefined): void {
    checkpoint();
    checkLimit('answerValues', (this.#values += valuesIn(body)));
  }
}
