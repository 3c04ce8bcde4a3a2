/** A larger group would keep its first members waiting for little gain. */
const MOST_IN_GROUP = 256;

interface Waiting<Input, Output> extends PromiseWithResolvers<Output> {
  readonly input: Input;
}

/**
 * Runs `work` on one group of inputs at a time for each key. Those that arrive meanwhile form the next group, so
 * nothing waits when there is one caller, and many callers share each wait for the disk.
 */
export function inGroups<Input, Output>(work: (inputs: Input[]) => Promise<Output[]>) {
  const queues = new Map<string, Waiting<Input, Output>[]>();

  async function drain(key: string, queue: Waiting<Input, Output>[]): Promise<void> {
    queues.set(key, queue);
    while (queue.length > 0) {
      const group = queue.splice(0, MOST_IN_GROUP);
      await work(group.map(({ input }) => input)).then(
        (outputs) => group.forEach(({ resolve }, at) => resolve(outputs[at])),
        (error: unknown) => group.forEach(({ reject }) => reject(error)),
      );
    }
    queues.delete(key);
  }

  return (key: string, input: Input): Promise<Output> => {
    const waiting = { input, ...Promise.withResolvers<Output>() };
    if (queues.has(key)) queues.get(key)!.push(waiting);
    else void drain(key, [waiting]);
    return waiting.promise;
  };
}
