import { Random } from '../../../engine/api/samples/random.ts';
import * as texts from './documents.ts';
import { createTwins } from './twins.ts';
import { indexing } from './writes.ts';

const FIRST_SEED = Number(process.env.DIFFERENTIAL_SEED ?? 1);

/** One short round by default. `DIFFERENTIAL_ROUNDS=50 DIFFERENTIAL_SEED=1000` makes a long run. */
export const SEEDS = Array.from(
  { length: Number(process.env.DIFFERENTIAL_ROUNDS ?? 1) },
  (_, round) => FIRST_SEED + round,
);

export const DOCUMENTS = 150;

/** Random documents in both servers, in several segments and perhaps several shards. */
export async function startRound(engine, seed: number, { settings, mappings, document } = texts) {
  const random = new Random(((seed * 2_654_435_761) % 2_147_483_646) + 1);
  const twins = await createTwins(engine, {
    settings: { ...settings, number_of_shards: random.pick([1, 1, 2]) },
    mappings,
  });
  const documents = Array.from({ length: DOCUMENTS }, (_, id) => document(random, id));
  while (documents.length > 0) await twins.write(indexing(documents.splice(0, random.between(1, 100))));
  return { ...twins, random };
}
