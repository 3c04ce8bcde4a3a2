import { countCollections } from '../../threads/collections.ts';
import { ask, type Endpoint } from '../endpoint.ts';

/** What the answering side has used. All but `memoryBytes` only ever rise. */
export interface Usage {
  readonly cpuMillis: number;
  /** This process's resident memory, or the heap in use on a cluster's nodes. */
  readonly memoryBytes: number;
  readonly collections: number;
  readonly collectionMillis: number;
}

/** Gives nothing when the server does not say. */
export type UsageMeter = () => Promise<Usage | undefined>;

/** Start it before the engine, so that it sees the engine's threads. */
export function processMeter(): UsageMeter {
  const collected = countCollections();
  return async () => {
    const { user, system } = process.cpuUsage();
    const { count, millis } = collected();
    const memoryBytes = process.memoryUsage.rss();
    return { cpuMillis: (user + system) / 1000, memoryBytes, collections: count, collectionMillis: millis };
  };
}

interface NodeStats {
  readonly process: { cpu: { total_in_millis: number } };
  readonly jvm: {
    mem: { heap_used_in_bytes: number };
    gc: { collectors: Record<string, { collection_count: number; collection_time_in_millis: number }> };
  };
}

const sum = <Item>(items: Item[], amount: (item: Item) => number) =>
  items.reduce((all, item) => all + amount(item), 0);

export function clusterMeter(endpoint: Endpoint): UsageMeter {
  const read = async (): Promise<Usage> => {
    const path = '/_nodes/stats/process,jvm';
    const answer = await ask<{ nodes: Record<string, NodeStats> }>(endpoint, { method: 'GET', path });
    const nodes = Object.values(answer.nodes);
    const collectors = nodes.flatMap(({ jvm }) => Object.values(jvm.gc.collectors));
    return {
      cpuMillis: sum(nodes, (node) => node.process.cpu.total_in_millis),
      memoryBytes: sum(nodes, (node) => node.jvm.mem.heap_used_in_bytes),
      collections: sum(collectors, (collector) => collector.collection_count),
      collectionMillis: sum(collectors, (collector) => collector.collection_time_in_millis),
    };
  };
  return () => read().catch(() => undefined);
}

/** Samples memory until the returned function is called, which gives the peak and what else was used meanwhile. */
export async function watchUsage(meter: UsageMeter): Promise<UsageMeter> {
  const before = await meter();
  if (!before) return async () => undefined;
  let peak = before.memoryBytes;
  const sample = async () => {
    const usage = await meter();
    peak = Math.max(peak, usage?.memoryBytes ?? 0);
    return usage;
  };
  const sampling = setInterval(() => void sample(), 1000);
  return async () => {
    clearInterval(sampling);
    const after = await sample();
    return (
      after && {
        cpuMillis: Math.round(after.cpuMillis - before.cpuMillis),
        memoryBytes: peak,
        collections: after.collections - before.collections,
        collectionMillis: Math.round(after.collectionMillis - before.collectionMillis),
      }
    );
  };
}
