import * as fc from 'fast-check';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { SHORTCUTS } from '../../../engine/threads/shortcuts.ts';
import { startEngine, useEngine } from '../harness.ts';
import { departure } from './model.ts';
import { documents, MAPPINGS, requests } from './random.ts';

const SEED = Number(process.env.SEED ?? 11);

const FIELDS = Object.keys(MAPPINGS.properties);

const { dataDir, load, send } = useEngine();
const cases = [];

beforeAll(async () => {
  // Varied documents, and then long stretches of equal ones, in segments of more than one block.
  const [varied] = await fc.sample(documents(1500), { seed: SEED, numRuns: 1 });
  const stretches = varied.slice(0, 70).flatMap((doc, at) => Array(at % 3 === 0 ? 900 : 300).fill(doc));
  await load('random', { mappings: MAPPINGS, docs: [...varied, ...stretches] }, { segments: 2 });
  for (const [at, { query, aggs }] of (await fc.sample(requests, { seed: SEED, numRuns: 24 })).entries()) {
    const sort = at % 3 === 0 ? undefined : { [FIELDS[at % FIELDS.length]]: at % 4 < 2 ? 'asc' : 'desc' };
    const request = { size: 5, sort, query: at % 2 === 0 ? undefined : query, aggs };
    const { status, body } = await send('POST', '/random/_search', request);
    if (status === 200)
      cases.push({ request, expected: { hits: body.hits, aggregations: body.aggregations } });
  }
}, 60_000);

test.each([...SHORTCUTS.map((one) => [[one]]), [SHORTCUTS]])(
  'the answers are the same without %j',
  async (closedShortcuts) => {
    const { search, close } = startEngine({ dataDir, threads: 1, closedShortcuts });
    onTestFinished(close);
    expect(cases.length).toBeGreaterThan(20);
    for (const { request, expected } of cases)
      expect(departure(expected, await search('random', request)), stringifyJson(request)).toBeUndefined();
  },
);
