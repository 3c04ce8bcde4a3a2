import { setTimeout as sleep } from 'node:timers/promises';
import { EngineError } from '../../protocol/errors.ts';
import { PASSING_FAILURES } from '../connection/failures.ts';
import type { Endpoint } from '../endpoint.ts';

/** With the pauses below, about a minute and a half of trying. */
export const MOST_ATTEMPTS = 16;
export const BUSY_STATUSES = new Set([429, 502, 503, 504]);

/** Pauses longer after each attempt, by a random amount, so that parallel senders do not return together. */
export async function backOff(attempt: number, signal?: AbortSignal): Promise<void> {
  const millis = Math.min(10_000, 25 * 2 ** attempt);
  await sleep(millis * (0.5 + Math.random()), undefined, { signal });
}

/** Repeats a call while the server is busy or does not answer. Only for calls that do no harm twice. */
export function retrying(endpoint: Endpoint): Endpoint {
  return {
    name: endpoint.name,
    isLocal: endpoint.isLocal,
    async send(call) {
      for (let attempt = 1; ; attempt++) {
        const last = attempt === MOST_ATTEMPTS;
        try {
          const reply = await endpoint.send(call);
          if (last || !BUSY_STATUSES.has(reply.status)) return reply;
        } catch (error) {
          if (last || !PASSING_FAILURES.has(EngineError.from(error).type)) throw error;
        }
        await backOff(attempt, call.signal);
      }
    },
  };
}
