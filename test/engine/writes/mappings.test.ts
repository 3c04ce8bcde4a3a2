import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson, stringifyJson } from '../../../engine/protocol/json.ts';
import { ndjson, useEngine } from '../harness.ts';

const { send, must, load, search } = useEngine();
const mappingOf = async (index) => (await must('GET', `/${index}/_mapping`))[index].mappings.properties;
const sources = async (index) => (await search(index, { size: 1000 })).hits.hits.map((hit) => hit._source);
const TEXT = { type: 'text', fields: { keyword: { type: 'keyword' } } };

async function keysOf(index, field) {
  const { aggregations } = await search(index, {
    size: 0,
    aggs: { a: { terms: { field, order: { _key: 'asc' } } } },
  });
  return aggregations.a.buckets.map(({ key }) => key);
}

describe('dynamic mapping', () => {
  test('gives each new field the type of its first value', async () => {
    const text =
      '{"s":"x","year":"2015","at":"2015-01-02","slash":"2015/01/02","n":[null,1],"d":10.0,"b":true,"o":{"p":{}},"none":[],"__proto__":1}';
    await must('POST', '/guessed/_doc?refresh', text);
    expect(await mappingOf('guessed')).toEqual({
      s: TEXT,
      year: TEXT,
      at: { type: 'date' },
      slash: { type: 'date', format: 'yyyy/MM/dd HH:mm:ss||yyyy/MM/dd' },
      n: { type: 'long' },
      d: { type: 'double' },
      b: { type: 'boolean' },
      o: { properties: { p: { type: 'object' } } },
      ['__proto__']: { type: 'long' },
    });
    expect(await sources('guessed')).toEqual([JSON.parse(text)]);
  });

  test('widens an inferred integer rather than drop a fraction, and truncates a mapped one', async () => {
    const docs = [
      { free: 2n ** 60n, fixed: 1 },
      { free: 1.5, fixed: 2.5 },
    ];
    await load('widened', { mappings: { properties: { fixed: { type: 'long' } } }, docs }, { segments: 2 });
    expect([(await keysOf('widened', 'free'))[0], await keysOf('widened', 'fixed')]).toEqual([1.5, [1, 2]]);
    expect(await sources('widened')).toEqual(docs);
  });

  test('follows the nearest [dynamic]', async () => {
    const mappings = {
      dynamic: 'strict',
      properties: { open: { dynamic: true }, quiet: { dynamic: false } },
    };
    const docs = [{ open: { a: 1 }, quiet: { b: [{ c: 1 }, 2] } }];
    await load('modes', { mappings, docs });
    expect([
      await keysOf('modes', 'open.a'),
      await keysOf('modes', 'quiet.b.c'),
      await sources('modes'),
    ]).toEqual([[1], [], docs]);
    expect((await send('POST', '/modes/_doc', { other: 1 })).body.error.type).toBe(
      'strict_dynamic_mapping_exception',
    );
  });

  test('takes the first template that matches', async () => {
    const dynamic_templates = [
      { addresses: { match: '*_ip', mapping: { type: 'ip' } } },
      { lists: { path_match: 'lines', mapping: { type: 'nested' } } },
      { whole: { match_mapping_type: 'string', unmatch: 'body', mapping: { type: 'keyword' } } },
    ];
    await load('templated', {
      mappings: { dynamic_templates },
      docs: [{ from_ip: '::1', body: 'x', lines: [{ sku: 'a' }] }],
    });
    expect(await mappingOf('templated')).toEqual({
      from_ip: { type: 'ip' },
      body: TEXT,
      lines: { type: 'nested', properties: { sku: { type: 'keyword' } } },
    });
  });
});

describe('a field', () => {
  test.each([
    [{ type: 'keyword', null_value: 'none' }, [null, 'a'], 'f', ['a', 'none']],
    [{ type: 'integer' }, ['7', '', 8.9], 'f', [7, 8]],
    [{ type: 'double', null_value: 0 }, ['', 1.5], 'f', [0, 1.5]],
    [{ type: 'long' }, 9007199254740993n, 'f', [9007199254740993n]],
    [{ type: 'integer', ignore_malformed: true }, ['x', 1], '_ignored', ['f']],
    [
      { type: 'text', fields: { short: { type: 'keyword', ignore_above: 2 } } },
      'long',
      '_ignored',
      ['f.short'],
    ],
    [{ type: 'keyword', fields: { n: { type: 'long' } } }, '12', 'f.n', [12]],
    [{ type: 'keyword', copy_to: 'all' }, ['a', 'b'], 'all', ['a', 'b']],
    [{ type: 'flattened' }, { a: { b: 1 }, c: ['x', true] }, 'f', ['1', 'true', 'x']],
    [{ type: 'flattened' }, { a: { b: 1 }, ab: 2 }, 'f.a.b', ['1']],
    [{ type: 'join', relations: { q: 'a' } }, { name: 'a', parent: 7 }, 'f#q', ['7']],
    [{ type: 'join', relations: { q: 'a' } }, 'q', 'f#q', ['one']],
    [{ type: 'constant_keyword' }, 'fixed', 'f', ['fixed']],
    [{ type: 'murmur3' }, 'hello', 'f', [-3758069500696749310n]],
    [{ type: 'completion' }, ['a', { input: ['b'], weight: 3 }], '_id', ['one']],
    [{ type: 'date_range' }, { gt: '2020-01-01' }, '_index', ['typed']],
    [{ type: 'ip_range' }, ['10.0.0.0/8', { lt: '::2' }], '_seq_no', [0]],
    [{ type: 'geo_point' }, [[1.5, 2], '3,4', { lon: 5, lat: 6 }, 'u09'], '_version', [1]],
    [{ type: 'object', enabled: false }, [1, { a: 'b' }], 'f.a', []],
  ])('mapped as %j keeps %o, and aggregates as %s', async (f, value, name, keys) => {
    await load('typed', { mappings: { properties: { f } }, docs: [{ _id: 'one', f: value }] });
    expect([await sources('typed'), await keysOf('typed', name)]).toEqual([[{ f: value }], keys]);
  });

  test.each([
    [{ type: 'byte' }, 128, '[128] is not within the range of [byte]'],
    [{ type: 'long', coerce: false }, '1', '[1] is not an integer'],
    [{ type: 'keyword' }, { a: 1 }, '[{"a":1}] is not a string'],
    [{ type: 'object' }, 1, 'it is an object, and [1] is not'],
    [{ type: 'join', relations: { q: 'a' } }, 'a', 'a [a] needs the id of its [parent]'],
    [{ type: 'constant_keyword', value: 'a' }, 'b', "[b] is not the field's constant [a]"],
    [{ type: 'integer_range' }, { gt: 1, lt: 2 }, 'ends before it starts'],
    [{ type: 'binary' }, '%', '[%] is not Base64'],
  ])('mapped as %j refuses what does not fit (%#)', async (f, value, reason) => {
    await load('strict', { mappings: { properties: { f } }, docs: [] });
    const { error } = (await send('POST', '/strict/_doc', { f: value })).body;
    expect(error.reason).toMatch(/^failed to parse field \[f\]/);
    expect(error.reason).toContain(reason);
  });
});

test('every document that is accepted comes back equal, also after a merge', async () => {
  const properties = {
    n: {
      type: 'nested',
      properties: { n: { type: 'nested' }, k: { type: 'keyword', copy_to: ['k', 'n.t'] } },
    },
    k: { type: 'keyword', null_value: 'none' },
    i: { type: 'long', ignore_malformed: true, copy_to: 'k' },
    f: { type: 'flattened' },
    d: { type: 'date', ignore_malformed: true },
  };
  const leaf = fc.oneof(
    fc.constantFrom(
      null,
      true,
      '',
      '7',
      1.5,
      2n ** 62n + 1n,
      '2020-01-02T03:04:05.060+01:00',
      '2020-01-02',
      '\ud800',
      'é',
    ),
    fc.integer(),
  );
  const leaves = fc.oneof(leaf, fc.array(fc.oneof(leaf, fc.array(leaf, { maxLength: 2 })), { maxLength: 3 }));
  const objectOf = (inner) =>
    fc.record(
      { k: leaves, i: leaves, d: leaves, t: leaves, 'n.k': leaves, 'f.x': leaves, 'o.t': leaves, n: inner },
      { requiredKeys: [], noNullPrototype: true },
    );
  const nested = (inner) => fc.oneof(inner, fc.array(fc.option(inner), { maxLength: 3 }));
  const docs = await fc.sample(objectOf(nested(objectOf(nested(objectOf(fc.constant(null)))))), {
    seed: 5,
    numRuns: 600,
  });
  const mappings = {
    properties,
    dynamic_templates: [
      { any: { match: '*', unmatch_mapping_type: 'object', mapping: { type: 'keyword' } } },
    ],
  };
  await load('round', { mappings, docs: [] });
  const accepted = [];
  for (const part of [docs.slice(0, 300), docs.slice(300)]) {
    const { items } = (
      await send('POST', '/round/_bulk', ndjson(part.flatMap((doc) => [{ index: {} }, doc])))
    ).body;
    accepted.push(
      ...part.map((doc, at) => ({ doc, ...items[at].index })).filter(({ status }) => status === 201),
    );
  }
  expect(accepted.length).toBeGreaterThan(300);
  await must(
    'POST',
    '/round/_bulk?refresh',
    ndjson(accepted.filter((_, at) => at % 3 === 0).map(({ _id }) => ({ delete: { _id } }))),
  );
  const expected = parseJson(stringifyJson(accepted.filter((_, at) => at % 3 !== 0).map(({ doc }) => doc)));
  expect(await sources('round')).toEqual(expected);
  await must('POST', '/round/_forcemerge?max_num_segments=1');
  expect(await sources('round')).toEqual(expected);
});
