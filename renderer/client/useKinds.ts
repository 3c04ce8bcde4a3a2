import { create } from 'zustand';
import type { Kinds } from '../../engine/protocol/kinds.ts';
import { getKinds } from './routes.ts';

/** What the engine says of every kind of query and aggregation. Loaded before the window first draws. */
export const useKinds = create<Kinds>(() => ({ aggregations: {}, queries: {}, search: {} }));

export async function loadKinds(): Promise<void> {
  useKinds.setState(await getKinds());
}
