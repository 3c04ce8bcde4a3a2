import { expect, test } from 'vitest';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { useEngine } from '../../engine/harness.ts';
import { withOpenSearch } from '../../opensearch.ts';
import { word } from './documents.ts';
import { sortedSearch } from './hit-options.ts';
import { differenceOfHits } from './hits.ts';
import { DOCUMENTS, SEEDS, startRound } from './rounds.ts';

/** Scores are floats, and OpenSearch measures distances between rounded points. */
const TOLERANCE = 2e-5;

/** The path of the first place where two answers differ, with what each has there. */
function firstDifference(ours, theirs, path = ''): string | undefined {
  if (ours && theirs && typeof ours === 'object' && typeof theirs === 'object') {
    const keys = new Set([...Object.keys(ours), ...Object.keys(theirs)]);
    return keys
      .values()
      .map((key) => firstDifference(ours[key], theirs[key], `${path}.${key}`))
      .find(Boolean);
  }
  const [a, b] = [typeof ours === 'bigint' ? Number(ours) : ours, theirs];
  const isNear = !Number.isInteger(b) && typeof b === 'number' && Math.abs(a - b) <= TOLERANCE * Math.abs(b);
  return a === b || isNear ? undefined : `${path} is ${stringifyJson(ours)}, not ${stringifyJson(theirs)}`;
}

withOpenSearch('random lists of hits', () => {
  const engine = useEngine();

  test.for(SEEDS)('are sorted, collapsed and fetched alike (seed %i)', { timeout: 120_000 }, async (seed) => {
    await using round = await startRound(engine, seed);
    const found = [];
    for (let asked = 0; asked < 120; asked++) {
      const request = sortedSearch(round.random);
      const [ours, theirs] = await round.search(request);
      const difference = firstDifference(
        ours.body.hits ?? ours.body.error,
        theirs.body.hits ?? theirs.body.error,
      );
      if (difference) found.push(`${difference} in ${stringifyJson(request)}`);
    }
    expect(found).toEqual([]);
  });

  test.for(SEEDS)('are rescored alike (seed %i)', { timeout: 120_000 }, async (seed) => {
    await using round = await startRound(engine, seed);
    const match = (field) => ({ match: { [field]: word(round.random) } });
    for (const score_mode of ['total', 'multiply', 'avg', 'max', 'min']) {
      const query = {
        rescore_query: match('title'),
        query_weight: 0.7,
        rescore_query_weight: 1.5,
        score_mode,
      };
      const request = { size: DOCUMENTS, query: match('body'), rescore: { window_size: DOCUMENTS, query } };
      expect(differenceOfHits(await round.search(request))).toBeUndefined();
      const narrow = { ...request, rescore: { window_size: 5, query } };
      expect(differenceOfHits(await round.search(narrow))).toBeUndefined();
    }
  });
});
