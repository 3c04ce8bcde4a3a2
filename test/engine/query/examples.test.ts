import { beforeAll, expect, test } from 'vitest';
import { webLogs } from '../../../engine/api/samples/web-logs.ts';
import { QUERIES } from '../../../engine/query/registry.ts';
import { useEngine } from '../harness.ts';

const engine = useEngine();

/** The web logs have no nested objects, no join, and no ids of their own. */
const EMPTY = ['match_none', 'ids', 'nested', 'has_child', 'has_parent', 'parent_id'];

beforeAll(() => {
  const docs = Array.from(
    webLogs().filter((_, at) => at % 20 === 0),
    (line) => JSON.parse(line),
  );
  const keywords = ['service', 'path', 'tags'].map((name) => [name, { type: 'keyword' }]);
  const properties = { ...Object.fromEntries(keywords), location: { type: 'geo_point' } };
  return engine.load('web-logs', { mappings: { properties }, docs });
});

test.for(Object.keys(QUERIES))('the example of %s runs on the web logs', async (kind) => {
  const { hits } = await engine.search('web-logs', { query: { [kind]: QUERIES[kind].example }, size: 1 });
  expect(hits.total.value === 0).toBe(EMPTY.includes(kind));
});
