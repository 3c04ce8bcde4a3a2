import { setImmediate as yieldThread } from 'node:timers/promises';
import { checkComplete, type Completeness } from '../completeness.ts';
import { askBytes, pathTo, type Located } from '../endpoint.ts';
import { RawJson } from '../raw-json.ts';
import { Latencies, type LatencySummary } from './latencies.ts';
import { watchUsage, type Usage, type UsageMeter } from './usage.ts';
import { drawer, type Workload } from './workload.ts';
import { SideWriter, type WriteLoad } from './writes.ts';

/** A number of seconds, or of passes over the requests. */
export type Length = { readonly seconds: number } | { readonly passes: number };

export interface LoadTest {
  readonly place: Located;
  readonly workload: Workload;
  readonly meter: UsageMeter;
  readonly concurrency: number;
  readonly length: Length;
  readonly warmUp: Length;
  /** Clears the index's caches before each search, outside its timing. */
  readonly clearCaches?: boolean;
  readonly seed?: number;
  readonly writes?: WriteLoad;
  readonly signal?: AbortSignal;
}

export interface LoadReport {
  readonly concurrency: number;
  readonly seconds: number;
  /** Of the searches that succeeded. */
  readonly perSecond: number;
  readonly latency?: LatencySummary;
  /** In the file's order. `firstMillis` is absent when that first run failed. */
  readonly requests: readonly { readonly firstMillis?: number; readonly warm?: LatencySummary }[];
  readonly errors: number;
  /** How often each of the first few reasons came up. */
  readonly reasons: Readonly<Record<string, number>>;
  readonly written?: number;
  readonly usage?: Usage;
}

type OnError = (reason: string) => void;
type Search = (position: number) => Promise<unknown>;

const MOST_REASONS = 20;

function completenessOf(answer: Buffer): Completeness {
  const json = new RawJson(answer);
  const found: Completeness = {};
  json.members((key) => {
    if (key === 'timed_out' || key === '_shards') Object.assign(found, { [key]: json.parse() });
  });
  return found;
}

/** Returns a function that runs one request and gives its milliseconds, or nothing if it fails. */
function timer({ place, workload, clearCaches, seed = 1, signal }: LoadTest) {
  const { endpoint } = place;
  const bodyAt = drawer(workload, seed);
  const path = pathTo(place, clearCaches ? '/_search?request_cache=false' : '/_search');
  return async (position: number, onError: OnError): Promise<number | undefined> => {
    const body = bodyAt(position);
    try {
      if (clearCaches)
        await askBytes(endpoint, { method: 'POST', path: pathTo(place, '/_cache/clear'), signal });
      const started = performance.now();
      const answer = await askBytes(endpoint, { method: 'POST', path, body, signal });
      const millis = performance.now() - started;
      checkComplete(endpoint, completenessOf(answer));
      return Math.round(millis * 1000) / 1000;
    } catch (error) {
      // A local refusal needs no I/O, so a run of them would shut out timers and Ctrl-C.
      await yieldThread();
      signal?.throwIfAborted();
      onError(`request ${position + 1}: ${(error as Error).message}`);
      return undefined;
    }
  };
}

/** Keeps `concurrency` searches under way, each taking the next request in turn. */
async function replay(test: LoadTest, length: Length, search: Search): Promise<void> {
  const { length: requests } = test.workload.requests;
  const deadline = 'seconds' in length ? performance.now() + length.seconds * 1000 : Infinity;
  const most = 'passes' in length ? length.passes * requests : Infinity;
  let started = 0;
  const client = async () => {
    while (started < most && performance.now() < deadline) await search(started++ % requests);
  };
  await Promise.all(Array.from({ length: test.concurrency }, client));
}

async function measure(test: LoadTest, onError: OnError, search: Search) {
  const used = await watchUsage(test.meter);
  const writer = test.writes && new SideWriter(test.writes);
  const ended = new AbortController();
  const writing = writer?.run(ended.signal, onError);
  const started = performance.now();
  const [searched] = await Promise.allSettled([replay(test, test.length, search)]);
  const seconds = (performance.now() - started) / 1000;
  ended.abort();
  const usage = await used();
  await writing;
  await writer?.takeBack();
  if (searched.status === 'rejected') throw searched.reason;
  return { seconds, written: writer?.written, usage };
}

/** Runs each request once, alone; then warms up; then measures. */
export async function runLoadTest(test: LoadTest): Promise<LoadReport> {
  const { workload, concurrency } = test;
  const time = timer(test);
  const reasons = new Map<string, number>();
  let errors = 0;
  const countError: OnError = (reason) => {
    errors++;
    if (reasons.has(reason) || reasons.size < MOST_REASONS)
      reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  };

  const first: (number | undefined)[] = [];
  for (const position of workload.requests.keys()) first.push(await time(position, countError));
  if (errors === first.length) throw new Error(`every request failed; ${[...reasons.keys()][0]}`);
  await replay(test, test.warmUp, (position) => time(position, () => {}));

  const all = new Latencies();
  const each = workload.requests.map(() => new Latencies());
  const measured = await measure(test, countError, async (position) => {
    const millis = await time(position, countError);
    if (millis !== undefined) for (const latencies of [all, each[position]]) latencies.record(millis);
  });
  const latency = all.summarize();
  return {
    concurrency,
    perSecond: (latency?.count ?? 0) / measured.seconds,
    latency,
    requests: each.map((latencies, position) => ({
      firstMillis: first[position],
      warm: latencies.summarize(),
    })),
    errors,
    reasons: Object.fromEntries(reasons),
    ...measured,
  };
}
