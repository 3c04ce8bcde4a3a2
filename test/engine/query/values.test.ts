import { beforeAll, expect, test } from 'vitest';
import { useQueries } from './found.ts';

const { engine, load, found, scores, refusal } = useQueries();

beforeAll(() =>
  load(
    'values',
    {
      name: { type: 'keyword' },
      plain: { type: 'keyword', index: false },
      price: { type: 'scaled_float', scaling_factor: 10 },
      gone: { type: 'long', index: false, doc_values: false },
      big: { type: 'long' },
      at: { type: 'date' },
      open: { type: 'boolean' },
      address: { type: 'ip' },
      network: { type: 'ip_range' },
      ages: { type: 'integer_range' },
      stay: { type: 'date_range' },
      labels: { type: 'flattened' },
      place: { type: 'geo_point' },
      tags: { type: 'keyword' },
    },
    [
      {
        name: 'Ada',
        plain: 'a',
        price: 1.26,
        big: 9007199254740993n,
        at: '2024-03-01T10:00:00Z',
        open: true,
        address: '10.0.0.7',
        network: '10.0.0.0/24',
        ages: { gte: 1, lt: 5 },
        place: [10.1, 50.1],
        tags: ['x', 'y'],
      },
      {
        name: 'ada',
        big: 9007199254740992n,
        at: '2024-03-02',
        open: [true, true],
        address: '10.0.1.7',
        ages: { gte: 3 },
        labels: { team: { name: 'core' } },
        place: [179.5, 0],
        tags: ['x'],
      },
      {
        name: 'adam',
        open: false,
        address: '2001:db8::1',
        network: '10.0.0.0/8',
        stay: { gte: '2024-03-01', lte: '2024-03-05' },
        labels: { tier: 'core' },
        tags: ['x', 'y', 'z'],
      },
    ],
  ),
);

test.for([
  [{ term: { name: { value: 'ADA', case_insensitive: true } } }, [1, 2]],
  [{ prefix: { name: { value: 'AD', case_insensitive: true } } }, [1, 2, 3]],
  [{ wildcard: { name: 'a?a*' } }, [2, 3]],
  [{ regexp: { name: 'ada.+|A.*' } }, [1, 3]],
  [{ fuzzy: { name: { value: 'aad', transpositions: true } } }, [2]],
  [{ fuzzy: { name: { value: 'aad', transpositions: false } } }, []],
  [{ term: { plain: 'a' } }, [1]],
  [{ term: { price: 1.26 } }, [1]],
  [{ terms: { price: ['1.31'] } }, [1]],
  [{ range: { price: { gt: 0, gte: 2 } } }, []],
  [{ range: { price: { gte: 2, gt: 0 } } }, [1]],
  [{ bool: { must: null } }, [1, 2, 3]],
  [{ query_string: { query: '>1', default_field: 'price' } }, [1]],
  [{ term: { big: 9007199254740993n } }, [1]],
  [{ terms: { big: ['9007199254740992', 1] } }, [2]],
  [{ term: { at: '2024-03-01' } }, [1]],
  [{ terms: { at: ['2024-03-01', '2024-03-02T00:00:00.000Z'] } }, [1, 2]],
  [{ term: { open: 'false' } }, [3]],
  [{ terms: { address: ['10.0.1.0/24', '2001:db8::1'] } }, [2, 3]],
  [{ term: { network: '10.0.1.1' } }, [3]],
  [{ range: { network: { gte: '10.0.0.0', lte: '10.0.255.255', relation: 'within' } } }, [1]],
  [{ term: { ages: 4 } }, [1, 2]],
  [{ term: { ages: 5 } }, [2]],
  [{ range: { ages: { gt: 0, lt: 5, relation: 'contains' } } }, [1]],
  [{ range: { ages: { gte: 2, relation: 'WITHIN' } } }, [2]],
  [{ range: { stay: { gte: '05/03/2024', format: 'dd/MM/yyyy' } } }, [3]],
  [{ range: { ages: {} } }, [1, 2]],
  [{ term: { labels: 'core' } }, [2, 3]],
  [{ prefix: { 'labels.team.name': 'co' } }, [2]],
  [{ exists: { field: 'labels.tier' } }, [3]],
  [{ terms: { _id: ['1', '3', '9'] } }, [1, 3]],
  [{ term: { _index: 'val*' } }, [1, 2, 3]],
  [{ terms: { tags: { index: 'values', id: 1, path: 'tags' } } }, [1, 2, 3]],
  [{ terms: { name: { index: 'values', id: 'none', path: 'name' } } }, []],
  [
    {
      terms_set: {
        tags: { terms: ['x', 'y', 'z'], minimum_should_match_script: { source: 'params.num_terms - 1' } },
      },
    },
    [1, 3],
  ],
  [{ geo_bounding_box: { place: { top: 50.1, left: 10.1, bottom: 40, right: 20 } } }, [1]],
  [{ geo_bounding_box: { place: { wkt: 'BBOX (170, -170, 10, -10)' } } }, [2]],
  [{ geo_distance: { distance: '112km', place: '0,-179.5' } }, [2]],
  [{ geo_distance: { distance: '111km', place: '0,-179.5' } }, []],
  [{ function_score: { script_score: { script: "doc['tags'].size()" }, min_score: 2 } }, [1, 3]],
  [{ wrapper: { query: btoa('{"term":{"name":"adam"}}') } }, [3]],
])('%o finds %j', async ([query, ids]) => {
  expect(await found('values', query)).toEqual(ids);
});

test.for([
  [{ term: { gone: 1 } }, /not indexed/],
  [{ prefix: { big: '9' } }, /needs a keyword or a text/],
  [{ term: { ages: 3.5 } }, /not an integer/],
  [{ geo_distance: { distance: '1km', name: '0,0' } }, /not a \[geo_point\]/],
  [{ has_child: { type: 'a', query: { match_all: {} } } }, /no \[join\] field/],
  [{ function_score: { field_value_factor: { field: 'big' } } }, /give a \[missing\]/],
])('%j is refused', async ([query, reason]) => {
  expect(await refusal('values', query)).toMatch(new RegExp(`^400 .*${reason.source}`));
});

test('a boolean scores as a term, and a repeated value counts once', async () => {
  const score = expect.closeTo(Math.log(1 + 1.5 / 2.5), 6);
  expect(await scores('values', { term: { open: true } })).toEqual({ 1: score, 2: score });
});

test('a random score is the same for a seed, and another for another', async () => {
  const [first, again, other] = await Promise.all(
    [1, 1, 2].map((seed) => scores('values', { function_score: { random_score: { seed } } })),
  );
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(new Set(Object.values(first)).size).toBe(3);
});

test('generated ids are found, before and after a merge', async () => {
  await engine.load(
    'generated',
    { docs: [{ n: 1 }, { n: 2 }, { _id: 'own', n: 3 }, { n: 4 }] },
    { segments: 2 },
  );
  const all = (await engine.search('generated')).hits.hits;
  const values = all.filter(({ _source }) => _source.n > 1).map(({ _id }) => _id);
  const numbers = async () =>
    (await engine.search('generated', { query: { ids: { values } } })).hits.hits.map(
      ({ _source }) => _source.n,
    );
  expect(await numbers()).toEqual([2, 3, 4]);
  await engine.must('POST', '/generated/_forcemerge?max_num_segments=1');
  expect(await numbers()).toEqual([2, 3, 4]);
});
