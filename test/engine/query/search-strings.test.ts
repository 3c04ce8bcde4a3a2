import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { useQueries } from './found.ts';

const { engine, load, found, refusal } = useQueries();

beforeAll(() =>
  load(
    'logs',
    {
      message: { type: 'text' },
      client: { type: 'ip' },
      at: { type: 'date' },
      ages: { type: 'integer_range' },
      place: { type: 'geo_point' },
    },
    [
      {
        service: 'checkout',
        status: 504,
        message: 'Gateway timeout on /api/orders',
        client: '10.0.0.1',
        at: '2024-03-01T23:30:00Z',
        ok: false,
      },
      {
        service: 'checkout',
        status: 500,
        message: 'connection reset',
        client: '10.0.1.1',
        at: '2024-03-02T10:00:00Z',
        ages: { gte: 1, lte: 5 },
      },
      {
        service: 'web',
        status: 200,
        message: 'done after timeout',
        user: { name: 'ana' },
        ok: true,
        place: '1,2',
      },
    ],
  ),
);

test.for([
  ['service:checkout AND status:>=500 timeout', [1, 2]],
  ['service:checkout AND timeout', [1]],
  ['timeout -service:web', [1]],
  ['NOT service:web', [1, 2]],
  ['status:(500 OR 200)', [2, 3]],
  ['status:[500 TO 504}', [2]],
  ['504', [1]],
  ['10.0.1.1', [2]],
  ['client:"10.0.0.0/24"', [1]],
  ['2024-03-02', [2]],
  ['true', [3]],
  ['3.5', []],
  ['"/api/orders"', [1]],
  ['message:"timeout gateway"~2', [1]],
  ['Time*', [1, 3]],
  ['conection~', [2]],
  ['/res[a-e]t/', [2]],
  ['user.*:ana', [3]],
  ['_exists_:user', [3]],
  ['client:*', [1, 2]],
  ['status:many', []],
  ['_id:2', [2]],
  ['*', [1, 2, 3]],
  ['  ', []],
])('with no default field, [%s] finds %j', async ([query, ids]) => {
  expect(await found('logs', { query_string: { query } })).toEqual(ids);
});

test('AND requires the clause before it, even after an OR', async () => {
  const query_string = { query: 'reset OR gateway AND timeout', default_operator: 'AND' };
  expect(await found('logs', { query_string })).toEqual([1]);
});

test('dates are read in the time zone given', async () => {
  expect(await found('logs', { query_string: { query: 'at:2024-03-02', time_zone: '+02:00' } })).toEqual([
    1, 2,
  ]);
});

test.for(
  [
    ['(a AND b', /character 9: a \[\(\] is never closed/],
    ['a AND', /something must follow \[AND\]/],
    ['path:/api', /put a path in quotes/],
    ['"a b', /quote is never closed/],
    ['at:10:30', /unexpected \[:\]; put a value with \[:\] in quotes/],
    ['[error] a', /a range is written as/],
    ['('.repeat(5000), /levels in a query/],
    ['a:b '.repeat(5000), /clauses in a query/],
    ['a'.repeat(200_000), /characters in a search string/],
  ].map(([query, reason]) => ({ query, reason })),
)('a search is refused with $reason', async ({ query, reason }) => {
  expect(await refusal('logs', { query_string: { query } })).toMatch(new RegExp(`^400 .*${reason.source}`));
});

test('minimum_should_match reaches through a boost', async () => {
  const query_string = { query: '(timeout^2 service:web)^2', minimum_should_match: 2 };
  expect(await found('logs', { query_string })).toEqual([3]);
});

test('minimum_should_match counts the words of a simple search that has one operand', async () => {
  const simple_query_string = {
    query: ' + done timeout + ',
    fields: ['message'],
    flags: 'AND',
    minimum_should_match: 2,
  };
  expect(await found('logs', { simple_query_string })).toEqual([3]);
});

const PIECES = [
  ...String.raw`+-!(){}[]^"~*?:\/<>=|& .`.split(''),
  ...'AND ,OR ,NOT , TO ,status:,at:,client:,ages:,place:,message:,_exists_:,_id:,\\u00,5,now,timeout,é,😀,\ud800'.split(
    ',',
  ),
];
const searches = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''));
const FUZZ = { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 400) };

test(
  'any search string gets an answer or a 400, and a simple one always an answer',
  { timeout: 300_000 },
  async () => {
    const statusOf = async (query) => (await engine.send('POST', '/logs/_search', { query })).status;
    await fc.assert(
      fc.asyncProperty(searches, fc.boolean(), async (query, analyze_wildcard) => {
        expect([200, 400]).toContain(
          await statusOf({ query_string: { query, analyze_wildcard, lenient: analyze_wildcard } }),
        );
        expect(await statusOf({ simple_query_string: { query, analyze_wildcard } })).toBe(200);
      }),
      FUZZ,
    );
  },
);
