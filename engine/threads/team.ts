import { MessageChannel, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { EngineError } from '../protocol/errors.ts';
import { withBudget } from './budget.ts';
import { pinning } from './cache.ts';
import { currentWatch, watch, withAlarm } from './cancel.ts';
import {
  failureOf,
  movableBuffers,
  Status,
  unwrap,
  type Birth,
  type Outcome,
  type Tasks,
} from './messages.ts';

interface Invitation {
  readonly chore: string;
  readonly input: unknown;
  readonly lead: number;
  readonly deadline: number;
  readonly door: Int32Array;
  readonly reply: MessagePort;
}

/** `door[JOINED]` counts the helpers, and turns negative when no more may join. */
const JOINED = 0;
const FINISHED = 1;
const SHUT = -(2 ** 30);
const DEATH_CHECK_MILLIS = 100;

const peers = new Map<number, MessagePort>();
let self: Birth | undefined;

export function meetPeer(birth: Birth, slot: number, port: MessagePort, chores: () => Promise<Tasks>): void {
  self = birth;
  peers.set(slot, port);
  port.on(
    'message',
    (invitation: Invitation) => void chores().then((known) => help(birth, invitation, known)),
  );
}

function help({ statuses }: Birth, { chore, input, lead, deadline, door, reply }: Invitation, chores: Tasks) {
  if (Atomics.add(door, JOINED, 1) < 0) return reply.close();
  const own = currentWatch();
  watch({ statuses, slot: lead, deadline });
  try {
    const output = withBudget(() => pinning(() => chores[chore](input as never)));
    reply.postMessage({ output } satisfies Outcome, [...movableBuffers(output)]);
  } catch (error) {
    reply.postMessage(failureOf(error));
  }
  watch(own);
  Atomics.add(door, FINISHED, 1);
  Atomics.notify(door, FINISHED);
  reply.close();
}

/**
 * Runs `ownShare` here while each idle worker runs the chore, and returns what those workers produced.
 * The parties divide the work through shared memory in `input`. Only a worker that joined before
 * `ownShare` ended is waited for, so one that turns out to be busy delays nothing.
 * With `patience`, none is asked until `ownShare` has run for that many milliseconds.
 */
export function withHelpers<Output>(
  chore: string,
  input: unknown,
  ownShare: () => void,
  patience = 0,
): Output[] {
  const door = new Int32Array(new SharedArrayBuffer(8));
  const deaths = self && Atomics.load(self.deaths, 0);
  const replies: MessagePort[] = [];
  const ask = () => replies.push(...invite({ chore, input, door }));
  try {
    if (patience > 0) {
      withAlarm(patience, ask, ownShare);
    } else {
      ask();
      ownShare();
    }
    const joined = Atomics.exchange(door, JOINED, SHUT);
    for (let finished; (finished = Atomics.load(door, FINISHED)) < joined;) {
      Atomics.wait(door, FINISHED, finished, DEATH_CHECK_MILLIS);
      if (self && Atomics.load(self.deaths, 0) !== deaths) {
        throw new EngineError(
          500,
          'worker_died_exception',
          'a worker died while it helped with this request',
        );
      }
    }
    return replies.flatMap((port) => {
      const reply = receiveMessageOnPort(port);
      return reply ? [unwrap(reply.message as Outcome<Output>)] : [];
    });
  } finally {
    Atomics.store(door, JOINED, SHUT);
    for (const port of replies) port.close();
  }
}

function invite(invitation: Pick<Invitation, 'chore' | 'input' | 'door'>): MessagePort[] {
  const watched = currentWatch();
  if (!watched) return [];
  const idle = [...peers].filter(([slot]) => Atomics.load(watched.statuses, slot) === Status.idle);
  return idle.map(([, peer]) => {
    const { port1, port2: reply } = new MessageChannel();
    const message: Invitation = { ...invitation, lead: watched.slot, deadline: watched.deadline, reply };
    peer.postMessage(message, [reply]);
    return port1;
  });
}
