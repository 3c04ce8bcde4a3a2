import type { ImportOptions } from '../../protocol/imports.ts';
import type { BuiltSegment } from '../../segment/builder.ts';
import { compileDefinition } from '../../segment/index-files.ts';
import type { IndexDefinition } from '../../segment/snapshot.ts';
import { withBudget } from '../../threads/budget.ts';
import { CsvReader } from '../csv/reader.ts';
import { FieldSet, type Knowledge } from '../fields/field-set.ts';
import type { Findings } from '../fields/findings.ts';
import { guessJsonStart, NDJSON } from '../json/layout.ts';
import { JsonReader } from '../json/reader.ts';
import type { Layout, TextLayout } from './layout.ts';
import { Skips, type Ending } from './records.ts';
import type { Text } from './text.ts';
import { withWindow, type Window } from './window.ts';

/** The records that start from `start` up to `end` in a text, which become one segment. */
export interface Chunk {
  readonly text: Text;
  readonly layout: Layout;
  readonly start: number;
  readonly end: number;
  /** Whether a record is known to start at `start`. If not, the chunk guesses where its first one does. */
  readonly exact: boolean;
}

export interface ChunkRequest extends Chunk, Knowledge {
  readonly options: ImportOptions;
  /** Holds the fields that were mapped by hand. */
  readonly definition: IndexDefinition;
  /** How much of the text is in memory at once. */
  readonly windowBytes?: number;
}

type TextRequest = ChunkRequest & { readonly layout: TextLayout };

export interface ChunkField {
  readonly findings: Findings;
  readonly storage: number;
  readonly original: string;
}

export interface ChunkResult extends Ending {
  /** Where it took its first record to start. */
  readonly start: number;
  readonly segment: BuiltSegment;
  readonly skips: Pick<Skips, 'count' | 'listed'>;
  readonly fields: ReadonlyMap<string, ChunkField>;
}

/** The first batch, if it is this long, foretells how many values each column will get. */
const LEAST_SAMPLE = 8192;
const ROOM_TO_SPARE = 1.1;

/**
 * V8 learns nothing from a function's first calls. What only a pass's first values reach would so be missing from
 * the compiled loops, and the second chunk would have them all compiled again. So a thread starts its first long
 * chunk twice.
 */
let rehearsed = false;
const WORTH_REHEARSING = 4 * 2 ** 20;

function firstRecord(window: Window, { layout, start, end, exact }: TextRequest): number {
  if (exact) return start;
  return layout.format === 'csv' ? window.lineStartFrom(start) : guessJsonStart(window, layout, start, end);
}

/** Undefined when a value overturns the type of those before it, or after a rehearsal. */
function pass(
  window: Window,
  { layout, end }: TextRequest,
  start: number,
  fields: FieldSet,
): ChunkResult | undefined {
  const skips = new Skips();
  window.onLeave = () => fields.segment.settle();
  window.load(Math.min(start, window.text.bytes));
  const reader =
    layout.format === 'csv'
      ? new CsvReader(window, layout, end, fields, skips)
      : new JsonReader(window, layout, end, fields, skips);
  // The first batch settles most types, so a pass that it spoils ends there. After it, a pass finds all it can.
  let more = reader.readBatch();
  if (fields.stale) return undefined;
  if (!rehearsed && end - start > WORTH_REHEARSING) {
    rehearsed = true;
    return undefined;
  }
  if (more)
    fields.segment.reserve(
      (ROOM_TO_SPARE * (Math.min(end, window.text.bytes) - start)) /
        Math.max(LEAST_SAMPLE, reader.position - start),
    );
  while (more) more = reader.readBatch();
  if (fields.stale) return undefined;
  const ending = reader.finish();
  const described = fields.writers
    .entries()
    .map(
      ([name, { findings, storage }]) =>
        [name, { findings, storage, original: fields.originals.get(name)! }] as const,
    );
  return {
    ...ending,
    next: Math.max(start, ending.next),
    start,
    segment: fields.segment.finish(),
    skips,
    fields: new Map(described),
  };
}

/** Reads a chunk as often as it takes for its values to agree with their types. */
function readText(request: TextRequest): ChunkResult {
  const { text, layout, definition } = request;
  const plan = {
    ...request,
    file: text.name,
    json: layout.format === 'json',
    mapping: compileDefinition(definition),
  };
  const read = (window: Window) => {
    const start = firstRecord(window, request);
    for (let fields = new FieldSet(plan); ; fields = new FieldSet(plan, fields)) {
      const result = withBudget(() => pass(window, request, start, fields));
      if (result) return result;
    }
  };
  return withWindow(text, read, request.windowBytes);
}

export async function readChunk(request: ChunkRequest): Promise<ChunkResult> {
  const { layout, start, end } = request;
  if (layout.format !== 'parquet') return readText({ ...request, layout });
  const text = await (await import('../parquet/rows.ts')).parquetAsJson(request.text, start, end);
  return { ...readText({ ...request, text, layout: NDJSON, start: 0, end: text.bytes }), start, next: end };
}
