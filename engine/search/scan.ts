import type { Answers } from '../aggregations/framework/answer.ts';
import { Buckets, type BucketsState } from '../aggregations/framework/buckets.ts';
import { Pass, type Memos } from '../aggregations/framework/pass.ts';
import { BLOCK } from '../columns/column.ts';
import { consecutive } from '../columns/runs.ts';
import type { HitsContext } from '../hits/context.ts';
import type { SortValue } from '../hits/criterion.ts';
import type { JsonObject } from '../protocol/json.ts';
import { compileQuery } from '../query/compile.ts';
import { bestScore, scoresEvenly } from '../query/matchers.ts';
import type { Query } from '../query/query.ts';
import { eachMatch, scorerOf } from '../query/scanning.ts';
import { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { pinning, whilePinned } from '../threads/cache.ts';
import { withHelpers } from '../threads/team.ts';
import type { Batch } from '../values/batch.ts';
import { withRuntimeFields } from '../values/runtime-fields.ts';
import { SearchHits, type HitsState } from './hits.ts';
import { parseSearch, type SearchRequest } from './request.ts';
import { claimBlocks, claimSegments, createCursors, exhaust, skipSegment } from './runs.ts';
import { aliasFilter, boostedByIndex, inSlice, scoringAtLeast, ShardQuota } from './selection.ts';

/** One run over the documents, as plain data from which any thread can set up the same collectors. */
export interface ScanPlan {
  readonly snapshots: readonly IndexSnapshot[];
  readonly body: JsonObject;
  readonly now: number;
  /** The top-level aggregations to run. */
  readonly names: readonly string[];
  readonly withHits: boolean;
  /** The values of the last hit of a scroll's page before. */
  readonly after?: readonly SortValue[];
  readonly ignoresQuery: boolean;
  readonly memos: Memos;
}

interface ScanState {
  readonly aggregations: BucketsState;
  readonly hits: HitsState | undefined;
}

/** Under this many rows, a search is over before another thread has woken. */
const WORTH_HELP = 50_000;
/** Under this many, a selective search may be too. Asking for help costs half a millisecond, so it waits about as long. */
const SURELY_LONG = 1_000_000;
const PATIENCE_MILLIS = 0.75;

/** One thread's collectors for a plan. */
export class Scan {
  readonly indices: readonly IndexReader[];
  readonly segments: readonly Segment[];
  readonly context: HitsContext;
  readonly pass: Pass;
  readonly hits: SearchHits | undefined;
  readonly quota: ShardQuota | undefined;
  readonly #plan: ScanPlan;
  /** A document counts if all of these match. */
  readonly #queries: readonly Query[];
  readonly #root: Buckets;

  constructor(plan: ScanPlan, request: SearchRequest = parseSearch(plan.body)) {
    const { now, ignoresQuery } = plan;
    const indices = plan.snapshots.map((snapshot) =>
      withRuntimeFields(new IndexReader(snapshot), request.runtime_mappings, now),
    );
    const segments = indices.flatMap((index) => index.segments);
    const compiled = compileQuery(ignoresQuery ? { match_all: {} } : request.query, ['query'], {
      indices,
      now,
    });
    const query = boostedByIndex(compiled.open, request.indices_boost);
    const {
      min_score: least,
      terminate_after: most,
      slice,
    }: Partial<SearchRequest> = ignoresQuery ? {} : request;
    const scoring = whilePinned(query);
    const context: HitsContext = {
      indices,
      segments,
      now,
      nestedPath: '',
      scores: scorerOf(scoring),
      scoresEvenly: (segment) => scoresEvenly(scoring(segment)),
      bestScore: (segment) => bestScore(scoring(segment)),
      findings: (index) => compiled.findings(index),
    };
    this.context = context;
    this.indices = indices;
    this.segments = segments;
    this.pass = new Pass(plan.memos);
    this.hits = plan.withHits ? new SearchHits(request, context, plan.after) : undefined;
    this.quota = most ? new ShardQuota(most) : undefined;
    this.#plan = plan;
    this.#queries = [
      aliasFilter(indices, now),
      query,
      slice && inSlice(slice),
      least === undefined ? undefined : scoringAtLeast(query, least),
      this.quota?.query,
    ].filter((part) => part !== undefined);

    const top = {
      ...context,
      query,
      pass: this.pass,
      rows: 0,
      owners: 1,
      documentsOf: undefined,
      parent: undefined,
    };
    const nodes = request.nodes.filter(({ name }) => plan.names.includes(name));
    this.#root = new Buckets(top, { width: 1 }, nodes);
    this.#root.grow(1);
  }

  /** Collects every document, with the help of the idle threads, and merges what they found. */
  run(): void {
    const cursors = createCursors(this.segments.length);
    const rows = this.segments.reduce((sum, segment) => sum + segment.rows, 0);
    if (rows < WORTH_HELP || this.#inOrder) return this.collect(cursors);
    const patience = rows < SURELY_LONG || this.#plan.names.length === 0 ? PATIENCE_MILLIS : 0;
    const states = withHelpers<ScanState>(
      'scan',
      { plan: this.#plan, cursors },
      () => this.collect(cursors),
      patience,
    );
    for (const { aggregations, hits } of states) {
      this.#root.merge(aggregations, consecutive(0, 1));
      if (hits) this.hits?.merge(hits);
    }
  }

  answers(): Answers {
    this.pass.settle();
    return this.#root.children.answers(0);
  }

  state(): ScanState {
    return { aggregations: this.#root.state(), hits: this.hits?.state() };
  }

  /** Collects whatever this thread can claim. */
  collect(cursors: Int32Array): void {
    const sizes = this.segments.map(({ rows }) => rows);
    const visit = (batch: Batch) => {
      this.#root.collectKey(batch, 0);
      this.hits?.collect(batch);
    };
    try {
      const backwards = !this.#inOrder && (this.hits?.leadsAtEnd() ?? false);
      for (const place of claimSegments(cursors, sizes, backwards)) {
        const [segment, rows] = [this.segments[place], sizes[place]];
        const starts = claimBlocks(cursors, place, rows, backwards).filter(
          (start) => !this.#canSkip(segment, start, Math.min(rows, start + BLOCK)),
        );
        pinning(() => {
          if (rows === 0 || this.#canSkip(segment, 0, rows)) skipSegment(cursors, place);
          else eachMatch([segment], this.#queries, visit, { starts });
        });
      }
    } catch (error) {
      exhaust(cursors);
      throw error;
    }
  }

  /** Whether the documents must be seen from first to last, by one thread. */
  get #inOrder(): boolean {
    return this.pass.inOrder || this.quota !== undefined;
  }

  /** Whether some rows cannot change the answer, whichever of them match. */
  #canSkip(segment: Segment, start: number, end: number): boolean {
    if (this.quota) return this.quota.isSpent(segment);
    return this.#plan.names.length === 0 && (this.hits?.canSkip(segment, start, end) ?? false);
  }
}

/** What another thread does to help `Scan.run`. */
export function helpScan({ plan, cursors }: { plan: ScanPlan; cursors: Int32Array }): ScanState {
  const scan = new Scan(plan);
  scan.collect(cursors);
  return scan.state();
}
