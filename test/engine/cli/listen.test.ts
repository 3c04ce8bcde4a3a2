import { once } from 'node:events';
import { request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from 'vitest';
import { listen, type Listening } from '../../../engine/cli/server/listen.ts';

const token = 'correct:horse';
const bearer = { authorization: `Bearer ${token}` };
const echo = {
  fetch: async (received: Request) => new Response(`${received.method} ${await received.text()}`),
};

const guarded = await listen(echo, { ports: [0], token });
const open = await listen(echo, { ports: [0] });
afterAll(() => Promise.all([guarded, open].map((server) => server[Symbol.asyncDispose]())));

/** `fetch` would refuse to set Host, or to send a body with GET. */
async function get({ origin }: Listening, path: string, headers: OutgoingHttpHeaders = {}, body = '') {
  const sent = request(origin, { path, headers: { 'content-length': body.length, ...headers } }).end(body);
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

describe('the token', () => {
  test.each([
    [`Bearer ${token}`, 200],
    [`bearer ${token}`, 200],
    [`ApiKey ${token}`, 200],
    [`ApiKey ${btoa(`id:${token}`)}`, 200],
    [`Basic ${btoa(`elastic:${token}`)}`, 200],
    [`Basic ${btoa(`${token}:other`)}`, 401],
    [`Bearer ${token}!`, 401],
    [`Digest ${token}`, 401],
    ['Bearer', 401],
    ['', 401],
  ])('as [%s] gets %i', async (authorization, status) => {
    expect((await get(guarded, '/', { authorization })).status).toBe(status);
  });

  test('opens the window from an address, and nothing else', async () => {
    const query = `?token=${encodeURIComponent(token)}`;
    expect((await get(guarded, `/_cat/indices${query}`)).status).toBe(401);
    expect((await get(guarded, '/_app/?token=guess')).status).toBe(401);
    const { status, headers } = await get(guarded, `/_app/${query}`);
    expect([status, headers.location]).toEqual([303, '/_app/']);
    const cookie = headers['set-cookie']?.[0].split(';')[0];
    expect((await get(guarded, '/', { cookie })).status).toBe(200);
    expect((await get(guarded, '/', { cookie: `${cookie}0` })).status).toBe(401);
  });

  test('has tickets that sign in once', async () => {
    const path = `/_app/?token=${guarded.newTicket()}`;
    expect([(await get(guarded, path)).status, (await get(guarded, path)).status]).toEqual([303, 401]);
  });

  test('is not asked for when there is none', async () => {
    expect((await get(open, '/')).status).toBe(200);
  });
});

test.each([
  { host: 'example.com' },
  { host: '127.0.0.1.example.com' },
  { origin: 'https://example.com' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
  { 'sec-fetch-site': 'same-site' },
  { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' },
])('a request with %o is refused, with the token or with no need of one', async (headers) => {
  for (const server of [guarded, open]) {
    const { status, body } = await get(server, '/logs/_search', { ...bearer, ...headers });
    expect([status, JSON.parse(body).error.type]).toEqual([403, 'security_exception']);
  }
});

test.each([
  '/_search',
  '/logs/_search?size=0',
  '/a,b*/_count',
  '/%3Clogs%3E/_search',
  '/logs/event/_search',
  '/_search/scroll',
])('the body of GET %s reaches the handler', async (path) => {
  expect((await get(open, path, {}, '{}')).body).toBe('POST {}');
});

test.each([
  '/logs/_doc/1',
  '/logs/_doc/_search',
  '/logs/%5Fdoc/_search',
  '/_scripts/_count',
  '/_bulk',
  '/logs/_mapping',
  '/logs/_update/_search',
])('GET %s with a body never becomes a write', async (path) => {
  const { status, body } = await get(open, path, {}, '{}');
  expect([status, body]).toEqual([400, expect.stringContaining('does not support having a body')]);
});

test('a port that is taken is passed over, or named when it is the only choice', async () => {
  const taken = Number(new URL(open.origin).port);
  await using other = await listen(echo, { ports: [taken, 0] });
  expect(other.origin).not.toBe(open.origin);
  await expect(listen(echo, { ports: [taken] })).rejects.toThrow(`port ${taken}: it is in use`);
});
