import { expect, test } from 'vitest';
import { complete } from '../../renderer/features/editor/completion.ts';
import { explain } from '../../renderer/features/editor/hover.ts';
import { useEngine } from '../engine/harness.ts';

const engine = useEngine();
const fields = Object.entries({ city: 'keyword', price: 'double', day: 'date' }).map(([name, type]) => ({
  name,
  type,
  aggregatesAs: name,
}));

const vocabulary = async () => ({ kinds: await engine.must('GET', '/_app/schema'), fields });

/** Asks at the `|` in the text. */
const at = async (ask, marked) => ask(marked.replace('|', ''), marked.indexOf('|'), await vocabulary());
const labelsAt = async (marked) => (await at(complete, marked)).suggestions.map(({ label }) => label);

test.for([
  ['{ "|" }', 'query'],
  ['{ "aggs": { "a": { "terms": {}, "aggs": { "b": { av| } } } } }', 'avg'],
  ['{ "aggregations": { "a": { "filter": { "bool": { "must": [{ "|" }] } } } } }', 'range'],
  ['{ "query": { "bool": { "filter": { "range": { "|" } } } } }', 'price'],
  ['{ "query": { "range": { "price": { "|', 'gte'],
  ['{ "aggs": { "a": { "date_histogram": { "calendar_interval": "|" } } } }', 'month'],
  ['{ "aggs": { "a": { "date_histogram": { "time_zone": | } } } }', 'Europe/Paris'],
])('%s offers %s', async ([marked, label]) => {
  expect(await labelsAt(marked)).toContain(label);
});

test('only fields of a type that the kind accepts are offered', async () => {
  const labels = await labelsAt('{ "aggs": { "a": { "avg": { "field": "|" } } } }');
  expect(labels).toContain('price');
  expect(labels).not.toContain('city');
});

test('an option that is there is not offered again, and nothing is offered for a name of the user’s choice', async () => {
  expect(await labelsAt('{ "size": 0, "|" }')).not.toContain('size');
  expect(await labelsAt('{ "aggs": { "|" } }')).toEqual([]);
});

test('a key brings its colon and its comma, unless it has them', async () => {
  const snippet = async (marked) =>
    (await at(complete, marked)).suggestions.find(({ label }) => label === 'size').snippet;
  expect(await snippet('{ "si|"\n "from": 1 }')).toMatch(/^"size": .+,$/);
  expect(await snippet('{ "si|": 5 }')).toBe('"size"');
});

test.for([
  '{ "query": { "term": { "city": "|" } } }',
  '{ "query": { "term": { "city": { "value": "|" } } } }',
  '{ "query": { "bool": { "filter": [{ "terms": { "city": ["a", "|"] } }] } } }',
  '{ "aggs": { "city": { "terms": { "field": "city", "missing": "|" } } } }',
])('%s asks for the values of city', async (marked) => {
  expect((await at(complete, marked)).valuesOf?.name).toBe('city');
});

test('every kind, and every option that has a description, explains itself on hover', async () => {
  const { kinds } = await vocabulary();
  const hover = (marked) => explain(marked.replace('|', ''), marked.indexOf('|'), { kinds, fields })[0];
  for (const [kind, { summary, options }] of Object.entries(kinds.aggregations)) {
    expect(hover(`{ "aggs": { "a": { "|${kind}": {} } } }`)).toBe(summary);
    for (const [option, { description }] of Object.entries(options.properties ?? {}).filter(
      ([, it]) => it.description,
    )) {
      expect(hover(`{ "aggs": { "a": { "${kind}": { "|${option}": 1 } } } }`)).toBe(description);
    }
  }
});
