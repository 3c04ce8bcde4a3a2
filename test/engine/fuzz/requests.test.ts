import { expect, test } from 'vitest';
import { Random } from '../../../engine/api/samples/random.ts';
import { useEngine } from '../harness.ts';
import { indexCampaign, searchCampaign } from './campaigns.ts';

/** `FUZZ_ROUNDS=200000 FUZZ_SEED=7` makes a long run. */
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 2000);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const engine = useEngine();

test.for([
  ['search', searchCampaign, ROUNDS],
  ['index', indexCampaign, ROUNDS / 20],
])(
  'a mutated %s gets an answer or an explained refusal',
  { timeout: 3_600_000 },
  async ([, start, rounds]) => {
    const attempt = await start(engine, new Random(SEED * 7919));
    const outcomes = [];
    while (outcomes.length < rounds) outcomes.push(await attempt());
    expect(outcomes.flatMap(({ faults }) => faults)).toEqual([]);
    expect(outcomes.filter(({ ran }) => ran).length).toBeGreaterThan(rounds / 10);
  },
);
