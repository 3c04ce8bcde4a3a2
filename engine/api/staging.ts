import type { ListedIndex } from '../indices/catalogue.ts';
import type { StagedSegment } from '../indices/staging.ts';
import type { BuiltSegment } from '../segment/builder.ts';
import type { Runner } from '../threads/pool.ts';
import type { WriterTasks } from './tasks.ts';

/** About 10 ms of the writer's time, which is as long as another write should wait. */
const BYTES_PER_TRANSACTION = 4 * 2 ** 20;

/**
 * Runs `work`, which stages segments in a live index and then publishes them through the writer's `publishAppend`
 * or `publishMerge`. Whatever it does not publish is swept away later.
 */
export async function withStaging<Result>(
  writer: Runner<WriterTasks>,
  index: ListedIndex,
  work: (stage: (segment: BuiltSegment) => Promise<StagedSegment>) => Promise<Result>,
): Promise<Result> {
  const ids = new Set<number>();
  async function stage({ rows, widest, blobs: all }: BuiltSegment): Promise<StagedSegment> {
    let id: number | undefined;
    for (const blobs of portions(all)) ids.add((id = await writer.run('stageBlobs', { index, id, blobs })));
    return { id: id!, rows, widest };
  }
  try {
    return await work(stage);
  } finally {
    // If this fails, the index is gone or the writer has forgotten them anyway.
    await writer.run('unstage', { index, ids: [...ids] }).catch(() => {});
  }
}

function* portions(blobs: BuiltSegment['blobs']): Generator<BuiltSegment['blobs']> {
  let [portion, bytes] = [new Map<string, Uint8Array>(), 0];
  for (const [name, blob] of blobs) {
    if (bytes >= BYTES_PER_TRANSACTION) {
      yield portion;
      [portion, bytes] = [new Map(), 0];
    }
    portion.set(name, blob);
    bytes += blob.length;
  }
  yield portion;
}
