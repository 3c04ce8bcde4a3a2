import { expect, test } from 'vitest';
import { useEngine } from '../../engine/harness.ts';
import { withOpenSearch } from '../../opensearch.ts';
import { aggregations } from './aggregations.ts';
import { differenceOfAggregations, shrunk } from './answers.ts';
import { mappings, measurement } from './measurements.ts';
import { SEEDS, startRound } from './rounds.ts';

const TREES = 300;
const DEPTH = 3;

withOpenSearch('random trees of aggregations', () => {
  const engine = useEngine();

  test.for(SEEDS)('give the same answers (seed %i)', { timeout: 120_000 }, async (seed) => {
    await using round = await startRound(engine, seed, { mappings, document: measurement });
    const found = [];
    for (let asked = 0; asked < TREES; asked++) {
      const query = round.random.pick([undefined, undefined, { range: { count: { gte: 6 } } }]);
      const search = (aggs) => round.search({ size: 0, query, aggs });
      const aggs = aggregations(round.random, DEPTH);
      if (differenceOfAggregations(await search(aggs))) found.push(await shrunk(aggs, search));
    }
    expect(found).toEqual([]);
  });
});
