import { renderAnswers, type Answers } from '../aggregations/framework/answer.ts';
import type { AggregationNode } from '../aggregations/framework/kind.ts';
import { planPipelines } from '../aggregations/framework/pipelines.ts';
import { suggestions } from '../hits/suggest/suggest.ts';
import { parseDuration } from '../mapping/dates/duration.ts';
import { at } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { setTimeLimit } from '../threads/cancel.ts';
import { showProfile, timed } from './profile.ts';
import { parseSearch, type SearchRequest } from './request.ts';
import { Scan, type ScanPlan } from './scan.ts';

export interface ResponseOptions {
  readonly typedKeys?: boolean;
  readonly totalAsInteger?: boolean;
  /** What `now` stands for, where that is not the present. */
  readonly now?: number;
}

/** Answers a search request that is in today's syntax. */
export function search(
  snapshots: readonly IndexSnapshot[],
  body: JsonObject,
  options: ResponseOptions = {},
): JsonObject {
  const started = Date.now();
  const { now = started } = options;
  const request = parseSearch(body);
  const timeout = at(['timeout'], () => parseDuration(request.timeout ?? '-1'));
  if (timeout > 0) setTimeLimit(timeout);

  const runPipelines = planPipelines(request.nodes);
  const found: Answers = new Map();
  const { global = [], queried = [] } = Object.groupBy(request.nodes, ({ kind }) =>
    kind.ignoresQuery ? 'global' : 'queried',
  );
  const plan = { snapshots, body, now, memos: new Map() };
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
    scan.hits!.show(options.totalAsInteger, (inner) => search(snapshots, inner)),
  );
  const aggregations =
    request.nodes.length > 0 ? renderAnswers(answers, options.typedKeys ?? false) : undefined;
  const total = scan.indices.reduce((sum, { shards }) => sum + shards, 0);
  const _shards = { total, successful: total, skipped: 0, failed: 0 };
  const profile = request.profile
    ? showProfile(request.query, { query, aggregations: aggregationTimes, fetch })
    : undefined;
  const suggest = request.suggest && suggestions(request.suggest, request, scan.context, options.typedKeys);
  return { took: Date.now() - started, timed_out: false, _shards, hits, aggregations, suggest, profile };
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
