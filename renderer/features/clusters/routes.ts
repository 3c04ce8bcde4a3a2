import type {
  CompareRequest,
  Comparison,
  ConnectionSettings,
  ConnectionSummary,
  PullRequest,
  PushRequest,
  Server,
  TransferProgress,
  TransferReport,
} from '../../../engine/protocol/clusters.ts';
import { followEvents } from '../../../engine/protocol/events.ts';
import { call, route, send } from '../../client/http.ts';

export const listConnections = () => call<ConnectionSummary[]>('GET', '/_app/connections');
export const getServer = (name: string) => call<Server>('GET', route`/_app/connections/${name}/server`);
export const removeConnection = (name: string) => call('DELETE', route`/_app/connections/${name}`);
export const saveConnection = (name: string, body: ConnectionSettings) =>
  call<Server>('PUT', route`/_app/connections/${name}`, { body });

export const compare = (body: CompareRequest, signal: AbortSignal) =>
  call<Comparison>('POST', '/_app/compare', { body, signal });

export async function transfer(
  body: PushRequest | PullRequest,
  signal: AbortSignal,
  onProgress: (progress: TransferProgress) => void,
): Promise<TransferReport> {
  return followEvents(
    await send('POST', 'to' in body ? '/_app/push' : '/_app/pull', { body, signal }),
    onProgress,
  );
}
