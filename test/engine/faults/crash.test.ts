import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import Sqlite from 'better-sqlite3';
import { afterAll, expect, test } from 'vitest';
import { temporaryFolder } from '../harness.ts';
import { applyWrite, bulkOf, MAPPINGS, randomWrites, seeded } from '../writes/model.ts';
import { startChild } from './processes.ts';

const ROUNDS = Number(process.env.AGGSCOPE_TEST_ROUNDS ?? 20);
const FIRST_SEED = Number(process.env.AGGSCOPE_TEST_SEED ?? 0);
const ROWS = 20_000;
const dataDir = temporaryFolder();
afterAll(() => rmSync(dataDir, { recursive: true, force: true }));

async function importRows(send, index, mode, number) {
  const file = await send(
    'POST',
    '/_app/files?name=rows.csv',
    `number,word\n${`${number},word\n`.repeat(ROWS)}`,
  );
  const events = file && (await send('POST', '/_app/imports', { files: [file.body.handle], index, mode }));
  if (events) expect(JSON.stringify(events.body)).not.toContain('root_cause');
  return events;
}

async function rowsByNumber(send, index) {
  const aggs = { numbers: { terms: { field: 'number', size: 10_000, order: { _key: 'asc' } } } };
  const { body } = await send('POST', `/${index}/_search?ignore_unavailable`, { size: 0, aggs });
  return body.aggregations.numbers.buckets.map(({ key, doc_count }) => [key, doc_count]);
}

/** Each has a `state` that was acknowledged. `step` gives the next state, and the request that leads to it. */
const activities = [
  {
    state: new Map(),
    step(send, random) {
      const writes = randomWrites(random, [1, 1, 30, 900][random(4)], 3000);
      const next = new Map(this.state);
      for (const write of writes) applyWrite(next, write);
      const merge = () => send('POST', '/documents/_forcemerge?max_num_segments=1');
      return random(12) === 0
        ? [this.state, merge()]
        : [next, send('POST', `/documents/_bulk?refresh=${random(3) === 0}`, bulkOf(writes))];
    },
    async observe(send) {
      await send('POST', '/documents/_refresh');
      const { hits } = (await send('POST', '/documents/_search', { size: 10_000 })).body.hits;
      const documents = new Map(hits.map((hit) => [hit._id, hit._source]));
      expect(documents.size).toBe(hits.length);
      return documents;
    },
  },
  {
    state: [],
    step(send, random) {
      const number = random(1_000_000);
      return [[[number, ROWS]], importRows(send, 'replaced', 'replace', number)];
    },
    observe: (send) => rowsByNumber(send, 'replaced'),
  },
  {
    state: [],
    step(send) {
      const number = this.state.length;
      if (number === 15) return [[], send('DELETE', '/appended')];
      return [
        [...this.state, [number, ROWS]],
        importRows(send, 'appended', number === 0 ? 'create' : 'append', number),
      ];
    },
    observe: (send) => rowsByNumber(send, 'appended'),
  },
  {
    state: [],
    step(send, random) {
      const value = { text: String(random(1000)).repeat(random(5000)) };
      return [[{ id: 'one', value }], send('PUT', '/_app/saved/tab/one', value)];
    },
    observe: async (send) => (await send('GET', '/_app/saved/tab')).body,
  },
];

/** Runs steps until the process dies, and returns the state that the unanswered one may have left. */
async function keepGoing(activity, send, random) {
  for (;;) {
    const [next, request] = activity.step(send, random);
    const answer = await request;
    if (!answer) return next;
    expect(answer.status).toBe(200);
    activity.state = next;
  }
}

function leftovers() {
  const folder = join(dataDir, 'indices');
  const catalogue = new Sqlite(join(dataDir, 'catalogue.db'), { readonly: true });
  const uuids = catalogue.prepare("SELECT value ->> '$' FROM records WHERE kind = 'index'").pluck().all();
  catalogue.close();
  const segments = uuids.flatMap((uuid) => {
    const file = new Sqlite(join(folder, `${uuid as string}.db`), { readonly: true });
    const manifest = JSON.parse(
      file.prepare("SELECT bytes FROM blobs WHERE name = 'manifest'").pluck().get(),
    );
    const stored = file.prepare('SELECT DISTINCT segment FROM blobs WHERE segment > 0').pluck().all();
    file.close();
    return stored.filter((id) => !manifest.segments.some((entry) => entry.id === id));
  });
  return [...segments, ...readdirSync(folder).filter((name) => !uuids.includes(name.split('.')[0]))];
}

test(
  'a process that is killed at any moment loses nothing that it acknowledged, and leaves nothing',
  async () => {
    let child = startChild(dataDir);
    await child.send('PUT', '/documents', {
      settings: { 'merge.policy.segments_per_tier': 2 },
      mappings: MAPPINGS,
    });
    for (let seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) {
      const running = Promise.all(
        activities.map((activity, at) => keepGoing(activity, child.send, seeded(10 * seed + at))),
      );
      await Promise.race([running, sleep(seeded(seed)(900))]);
      await child.kill();
      const unanswered = await running;
      child = startChild(dataDir);
      for (const [at, activity] of activities.entries()) {
        const found = await activity.observe(child.send);
        if (isDeepStrictEqual(found, unanswered[at])) activity.state = found;
        expect(found, JSON.stringify({ seed, activity: at })).toEqual(activity.state);
      }
    }
    await child.close();
    expect(leftovers()).toEqual([]);
  },
  20_000 * ROUNDS,
);
