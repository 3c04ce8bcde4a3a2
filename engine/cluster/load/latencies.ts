import { createHistogram } from 'node:perf_hooks';

/** In milliseconds. */
export interface LatencySummary {
  readonly count: number;
  readonly mean: number;
  readonly p50: number;
  readonly p90: number;
  readonly p99: number;
  readonly max: number;
}

const HOUR_MICROS = 3.6e9;

/** Keeps any number of timings, to within 1%, in a few kilobytes: a file may hold thousands of requests. */
export class Latencies {
  readonly #micros = createHistogram({ highest: HOUR_MICROS, figures: 2 });

  record(millis: number): void {
    this.#micros.record(Math.max(1, Math.round(millis * 1000)));
  }

  /** Absent when nothing was timed. */
  summarize(): LatencySummary | undefined {
    const micros = this.#micros;
    if (micros.count === 0) return undefined;
    const [p50, p90, p99, max] = [50, 90, 99, 100].map((percent) => micros.percentile(percent) / 1000);
    return { count: micros.count, mean: Math.round(micros.mean) / 1000, p50, p90, p99, max };
  }
}
