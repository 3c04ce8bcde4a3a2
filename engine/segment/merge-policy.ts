import type { SegmentEntry } from './snapshot.ts';

const MiB = 2 ** 20;

/** Smaller segments count as this many rows, since merging them costs next to nothing. */
const FLOOR_ROWS = 500;
/** Beyond this, a merge in the background gains searches too little for what it costs. */
const MOST_ROWS = 1_000_000;
const MOST_WIDEST = 64 * MiB;
/** A merge needs about this many times its widest column in working memory. */
const WORKING_COPIES = 6;
/** A row is rewritten only when its segment grows at least this many times. */
const LEAST_GROWTH = 4;
/** A segment is rewritten alone once this share of it is deleted. */
const WASTED_SHARE = 0.2;

export interface MergeGoal {
  /** How many segments of like size may stand before they are merged. */
  readonly perTier: number;
  /** A run that could still grow waits until it is this many times as long as `perTier`. */
  readonly patience?: number;
  /** The bytes of working memory that a merge may use. */
  readonly allowance: number;
  /**
   * For `_forcemerge`: the `most` segments that a shard should end with, none with deleted rows. Those from the
   * id `before` on came later, and call for no merge of their own, so that it ends while writes go on.
   */
  readonly forced?: { readonly most: number; readonly before: number };
}

type Run = readonly SegmentEntry[];

const liveRows = ({ rows, deleted }: SegmentEntry) => rows - deleted;

/** The longest run of neighbours that is long enough, and balanced. */
function balancedRun(segments: Run, { perTier, allowance, patience = 1 }: MergeGoal): Run | undefined {
  const mostWidest = Math.min(MOST_WIDEST, allowance / WORKING_COPIES);
  let best: Run | undefined;
  let isFull = false;
  for (let start = 0; start + perTier <= segments.length; start++) {
    let [total, largest, widest] = [0, 0, 0];
    for (let end = start; end < segments.length; end++) {
      const size = Math.max(FLOOR_ROWS, liveRows(segments[end]));
      [total, largest, widest] = [total + size, Math.max(largest, size), widest + segments[end].widest];
      if (total > MOST_ROWS || widest > mostWidest) {
        isFull ||= best?.[0] === segments[start];
        break;
      }
      const isBalanced = largest * Math.min(LEAST_GROWTH, perTier) <= total;
      if (isBalanced && end - start + 1 >= Math.max(perTier, (best?.length ?? 0) + 1))
        best = segments.slice(start, end + 1);
    }
  }
  return best && (best.length >= perTier * patience || isFull) ? best : undefined;
}

/** The longest run that brings the count towards `most` and fits in memory, and of those the smallest. */
function forcedRun(segments: Run, most: number, allowance: number): Run | undefined {
  const widest = (run: Run) => run.reduce((sum, entry) => sum + entry.widest, 0);
  for (let length = segments.length - most + 1; length >= 2; length--) {
    const runs = Array.from({ length: segments.length - length + 1 }, (_, start) =>
      segments.slice(start, start + length),
    );
    const smallest = runs.reduce((a, b) => (widest(b) < widest(a) ? b : a));
    if (widest(smallest) <= Math.min(allowance / WORKING_COPIES, 1024 * MiB)) return smallest;
  }
  return undefined;
}

/**
 * The segments to merge next, if any. They are always neighbours within one shard, so that documents keep the
 * order of their arrival, and sequence numbers ascend within every segment.
 */
export function chooseMerge(segments: Run, goal: MergeGoal): Run | undefined {
  const { forced, allowance } = goal;
  const isDue = ({ id }: SegmentEntry) => id < (forced?.before ?? Infinity);
  for (const shard of Map.groupBy(segments, (entry) => entry.shard).values()) {
    const run = forced ? forcedRun(shard, forced.most, allowance) : balancedRun(shard, goal);
    if (run?.some(isDue)) return run;
  }
  const leastWaste = (rows: number) => (forced ? 1 : Math.max(FLOOR_ROWS, rows * WASTED_SHARE));
  const wasteful = segments.find((entry) => isDue(entry) && entry.deleted >= leastWaste(entry.rows));
  return wasteful && [wasteful];
}
