import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { useEngine } from '../engine/harness.ts';
import { differences } from './compare.ts';

/** Parses JSON, and gives each number's own text to `read`. */
const parseWith = (read) => (text) =>
  JSON.parse(text, (_key, value, context) => (typeof value === 'number' ? read(context.source) : value));
const asWritten = parseWith((digits) => JSON.rawJSON(digits));
const withIntegersAsBigints = parseWith((digits) =>
  /^-?\d+$/.test(digits) ? BigInt(digits) : Number(digits),
);

const filesOf = (folder, extension) =>
  readdirSync(join(import.meta.dirname, folder)).map((file) => ({
    name: basename(file, extension),
    text: readFileSync(join(import.meta.dirname, folder, file), 'utf8').trim(),
  }));

const CASES = filesOf('cases', '.ndjson').flatMap(({ name: topic, text }) =>
  text.split('\n').map((line) => {
    const { name, ...rest } = withIntegersAsBigints(line);
    const { request, params } = asWritten(line);
    return { ...rest, label: `${topic}/${name}`, request, params };
  }),
);

describe.for([1, 3])('the reference answers, on %i segments', (segments) => {
  const { load, send } = useEngine();

  beforeAll(async () => {
    for (const { name, text } of filesOf('datasets', '.json'))
      await load(name, asWritten(text), { segments });
  });

  test.for(CASES)('$label', async (known) => {
    const { index, path = `/${index}/_search`, params, request, tolerance, expect: expected } = known;
    const { status, body } = await send('POST', `${path}?${new URLSearchParams(params)}`, request);
    expect(status, body.error?.reason).toBe(Number(expected.status ?? 200));
    expect('error' in body).toBe(status !== 200);
    const sections = ['hits', 'aggregations', 'suggest'];
    expect(sections.flatMap((name) => differences(expected[name], body[name], [name], tolerance))).toEqual(
      [],
    );
  });
});

describe('the comparison', () => {
  const hits = (...pairs) => ({ hits: pairs.map(([_id, _score]) => ({ _id, _score })) });

  test.for([
    ['a missing key', { a: 1n }, {}],
    ['an extra key', {}, { a: null }],
    ['an extra item', [1n], [1, 1]],
    ['the last digit of a long', 2n ** 53n + 1n, 2 ** 53],
    ['a near miss of an integer', 3n, 3.0000000001],
    ['a fraction outside the tolerance', 0.5, 0.50001],
    ['swapped buckets', { buckets: [{ key: 'a' }, { key: 'b' }] }, { buckets: [{ key: 'b' }, { key: 'a' }] }],
    ['swapped hits that do not tie', hits(['a', 2], ['b', 1]), hits(['b', 1], ['a', 2])],
    ['one hit in place of two', hits(['a', 1], ['b', 1]), hits(['a', 1], ['a', 1])],
  ])('finds %s', ([, expected, actual]) => {
    expect(differences(expected, actual)).not.toEqual([]);
  });

  test('lets hits that tie swap', () => {
    expect(differences(hits(['a', 1], ['b', 1]), hits(['b', 1], ['a', 1]))).toEqual([]);
  });
});
