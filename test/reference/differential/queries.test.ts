import { expect, test } from 'vitest';
import { useEngine } from '../../engine/harness.ts';
import { withOpenSearch } from '../../opensearch.ts';
import { differenceOfHits } from './hits.ts';
import { QueryMaker } from './queries.ts';
import { DOCUMENTS, SEEDS, startRound } from './rounds.ts';
import { changes } from './writes.ts';

/** Runs random queries, and gives each difference with the innermost query that shows one. */
async function differences(round, count: number, options = {}): Promise<string[]> {
  const compare = async (query) => {
    const difference = differenceOfHits(
      await round.search({ query, size: 2 * DOCUMENTS, _source: false }),
      options,
    );
    return difference && `${JSON.stringify(query)}: ${difference}`;
  };
  const found = [];
  for (let asked = 0; asked < count; asked++) {
    const maker = new QueryMaker(round.random);
    if (!(await compare(maker.query()))) continue;
    let culprit;
    for (const query of maker.made) culprit ??= await compare(query);
    found.push(culprit);
  }
  return found;
}

withOpenSearch('random queries', () => {
  const engine = useEngine();

  test.for(SEEDS)('find the same hits with the same scores (seed %i)', { timeout: 120_000 }, async (seed) => {
    await using round = await startRound(engine, seed);
    expect(await differences(round, 250)).toEqual([]);
  });

  // Deleted documents count in scores until a merge drops them, and the two servers merge at different times.
  test.for(SEEDS)(
    'find the same hits after each batch of random writes (seed %i)',
    { timeout: 120_000 },
    async (seed) => {
      await using round = await startRound(engine, seed);
      for (let batch = 0; batch < 4; batch++) {
        const [ours, theirs] = await round.write(changes(round.random, DOCUMENTS + 30));
        expect(ours).toEqual(theirs);
        expect(await differences(round, 15, { scores: false })).toEqual([]);
      }
    },
  );
});
