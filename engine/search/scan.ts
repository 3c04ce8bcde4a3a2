import { Buckets, type BucketsState } from '../aggregations/framework/buckets.ts';
import type { Answers } from '../aggregations/framework/answer.ts';
import { Pass, type Memos } from '../aggregations/framework/pass.ts';
import { BLOCK } from '../columns/column.ts';
import { consecutive } from '../columns/runs.ts';
import { TopDocs, type TopDocsState } from '../hits/top-docs.ts';
import type { JsonObject } from '../protocol/json.ts';
import { compileQuery } from '../query/compile.ts';
import { ALL, matchBits, NONE, selectAll } from '../query/matchers.ts';
import type { Query } from '../query/query.ts';
import { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { pinning } from '../threads/cache.ts';
import { withHelpers } from '../threads/team.ts';
import { rootBatch } from '../values/batch.ts';
import { withRuntimeFields } from '../values/runtime-fields.ts';
import { parseSearch, type SearchRequest } from './request.ts';
import { claimBlocks, claimSegments, createCursors, exhaust } from './runs.ts';
import { scorerOf } from './scores.ts';

/** One run over the documents, as plain data from which any thread can set up the same collectors. */
export interface ScanPlan {
  readonly snapshots: readonly IndexSnapshot[];
  readonly body: JsonObject;
  readonly now: number;
  /** The top-level aggregations to run. */
  readonly names: readonly string[];
  readonly withHits: boolean;
  readonly ignoresQuery: boolean;
  readonly memos: Memos;
}

interface ScanState {
  readonly aggregations: BucketsState;
  readonly hits: TopDocsState | undefined;
}

/** Under this many rows, a search is over before another thread has woken. */
const WORTH_HELP = 50_000;

/** One thread's collectors for a plan. */
export class Scan {
  readonly indices: readonly IndexReader[];
  readonly segments: readonly Segment[];
  readonly pass: Pass;
  readonly hits: TopDocs | undefined;
  readonly #plan: ScanPlan;
  readonly #query: Query;
  readonly #aliasFilters: ReadonlyMap<unknown, Query | undefined>;
  readonly #postFilter: Query | undefined;
  readonly #scores: ReturnType<typeof scorerOf>;
  readonly #root: Buckets;

  constructor(plan: ScanPlan, request: SearchRequest = parseSearch(plan.body)) {
    const { now } = plan;
    const indices = plan.snapshots.map((snapshot) =>
      withRuntimeFields(new IndexReader(snapshot), request.runtime_mappings, now),
    );
    const compile = (query: JsonObject, name: string, among = indices) =>
      compileQuery(query, [name], { indices: among, now }).open;
    const query = compile(request.query, 'query');
    this.indices = indices;
    this.segments = indices.flatMap(({ segments }) => segments);
    this.pass = new Pass(plan.memos);
    this.hits = plan.withHits ? new TopDocs(request.size > 0 ? request.from + request.size : 0) : undefined;
    this.#plan = plan;
    this.#query = plan.ignoresQuery ? () => ALL : query;
    this.#aliasFilters = new Map(
      indices.map((index) => [
        index,
        index.snapshot.filter && compile(index.snapshot.filter, 'filter', [index]),
      ]),
    );
    this.#postFilter = request.post_filter && compile(request.post_filter, 'post_filter');
    this.#scores = scorerOf(this.#query);

    const { segments, pass } = this;
    const top = { nestedPath: '', rows: 0, owners: 1, documentsOf: undefined, parent: undefined };
    const nodes = request.nodes.filter(({ name }) => plan.names.includes(name));
    this.#root = new Buckets(
      { ...top, indices, segments, now, pass, query, scores: this.#scores },
      { width: 1 },
      nodes,
    );
    this.#root.grow(1);
  }

  /** Collects every document, with the help of the idle threads, and merges what they found. */
  run(): void {
    const cursors = createCursors(this.segments.length);
    if (this.segments.reduce((sum, { rows }) => sum + rows, 0) < WORTH_HELP) return this.collect(cursors);
    const states = withHelpers<ScanState>('scan', { plan: this.#plan, cursors }, () => this.collect(cursors));
    for (const { aggregations, hits } of states) {
      this.#root.merge(aggregations, consecutive(0, 1));
      if (hits) this.hits?.merge(hits);
    }
  }

  answers(): Answers {
    return this.#root.children.answers(0);
  }

  state(): ScanState {
    return { aggregations: this.#root.state(), hits: this.hits?.state() };
  }

  /** Collects whatever this thread can claim. */
  collect(cursors: Int32Array): void {
    const sizes = this.segments.map(({ rows }) => rows);
    try {
      for (const place of claimSegments(cursors, sizes)) pinning(() => this.#collectSegment(cursors, place));
    } catch (error) {
      exhaust(cursors);
      throw error;
    }
  }

  #collectSegment(cursors: Int32Array, place: number): void {
    const segment = this.segments[place];
    const live = segment.live();
    const matchers = [this.#query(segment), this.#aliasFilters.get(segment.index)?.(segment) ?? ALL];
    // Deleted documents go first, since a script may fail on one.
    if (live) matchers.unshift(matchBits(live));
    if (matchers.includes(NONE)) return;
    const postFilter = this.hits && this.#postFilter?.(segment);
    for (const start of claimBlocks(cursors, place, segment.rows)) {
      const docs = selectAll(matchers, consecutive(start, Math.min(segment.rows, start + BLOCK)));
      if (docs.length === 0) continue;
      this.#root.collectKey(rootBatch(segment, docs), 0);
      const hits = postFilter ? postFilter.select(docs) : docs;
      if (hits.length > 0) this.hits?.collect(place, hits, () => this.#scores({ segment, docs: hits }));
    }
  }
}

/** What another thread does to help `Scan.run`. */
export function helpScan({ plan, cursors }: { plan: ScanPlan; cursors: Int32Array }): ScanState {
  const scan = new Scan(plan);
  scan.collect(cursors);
  return scan.state();
}
