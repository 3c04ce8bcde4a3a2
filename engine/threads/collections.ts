import { PerformanceObserver } from 'node:perf_hooks';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

const KEY = 'garbage-collections';
const [COUNT, MICROS] = [0, 1];

/** Adds this thread's garbage collections to the process's totals, if anything is counting them. */
export function reportCollections(): void {
  const totals = getEnvironmentData(KEY) as BigInt64Array | undefined;
  if (!totals) return;
  new PerformanceObserver((entries) => {
    for (const { duration } of entries.getEntries()) {
      Atomics.add(totals, COUNT, 1n);
      Atomics.add(totals, MICROS, BigInt(Math.round(duration * 1000)));
    }
  }).observe({ type: 'gc' });
}

/** Counts the collections of this thread and of the workers that start later. Returns a reader of the totals. */
export function countCollections(): () => { count: number; millis: number } {
  const totals = new BigInt64Array(new SharedArrayBuffer(16));
  setEnvironmentData(KEY, totals);
  reportCollections();
  return () => ({
    count: Number(Atomics.load(totals, COUNT)),
    millis: Number(Atomics.load(totals, MICROS)) / 1000,
  });
}
