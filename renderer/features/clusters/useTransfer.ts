import { useEffect, useRef, useState } from 'react';
import type { PullRequest, PushRequest, Refusal, TransferReport } from '../../../engine/protocol/clusters.ts';
import { EngineError } from '../../../engine/protocol/errors.ts';
import { refreshDatasets } from '../datasets/store.ts';
import { transfer } from './routes.ts';

export type TransferState =
  | { readonly phase: 'ready'; readonly failure?: EngineError }
  | { readonly phase: 'running'; readonly done: number; readonly total: number }
  | { readonly phase: 'done'; readonly report: TransferReport; readonly refusals: readonly Refusal[] };

export interface Transfer {
  readonly state: TransferState;
  readonly start: (request: PushRequest | PullRequest) => void;
  readonly cancel: () => void;
}

/** One push or pull, which is cancelled if its dialog goes. */
export function useTransfer(): Transfer {
  const [state, setState] = useState<TransferState>({ phase: 'ready' });
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function run(request: PushRequest | PullRequest) {
    const { signal } = (running.current = new AbortController());
    const refusals: Refusal[] = [];
    setState({ phase: 'running', done: 0, total: 0 });
    try {
      const report = await transfer(request, signal, (progress) => {
        if (progress.event === 'refused') refusals.push({ id: progress.id, reason: progress.reason });
        else setState({ phase: 'running', ...progress });
      });
      await refreshDatasets();
      setState({ phase: 'done', report, refusals });
    } catch (error) {
      setState({ phase: 'ready', failure: signal.aborted ? undefined : EngineError.from(error) });
      // A push that stops leaves its index, which can be resumed.
      refreshDatasets().catch(() => {});
    } finally {
      running.current = undefined;
    }
  }

  return { state, start: (request) => void run(request), cancel: () => running.current?.abort() };
}
