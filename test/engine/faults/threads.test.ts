import { describe, expect, test } from 'vitest';
import { Pool } from '../../../engine/threads/pool.ts';
import { useEngine } from '../harness.ts';

test('a worker that dies fails its own task, and another takes those that wait', async () => {
  const pool = new Pool(new URL('mortal-worker.ts', import.meta.url), 1, undefined);
  const [fatal, next] = await Promise.allSettled([pool.run('die', undefined), pool.run('echo', 'alive')]);
  expect([fatal.reason.type, next.value]).toEqual(['worker_died_exception', 'alive']);
  await pool.close();
});

describe('a request whose script would run for minutes', () => {
  const { engine, send, must, load } = useEngine({ threads: 1 });
  const script = 'double sum = 0; for (int n = 0; n < 900000; n++) sum += Math.sin(n); ';
  const docs = Array.from({ length: 20_000 }, (_, n) => ({ _id: `${n}`, n }));
  const search = { size: 0, aggs: { slow: { sum: { script: `${script} return sum + doc['n'].value` } } } };
  const updates = docs
    .map(({ _id }) => `{"update":{"_id":"${_id}"}}\n{"script":"${script} ctx._source.n = -1"}\n`)
    .join('');

  test('stops at its timeout', async () => {
    await load('slow', { docs });
    expect(
      (await send('POST', '/slow/_search?timeout=50ms&allow_partial_search_results=false', search)).body.error
        .type,
    ).toBe('search_timeout_exception');
    const late = await must('POST', '/slow/_search?timeout=50ms', search);
    expect(late).toMatchObject({
      timed_out: true,
      _shards: { failed: 1 },
      hits: { total: { relation: 'gte' } },
    });
    expect(late.aggregations).toBeUndefined();
  });

  test.each([
    ['_search', JSON.stringify(search)],
    ['_bulk', updates],
  ])('stops when the caller of %s leaves, and writes nothing', async (route, body) => {
    await load('slow', { docs });
    const request = new Request(`http://localhost/slow/${route}`, {
      method: 'POST',
      body,
      signal: AbortSignal.timeout(200),
    });
    expect((await (await engine.fetch(request)).json()).error.type).toBe('task_cancelled_exception');
    expect(await must('GET', '/slow/_source/0')).toEqual({ n: 0 });
  });
});
