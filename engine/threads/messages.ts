import type { MessagePort } from 'node:worker_threads';
import { EngineError, type ErrorBody } from '../protocol/errors.ts';

/** Functions that run on another thread, by name. Inputs and outputs cross by structured clone. */
export type Tasks = Record<string, (input: never) => unknown>;

export type ToWorker =
  | { readonly task: string; readonly input: unknown }
  | { readonly peer: number; readonly port: MessagePort };

export type Outcome<Output = unknown> =
  | { readonly output: Output }
  | { readonly failure: ErrorBody; readonly stack?: string };

/** What a worker is born with. */
export interface Birth<Shared = unknown> {
  readonly slot: number;
  /** For each slot, a `Status`. */
  readonly statuses: Int32Array;
  /** One counter: how many workers of this pool have died. */
  readonly deaths: Int32Array;
  readonly shared: Shared;
}

export const Status = { idle: 0, working: 1, cancelled: 2 } as const;

export function failureOf(error: unknown): Outcome<never> {
  const explained = error instanceof EngineError;
  return { failure: EngineError.from(error).toBody(), stack: explained ? undefined : (error as Error).stack };
}

export function unwrap<Output>(outcome: Outcome<Output>): Output {
  if ('output' in outcome) return outcome.output;
  const error = EngineError.fromBody(outcome.failure);
  if (outcome.stack) error.stack = outcome.stack;
  throw error;
}

/** Smaller buffers are cheaper to copy than to hand over. */
const WORTH_MOVING = 32 * 1024;

/** The large buffers inside a value, which move to the other thread and are empty on this one afterwards. */
export function movableBuffers(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    const { buffer } = value;
    if (value.byteLength >= WORTH_MOVING && buffer instanceof ArrayBuffer) found.add(buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const inner of value instanceof Map ? value.values() : Object.values(value))
      movableBuffers(inner, found);
  }
  return found;
}
