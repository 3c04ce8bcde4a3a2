import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { OPENSEARCH_URL, withOpenSearch } from '../../opensearch.ts';
import { makeCertificates } from './certificates.ts';
import { passTo, startProxy, type Fault, type Seen } from './proxy.ts';
import { borrowIndex, openLocal, visits } from './sides.ts';

const ROWS = 3000;
const { ca, server: tls } = makeCertificates();
let local: ReturnType<typeof openLocal>;

beforeAll(async () => {
  local = openLocal();
  await local.importRows('visits', visits(ROWS));
});
afterAll(() => local[Symbol.asyncDispose]());

/** Every kind of fault in turn, the first while the index is being created, and a limit on a request's size. */
function misbehaving() {
  const turns = ['busy', 'lose', 'fine', 'drop', 'fine', 'stall', 'busy-items'];
  let creations = 0;
  return ({ method, path, body }: Seen): Fault => {
    if (method === 'PUT' && ++creations === 1) return 'lose';
    if (!path.includes('_bulk')) return undefined;
    if (body.length > 60_000) return new Response(null, { status: 413 });
    const turn = turns.shift() ?? 'fine';
    if (turn === 'busy') return new Response(null, { status: 429 });
    if (turn !== 'busy-items') return turn === 'fine' ? undefined : (turn as Fault);
    const length = body.toString().trimEnd().split('\n').length / 2;
    const items = Array.from({ length }, () => ({
      index: { status: 429, error: { reason: 'the queue is full' } },
    }));
    return Response.json({ errors: true, items });
  };
}

async function pushThroughFaults(upstream, index: string) {
  await using proxy = await startProxy({ upstream, tls, fault: misbehaving() });
  await local.call('PUT', '/_app/connections/faulty', { url: proxy.url, ca, timeoutSeconds: 2 });
  const report = await local.follow('push', { index: 'visits', to: `faulty:${index}`, shards: 3 });
  return { report, sources: await local.sources(`faulty:${index}`) };
}

describe('to another engine', () => {
  test('every document arrives exactly once through 429s, 413s, stalls and dropped connections', async () => {
    await using other = openLocal();
    // Its threads start on first use, which may take longer than the connection's short timeout.
    await other.call('PUT', '/warm');
    await other.call('GET', '/');
    const { report, sources } = await pushThroughFaults((request) => other.engine.fetch(request), 'copy');
    expect(report).toMatchObject({ copied: ROWS, refused: 0, notes: [] });
    expect(sources).toEqual(await local.sources('visits'));
  });

  test('a document too large for any request is refused alone', async () => {
    await using other = openLocal();
    await using proxy = await startProxy({
      upstream: (request) => other.engine.fetch(request),
      fault: ({ body }) => (body.length > 10_000 ? new Response(null, { status: 413 }) : undefined),
    });
    await local.importRows('uneven', [{ a: 'x' }, { a: 'x'.repeat(20_000) }, { a: 'y' }]);
    await local.call('PUT', '/_app/connections/small', { url: proxy.url });
    expect(await local.follow('push', { index: 'uneven', to: 'small:uneven' })).toMatchObject({
      copied: 2,
      refusals: [{ reason: expect.stringContaining('413') }],
    });
  });
});

withOpenSearch('a push', () => {
  beforeAll(() => local.call('PUT', '/_app/connections/os', { url: OPENSEARCH_URL }));

  test('leaves every document there exactly once through 429s, 413s, stalls and dropped connections', async () => {
    await using index = borrowIndex();
    const { report, sources } = await pushThroughFaults(passTo(OPENSEARCH_URL), index.name);
    expect(report).toMatchObject({ copied: ROWS, refused: 0, notes: [] });
    expect(sources).toEqual(await local.sources('visits'));
  });

  test('lets a field aggregate by its name and by name.keyword', async () => {
    await using index = borrowIndex();
    await local.follow('push', { index: 'visits', to: `os:${index.name}`, shards: 3 });
    const request = {
      size: 0,
      aggs: { a: { terms: { field: 'color' } }, b: { terms: { field: 'color.keyword' } } },
    };
    const { aggregations, _shards } = await index.call('POST', '/_search', request);
    expect(_shards.total).toBe(3);
    expect(aggregations).toEqual((await local.call('POST', '/visits/_search', request)).aggregations);
  });

  test('overwrites only when told to, and reports each document that is refused', async () => {
    await using index = borrowIndex();
    const to = `os:${index.name}`;
    await local.importRows('codes', [{ code: '1a' }, { code: '2' }]);
    await index.call('PUT', '', { mappings: { properties: { code: { type: 'long' } } } });
    await index.call('PUT', '/_doc/theirs?refresh', { code: 3 });

    await expect(local.follow('push', { index: 'codes', to })).rejects.toThrow(/already exists/);
    await expect(local.follow('push', { index: 'codes', to: `${to}*`, mode: 'replace' })).rejects.toThrow(
      /cannot name/,
    );
    for (let repeat = 0; repeat < 2; repeat++) {
      const { refusals } = await local.follow('push', { index: 'codes', to, mode: 'resume' });
      expect(refusals).toEqual([{ id: expect.any(String), reason: expect.stringContaining('1a') }]);
      expect(Object.values(await local.sources(to))).toHaveLength(2);
    }
    await local.follow('push', { index: 'codes', to, mode: 'replace' });
    expect(await local.sources(to)).toEqual(await local.sources('codes'));
  });

  test('names what a cluster cannot hold before it sends anything, and can keep it in _source', async () => {
    await using index = borrowIndex();
    const request = { index: 'awkward', to: `os:${index.name}` };
    await local.importRows('awkward', [
      { price: 2, 'price.net': 1, note: '青'.repeat(10_923), fits: 'x'.repeat(32_766) },
      { price: 3, note: 'short' },
    ]);
    const refused = local.follow('push', request);
    await expect(refused).rejects.toThrow(
      /^(?!.*fits).*\[note\] has a value over.*\[price\] holds values beside \[price.net\]/,
    );
    expect((await index.call('GET', '')).status).toBe(404);
    expect(await local.follow('push', { ...request, anyway: true })).toMatchObject({ copied: 2, refused: 0 });
    expect(await local.sources(request.to)).toEqual(await local.sources('awkward'));
  });
});
