import assert from 'node:assert/strict';
import type { Random } from '../../../engine/api/samples/random.ts';

const FIXED_ROWS = 60_000;
const GROUPS = 12;
/** How many pairs of ids each writer owns. The index levels off at about two thirds of them. */
const PAIRS = 3000;

const lines = (items: object[]) => items.map((item) => `${JSON.stringify(item)}\n`).join('');
const times = (length: number, make) => Array.from({ length }, (_, at) => make(at));

/**
 * The index has fixed rows, whose answers are known, and pairs that come and go. A pair's amounts cancel out and it
 * is written in one request, so whatever a reader sees of the pairs must be an even number that adds up to nothing.
 */
export async function createIndex(send) {
  const properties = { group: { type: 'keyword' }, kind: { type: 'keyword' }, note: { type: 'text' } };
  await send('PUT', '', { mappings: { properties } });
  const row = (n) => [
    { index: {} },
    { kind: 'fixed', group: `g${n % GROUPS}`, amount: n, note: `fixed w${n % 100}` },
  ];
  await send('POST', '/_bulk?refresh', lines(times(FIXED_ROWS, row).flat()));
}

/** Each call of `step` writes, rewrites or deletes some pairs. `model` has the amount of each that exists. */
export function writer(send, random: Random, name: string) {
  const model = new Map<number, number>();
  function change(pair: number) {
    const ids = ['a', 'b'].map((side) => ({ _id: `${name}-${pair}${side}` }));
    if (model.has(pair) && random.chance(0.5)) return model.delete(pair) && ids.map((id) => ({ delete: id }));
    const amount = random.between(1, 1_000_000);
    model.set(pair, amount);
    const shared = { kind: 'pair', group: `g${pair % GROUPS}`, note: `pair w${amount}` };
    return ids.flatMap((id, side) => [{ index: id }, { ...shared, amount: side ? -amount : amount }]);
  }
  async function step() {
    const pairs = new Set<number>(times(random.between(1, 50), () => random.between(1, PAIRS)));
    const answer = await send(
      'POST',
      `/_bulk?refresh=${random.chance(0.3)}`,
      lines([...pairs].flatMap(change)),
    );
    assert.equal(answer.errors, false);
    const [pair] = pairs;
    const { docs } = await send('POST', '/_mget', { ids: [`${name}-${pair}a`] });
    assert.equal(docs[0]._source?.amount, model.get(pair));
  }
  return { model, step };
}

export function searcher(send, random: Random) {
  const search = (body) => send('POST', '/_search', { size: 0, ...body });
  const total = { total: { sum: { field: 'amount' } } };
  const each = FIXED_ROWS / GROUPS;
  async function groups() {
    const aggs = { ...total, pairs: { filter: { term: { kind: 'pair' } } } };
    const terms = { field: 'group', size: GROUPS };
    const { buckets } = (await search({ aggs: { groups: { terms, aggs } } })).aggregations.groups;
    assert.equal(buckets.length, GROUPS);
    for (const { key, doc_count, pairs, ...bucket } of buckets) {
      const sum = each * Number(key.slice(1)) + (GROUPS * each * (each - 1)) / 2;
      assert.deepEqual(
        [doc_count - pairs.doc_count, pairs.doc_count % 2, bucket.total.value],
        [each, 0, sum],
      );
    }
  }
  async function words() {
    const word = random.between(0, 99);
    const query = { match: { note: { query: `fixed w${word}`, operator: 'and' } } };
    const { hits } = await search({ query, size: 3, sort: 'amount' });
    const amounts = hits.hits.map(({ _source }) => _source.amount);
    assert.deepEqual([hits.total.value, ...amounts], [FIXED_ROWS / 100, word, word + 100, word + 200]);
  }
  async function spread() {
    const below = random.between(1, FIXED_ROWS);
    const filter = [{ term: { kind: 'fixed' } }, { range: { amount: { lt: below } } }];
    const aggs = {
      distinct: { cardinality: { field: 'amount' } },
      middle: { percentiles: { field: 'amount', percents: [50] } },
    };
    const { distinct, middle } = (await search({ query: { bool: { filter } }, aggs })).aggregations;
    assert.deepEqual([distinct.value, middle.values['50.0']], [below, (below - 1) / 2]);
  }
  return () => random.pick([groups, words, spread])();
}

/** Scrolls through all the pairs, checks them, and returns each one's amount by its id. */
export async function scrollPairs(send, sendToRoot): Promise<Map<string, number>> {
  let page = await send('POST', '/_search?scroll=1m', { size: 1000, query: { term: { kind: 'pair' } } });
  const [expected, hits] = [page.hits.total.value, []];
  while (page.hits.hits.length > 0) {
    hits.push(...page.hits.hits);
    page = await sendToRoot('POST', '/_search/scroll', { scroll: '1m', scroll_id: page._scroll_id });
  }
  await sendToRoot('DELETE', `/_search/scroll/${page._scroll_id}`);
  const amounts = new Map<string, number>(hits.map(({ _id, _source }) => [_id, _source.amount]));
  const sum = amounts.values().reduce((a, b) => a + b, 0);
  assert.deepEqual([hits.length, amounts.size, sum], [expected, expected, 0]);
  return amounts;
}
