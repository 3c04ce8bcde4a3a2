import { getHeapStatistics } from 'node:v8';
import { checkLimit } from '../../protocol/limits.ts';
import { checkpoint } from '../../threads/cancel.ts';

/** Steps between two looks at the limits: well under a millisecond of work, and a few megabytes at most. */
const INTERVAL = 2 ** 14;

const meter = { untilCheck: INTERVAL, steps: 0, leastHeap: Infinity };

/** Starts the count of steps for one run of a script. */
export function startRun(): void {
  meter.steps = 0;
}

/** Starts watching memory. It spans many runs, because `state` grows a little in each. */
export function startWatch(): void {
  meter.leastHeap = Infinity;
}

/** Charges for work before it is done. A step is a turn of a loop, a call, or one item of a collection. */
export function spend(steps: number): void {
  meter.untilCheck -= steps;
  if (meter.untilCheck < 0) check();
}

/** Charges for reading or writing a text of this length, at a step for each `2 ** rate` characters. */
export function spendOnText(length: number, rate = 4): void {
  checkLimit('scriptText', length);
  spend(length >> rate);
}

function check(): void {
  meter.steps += INTERVAL - meter.untilCheck;
  meter.untilCheck = INTERVAL;
  checkpoint();
  checkLimit('scriptSteps', meter.steps);
  // Measured, because counting allocations would charge for what the collector has long since freed.
  const heap = getHeapStatistics().used_heap_size;
  meter.leastHeap = Math.min(meter.leastHeap, heap);
  checkLimit('scriptMemory', heap - meter.leastHeap);
}
