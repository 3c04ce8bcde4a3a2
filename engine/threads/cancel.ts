import { EngineError } from '../protocol/errors.ts';
import { Status } from './messages.ts';

/** The task on whose behalf this thread works: its own, or the one that it helps with. */
export interface Watch {
  readonly statuses: Int32Array;
  readonly slot: number;
  /** Epoch milliseconds. */
  deadline: number;
}

let watched: Watch | undefined;

export const cancellation = () =>
  new EngineError(400, 'task_cancelled_exception', 'the request was cancelled');

export function watch(next: Watch | undefined): void {
  watched = next;
}

export const currentWatch = () => watched;

export const TIMED_OUT = 'search_timeout_exception';

/** Runs `work`, which fails at its first checkpoint after `millis`. */
export function withTimeLimit<Result>(millis: number, work: () => Result): Result {
  const task = watched;
  if (!task) return work();
  const { deadline } = task;
  task.deadline = Math.min(deadline, Date.now() + millis);
  try {
    return work();
  } finally {
    task.deadline = deadline;
  }
}

let alarm: { readonly time: number; readonly ring: () => void } | undefined;

/** Runs `work`, and calls `ring` at its first checkpoint after `millis`, if it gets that far. */
export function withAlarm(millis: number, ring: () => void, work: () => void): void {
  alarm = { time: performance.now() + millis, ring };
  try {
    work();
  } finally {
    alarm = undefined;
  }
}

/** Throws if the current task is cancelled or out of time. Long loops call it every few milliseconds. */
export function checkpoint(): void {
  if (alarm && performance.now() > alarm.time) {
    const { ring } = alarm;
    alarm = undefined;
    ring();
  }
  if (!watched) return;
  if (Atomics.load(watched.statuses, watched.slot) === Status.cancelled) throw cancellation();
  if (watched.deadline !== Infinity && Date.now() > watched.deadline) {
    throw new EngineError(429, TIMED_OUT, 'the request ran past its [timeout]');
  }
}

/** A step is at most a few microseconds of work, so this many are some milliseconds. */
const STEPS_PER_CHECKPOINT = 8192;
const pace = { stepsLeft: STEPS_PER_CHECKPOINT };

/** Counts steps of work, and has a `checkpoint` after every few thousand. For loops whose turns are too short for one. */
export function advance(steps = 1): void {
  if ((pace.stepsLeft -= steps) > 0) return;
  pace.stepsLeft = STEPS_PER_CHECKPOINT;
  checkpoint();
}
