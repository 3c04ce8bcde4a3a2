import type { BuiltSegment } from '../../segment/builder.ts';
import type { Knowledge } from '../fields/field-set.ts';
import type { Chunk, ChunkResult } from '../file/chunk.ts';
import type { Input, Ledger } from './ledger.ts';

/** The threads of an import, and where its segments go. */
export interface Crew {
  readonly threads: number;
  read(chunk: Chunk, knowledge: Knowledge): Promise<ChunkResult>;
  /** Stores the segment that stands at `position`, in place of any that stood there. */
  put(position: number, segment: BuiltSegment): Promise<void>;
  /** Told how many bytes of text are read. */
  advance(bytes: number): void;
}

const MiB = 2 ** 20;
/** A chunk of one-digit numbers, or of short distinct strings, takes this many times its size to build. */
const WORST_GROWTH = 10;

/** Larger chunks make larger segments, which search faster. `allowance` is the memory that one may take. */
export function chunkSizes(threads: number, allowance: number): { least: number; most: number } {
  const most = Math.min(48 * MiB, Math.max(16 * MiB, (128 * MiB) / threads), allowance / WORST_GROWTH);
  return { least: Math.min(MiB, most), most };
}

/** Cuts the texts into chunks of about one size, so many that all threads finish together. */
export function cutIntoChunks(
  inputs: readonly Input[],
  threads: number,
  { least, most }: ReturnType<typeof chunkSizes>,
): Chunk[] {
  const total = inputs.reduce((sum, { text, layout }) => sum + text.bytes - layout.start, 0);
  const size = Math.max(least, total / (threads * Math.ceil(total / most / threads)) || 0);
  return inputs.flatMap(({ text, layout }): Chunk[] => {
    if (layout.format === 'parquet') {
      return layout.ends.map((end, at) => ({
        text,
        layout,
        start: layout.ends[at - 1] ?? 0,
        end,
        exact: true,
      }));
    }
    const length = text.bytes - layout.start;
    const count = Math.max(1, Math.round(length / size));
    const edge = (at: number) => layout.start + Math.floor((length * at) / count);
    return Array.from({ length: count }, (_, at) => ({
      text,
      layout,
      start: edge(at),
      end: edge(at + 1),
      exact: at === 0,
    }));
  });
}

/** Gives each item with its work, in order, while the work for up to `ahead` later ones goes on. */
function* inOrder<Item, Result>(
  items: readonly Item[],
  ahead: number,
  work: (item: Item) => Promise<Result>,
) {
  const started: Promise<Result>[] = [];
  for (const [at, item] of items.entries()) {
    for (const next of items.slice(at + started.length, at + ahead + 1)) {
      const result = work(next);
      // Its failure counts when its turn comes, which may be never.
      result.catch(() => {});
      started.push(result);
    }
    yield [item, started.shift()!] as const;
  }
}

/** Reads the chunks into segments. One that guessed its start wrongly is read again. */
export async function load(ledger: Ledger, chunks: readonly Chunk[], crew: Crew): Promise<void> {
  const read = (chunk: Chunk) => crew.read(chunk, ledger.knowledge);
  let next = 0;
  for (const [chunk, attempt] of inOrder(chunks, crew.threads, read)) {
    // A wrong start can fail in ways that the true one does not.
    const guessed = chunk.exact ? await attempt : await attempt.catch(() => undefined);
    const isRight = guessed && (chunk.exact || guessed.start === next);
    const result = isRight ? guessed : await read({ ...chunk, start: next, exact: true });
    next = result.next;
    await crew.put(ledger.enter(chunk, result), result.segment);
    crew.advance(chunk.end - chunk.start);
  }
}

/** Reads again the chunks that a later value, or the last word on a mark or an order, has made stale. */
export async function reloadStale(ledger: Ledger, crew: Crew): Promise<void> {
  const { knowledge } = ledger;
  const read = (position: number) => crew.read(ledger.entries[position].chunk, knowledge);
  for (const [position, attempt] of inOrder(ledger.stalePositions(), crew.threads, read)) {
    const result = await attempt;
    ledger.amend(position, result);
    await crew.put(position, result.segment);
  }
}
