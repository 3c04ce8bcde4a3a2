import { useEffect, useEffectEvent, useState } from 'react';
import { EngineError } from '../../engine/protocol/errors.ts';

export interface Loaded<Value> {
  /** The last value that loaded. While `loading`, or beside an `error`, it belongs to an earlier key. */
  readonly value?: Value;
  readonly error?: EngineError;
  readonly loading: boolean;
}

/** Calls `load` whenever `key` changes, and cancels the call before it. With no key, it waits. */
export function useLoaded<Value>(
  key: string | undefined,
  load: (signal: AbortSignal) => Promise<Value>,
): Loaded<Value> {
  const [last, setLast] = useState<{ key?: string; value?: Value; error?: EngineError }>({});
  const start = useEffectEvent(load);

  useEffect(() => {
    if (key === undefined) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    start(signal).then(
      (value) => signal.aborted || setLast({ key, value }),
      (error) => signal.aborted || setLast(({ value }) => ({ key, value, error: EngineError.from(error) })),
    );
    return () => controller.abort();
  }, [key]);

  const settled = last.key === key;
  return {
    value: last.value,
    error: settled ? last.error : undefined,
    loading: key !== undefined && !settled,
  };
}
