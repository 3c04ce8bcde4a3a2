import { mkdtempDisposable, readFile, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { withClusters } from '../../../engine/api/clusters/gate.ts';
import { makeCertificates } from './certificates.ts';
import { startProxy } from './proxy.ts';

const PASSWORD = 'pässword-8c1f';
const WHOLE = { timed_out: false, _shards: { total: 3, successful: 3 }, hits: { hits: [] } };

function cluster(request: Request) {
  const { pathname } = new URL(request.url);
  if (pathname === '/') return Response.json({ version: { number: '3.5.0', distribution: 'opensearch' } });
  if (pathname !== '/_cat/indices') return Response.json(WHOLE);
  const names = ['logs', '.security', '.ds-events-2026.01.02-000001', '.ds-events-2026.01.03-000002'];
  return Response.json(names.map((index) => ({ index, 'docs.count': '5', 'pri.store.size': '100' })));
}

async function openRoutes(keychain?) {
  const folder = await mkdtempDisposable(join(tmpdir(), 'aggscope-'));
  const host = { dataDir: folder.path, cancellable: (request, work) => work(request.signal) };
  const routes = withClusters(async () => Response.json([{ name: 'own' }]), host, keychain);
  async function call(method: string, path: string, content?: object) {
    const body = content && JSON.stringify(content);
    const response = await routes.fetch(new Request(`http://localhost${path}`, { method, body }));
    const answer = await response.json();
    return { status: response.status, answer, reason: answer.error?.reason };
  }
  return {
    call,
    connect: (settings: object) => call('PUT', '/_app/connections/prod', settings),
    file: join(folder.path, 'connections.json'),
    async [Symbol.asyncDispose]() {
      await routes.close();
      await folder.remove();
    },
  };
}

test("a cluster's indices and data streams are listed beside the local ones", async () => {
  await using server = await startProxy({ upstream: cluster });
  await using app = await openRoutes();
  expect((await app.connect({ url: server.url })).answer).toEqual({
    product: 'OpenSearch',
    version: '3.5.0',
  });
  expect((await app.call('GET', '/_app/datasets')).answer).toEqual([
    { name: 'own' },
    { name: 'prod:events', documents: 10, bytes: 200 },
    { name: 'prod:logs', documents: 5, bytes: 100 },
  ]);
});

test('a cluster that stalls does not hold up the list of datasets', async () => {
  let stalled = false;
  await using server = await startProxy({ upstream: cluster, fault: () => (stalled ? 'stall' : undefined) });
  await using app = await openRoutes();
  await app.connect({ url: server.url, timeoutSeconds: 3600 });
  stalled = true;
  expect((await app.call('GET', '/_app/datasets')).answer).toHaveLength(3);
});

test('a connection passes reads on, and nothing else', async () => {
  await using server = await startProxy({ upstream: cluster });
  await using app = await openRoutes();
  await app.connect({ url: server.url });
  server.seen.length = 0;
  const refused = [
    ['DELETE', '/prod:logs'],
    ['PUT', '/prod:logs/_mapping'],
    ['POST', '/prod:logs/_doc'],
    ['POST', '/prod:logs/_delete_by_query'],
    ['POST', '/prod%3Alogs/event/1'],
    ['GET', '/prod:logs/_refresh'],
    ['GET', '/prod:_cluster/_settings'],
    ['GET', '/prod:../_search'],
  ];
  for (const [method, path] of refused)
    expect((await app.call(method, path)).status).toBeGreaterThanOrEqual(400);
  expect(server.seen).toEqual([]);

  await app.call('POST', '/prod%3Alogs/_search', { query: { not: { match_none: {} } } });
  expect(server.seen[0].path).toMatch(/^\/logs\/_search/);
  expect(JSON.parse(server.seen[0].body.toString()).query).toEqual({
    bool: { must_not: { match_none: {} } },
  });
});

describe('secrets', () => {
  test('reach the cluster, and stay in a file that only the user can read', async () => {
    await using server = await startProxy({ upstream: cluster });
    await using app = await openRoutes();
    await app.connect({ url: server.url.replace('//', `//ops:${encodeURIComponent(PASSWORD)}@`) });
    expect(server.seen[0].headers.authorization).toBe(
      `Basic ${Buffer.from(`ops:${PASSWORD}`).toString('base64')}`,
    );
    expect((await app.call('GET', '/_app/connections')).answer).toEqual([
      { name: 'prod', url: server.url, username: 'ops', signIn: 'password', secrets: 'private-file' },
    ]);
    expect((await stat(app.file)).mode & 0o077).toBe(0);
  });

  test('are encrypted where there is a keychain', async () => {
    const flip = (bytes: Buffer) => Buffer.from(bytes.map((byte) => ~byte));
    await using server = await startProxy({ upstream: cluster });
    await using app = await openRoutes({
      available: async () => true,
      encrypt: async (text) => flip(Buffer.from(text)),
      decrypt: async (sealed) => flip(sealed).toString(),
    });
    await app.connect({ url: server.url, apiKey: 'c2VjcmV0' });
    await app.call('POST', '/prod:logs/_search');
    expect(server.seen.at(-1)?.headers.authorization).toBe('ApiKey c2VjcmV0');
    expect(await readFile(app.file, 'utf8')).not.toContain('c2VjcmV0');
  });

  test('do not follow a redirect', async () => {
    await using elsewhere = await startProxy({ upstream: cluster });
    await using server = await startProxy({ upstream: () => Response.redirect(elsewhere.url, 307) });
    await using app = await openRoutes();
    const { reason } = await app.connect({ url: server.url, username: 'ops', password: PASSWORD });
    expect(reason).toMatch(/redirects are not followed/);
    expect(elsewhere.seen).toEqual([]);
  });
});

describe('TLS', () => {
  const { ca, server: identity, client } = makeCertificates();

  test('a certificate is verified, whatever the environment says', async () => {
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    await using server = await startProxy({ upstream: cluster, tls: identity });
    await using app = await openRoutes();
    const { reason } = await app.connect({ url: server.url });
    vi.unstubAllEnvs();
    expect(reason).toMatch(/unknown authority; add that CA certificate/);
    expect((await app.connect({ url: server.url, ca })).status).toBe(200);
  });

  test('a client certificate signs in', async () => {
    await using server = await startProxy({ upstream: cluster, tls: { ...identity, ca, requestCert: true } });
    await using app = await openRoutes();
    expect((await app.connect({ url: server.url, ca })).reason).toMatch(/needs a client certificate/);
    expect(
      (await app.connect({ url: server.url, ca, certificate: client.cert, key: client.key })).status,
    ).toBe(200);
  });

  test('the wrong scheme is named', async () => {
    await using server = await startProxy({ upstream: cluster });
    await using app = await openRoutes();
    expect((await app.connect({ url: server.url.replace('http', 'https') })).reason).toMatch(/try http:/);
  });
});

const failures = [{ reason: { reason: 'disk is gone' } }];

test.each([
  ['a 401', () => new Response('Unauthorized', { status: 401 }), /did not accept the sign-in/],
  ['silence', () => 'stall', /gave no answer for 0.3 s/],
  ['a dropped connection', () => 'drop', /closed the connection before it answered/],
  [
    'a timed-out search',
    () => Response.json({ ...WHOLE, timed_out: true }),
    /covers only some of the documents/,
  ],
  [
    'a failed shard',
    () => Response.json({ ...WHOLE, _shards: { total: 3, successful: 2, failures } }),
    /1 of 3 shards failed on prod.*disk is gone/,
  ],
  ['a web page', () => new Response('<html>'), /not of Kibana/],
  ['a kind that the server lacks', () => Response.json({}, { status: 400 }), /OpenSearch has no \[boxplot\]/],
])('%s has a message of its own', async (_name, fault, message) => {
  await using server = await startProxy({
    upstream: cluster,
    fault: ({ path }) => (path.includes('_search') ? fault() : undefined),
  });
  await using app = await openRoutes();
  await app.connect({ url: server.url, timeoutSeconds: 0.3 });
  const { reason } = await app.call('POST', '/prod:logs/_search', {
    aggs: { b: { boxplot: { field: 'n' } } },
  });
  expect(reason).toMatch(message);
});

test('a cluster that cannot be reached is not saved', async () => {
  const server = await startProxy({ upstream: cluster });
  await server[Symbol.asyncDispose]();
  await using app = await openRoutes();
  expect((await app.connect({ url: server.url })).reason).toMatch(
    /cannot reach prod at .*: nothing is listening/,
  );
  expect((await app.call('GET', '/_app/connections')).answer).toEqual([]);
});
