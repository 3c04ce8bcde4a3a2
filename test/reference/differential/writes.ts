import type { Random } from '../../../engine/api/samples/random.ts';
import { document, QUESTIONS, several, words } from './documents.ts';

/** The `_bulk` lines that index these documents. */
export const indexing = (documents) =>
  documents.flatMap(({ _id, _routing, ...source }) => [{ index: { _id, routing: _routing } }, source]);

/** The `_bulk` lines of a random mix of all four actions, on ids up to `ids`, some of which do not exist. */
export function changes(random: Random, ids: number): object[] {
  return several(random, 5, 40, () => {
    const id = random.between(0, ids);
    const { _id, _routing, ...source } = document(random, id);
    const target = { _id, routing: String(id % QUESTIONS) };
    return random.pick([
      [{ index: target }, source],
      [{ create: target }, source],
      [{ delete: target }],
      [{ update: target }, { doc: { body: words(random, 1, 6), count: random.between(0, 9) } }],
    ]);
  }).flat();
}
