import { renderAnswers, type Answers } from '../aggregations/framework/answer.ts';
import type { AggregationNode } from '../aggregations/framework/kind.ts';
import { planPipelines } from '../aggregations/framework/pipelines.ts';
import { suggestions } from '../hits/suggest/suggest.ts';
import type { SortValue } from '../hits/criterion.ts';
import { parseDuration } from '../mapping/dates/duration.ts';
import { at, badRequest, EngineError } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import { IndexReader } from '../segment/reader.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { TIMED_OUT, withTimeLimit } from '../threads/cancel.ts';
import { showProfile, timed } from './profile.ts';
import { parseSearch, type SearchRequest } from './request.ts';
import { Scan, type ScanPlan } from './scan.ts';

export interface SearchSettings {
  readonly typedKeys?: boolean;
  readonly totalAsInteger?: boolean;
  /** Whether running out of time is an error, and not an answer with `timed_out`. */
  readonly failsOnTimeout?: boolean;
  /** Whether scores were asked to rest on the statistics of all shards together. */
  readonly scoresAcrossShards?: boolean;
  /** What `now` stands for, where that is not the present. */
  readonly now?: number;
  /** Only hits that sort after these values are shown. */
  readonly after?: readonly SortValue[];
}

interface Page {
  readonly response: JsonObject;
  /** The sort values of its last hit. */
  readonly last?: readonly SortValue[];
}

/** Answers a search request that is in today's syntax. */
export function search(snapshots: readonly IndexSnapshot[], body: JsonObject, settings: SearchSettings = {}) {
  return searchPage(snapshots, body, settings).response;
}

export function searchPage(
  snapshots: readonly IndexSnapshot[],
  body: JsonObject,
  settings: SearchSettings,
): Page {
  const started = Date.now();
  const request = parseSearch(body);
  if (settings.scoresAcrossShards && shardsOf(snapshots) > 1)
    throw badRequest('[dfs_query_then_fetch] needs a single shard: each is scored by its own statistics');
  const timeout = at(['timeout'], () => parseDuration(request.timeout ?? '-1'));
  const { now = started, after } = settings;
  try {
    const { response, last } = withTimeLimit(timeout > 0 ? timeout : Infinity, () =>
      answer({ snapshots, body, now, after, memos: new Map() }, request, settings),
    );
    return { response: { took: Date.now() - started, ...response }, last };
  } catch (error) {
    if (settings.failsOnTimeout || !(error instanceof EngineError) || error.type !== TIMED_OUT) throw error;
    return { response: { took: Date.now() - started, ...lateAnswer(shardsOf(snapshots), error, settings) } };
  }
}

const shardsOf = (snapshots: readonly IndexSnapshot[]) =>
  snapshots.reduce((sum, snapshot) => sum + new IndexReader(snapshot).shards, 0);

/** It has no hits and no aggregations, since figures from only some documents would look like the whole. */
function lateAnswer(shards: number, { type, message }: EngineError, { totalAsInteger }: SearchSettings) {
  const failures = [{ shard: -1, reason: { type, reason: message } }];
  return {
    timed_out: true,
    _shards: { total: shards, successful: 0, skipped: 0, failed: shards, failures },
    hits: { total: totalAsInteger ? -1 : { value: 0, relation: 'gte' }, max_score: null, hits: [] },
  };
}

function answer(
  plan: Omit<ScanPlan, 'names' | 'withHits' | 'ignoresQuery'>,
  request: SearchRequest,
  settings: SearchSettings,
): Page {
  const { snapshots, now } = plan;
  const runPipelines = planPipelines(request.nodes);
  const found: Answers = new Map();
  const { global = [], queried = [] } = Object.groupBy(request.nodes, ({ kind }) =>
    kind.ignoresQuery ? 'global' : 'queried',
  );
  // A profile times the query alone, and then each aggregation alone, less the query that it runs again.
  const [together, apart] = request.profile ? [[], request.nodes] : [queried, []];
  const [scan, query] = timed(() =>
    runPasses({ ...plan, withHits: true, ignoresQuery: false }, request, together, found),
  );
  if (global.length > 0 && !request.profile)
    runPasses({ ...plan, withHits: false, ignoresQuery: true }, request, global, found);
  const aggregationTimes = apart.map((node) => {
    const ignoresQuery = node.kind.ignoresQuery ?? false;
    const run = (nodes: AggregationNode[]) =>
      timed(() => runPasses({ ...plan, withHits: false, ignoresQuery }, request, nodes, found))[1];
    return { kind: node.type, name: node.name, nanos: Math.max(0, run([node]) - run([])) };
  });
  const answers: Answers = new Map(
    request.nodes.flatMap(({ name }) => (found.has(name) ? [[name, found.get(name)!]] : [])),
  );
  runPipelines(answers);

  const [hits, fetch] = timed(() =>
    scan.hits!.show(settings.totalAsInteger, (inner) =>
      search(snapshots, inner, { now, failsOnTimeout: true }),
    ),
  );
  const aggregations =
    request.nodes.length > 0 ? renderAnswers(answers, settings.typedKeys ?? false) : undefined;
  const total = scan.indices.reduce((sum, { shards }) => sum + shards, 0);
  const _shards = { total, successful: total, skipped: 0, failed: 0 };
  const profile = request.profile
    ? showProfile(request.query, { query, aggregations: aggregationTimes, fetch })
    : undefined;
  const suggest = request.suggest && suggestions(request.suggest, request, scan.context, settings.typedKeys);
  const state = { timed_out: false, terminated_early: scan.quota?.exceeded, _shards };
  return { response: { ...state, hits, aggregations, suggest, profile }, last: scan.hits!.last };
}

/** Scans until none of the nodes asks for another pass. Returns the first scan, which alone has the hits. */
function runPasses(
  plan: Omit<ScanPlan, 'names'>,
  request: SearchRequest,
  nodes: readonly AggregationNode[],
  found: Answers,
): Scan {
  const scan = new Scan({ ...plan, names: nodes.map(({ name }) => name) }, request);
  scan.run();
  for (const [name, answer] of scan.answers()) found.set(name, answer);
  const unfinished = nodes.filter((node) => scan.pass.isUnfinished(node));
  if (unfinished.length > 0)
    runPasses({ ...plan, withHits: false, memos: scan.pass.nextMemos() }, request, unfinished, found);
  return scan;
}
