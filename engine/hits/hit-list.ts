import type { RequestPath } from '../protocol/errors.ts';
import { setOwn, type Json, type JsonObject } from '../protocol/json.ts';
import { checkLimit } from '../protocol/limits.ts';
import { parseOptions } from '../protocol/options.ts';
import { idOf, routingOf, seqNoOf, versionOf } from '../segment/identity.ts';
import type { Segment } from '../segment/segment.ts';
import { SourceReader } from '../segment/source.ts';
import { pinning } from '../threads/cache.ts';
import { checkpoint } from '../threads/cancel.ts';
import { rootBatch, type Batch } from '../values/batch.ts';
import type { HitsContext } from './context.ts';
import type { Criterion } from './criterion.ts';
import { fieldsReader, valuesGetter } from './fields.ts';
import { highlighter } from './highlight/highlighter.ts';
import { innerHitOptions, innerRows, type InnerSearch } from './inner-hits.ts';
import { locateRow, showSteps, sourceAt } from './nested-identity.ts';
import type { HitOptions } from './options.ts';
import { plainRanking } from './ranking.ts';
import { byScore, compileSort, showScore } from './sort.ts';
import { filterSource, mayKeep, type SourceFilter } from './source-filter.ts';
import type { RankedDoc } from './top-docs.ts';

/** One list of hits in an answer: how its documents are ranked, and what is shown of those on the page. */
export class HitList {
  readonly criteria: readonly Criterion[];
  /** How many documents must be ranked. */
  readonly window: number;
  readonly #options: HitOptions;
  readonly #context: HitsContext;
  /** Whether hits show their `sort` values, as they do unless the order is the default. */
  readonly #sorted: boolean;
  readonly #source: SourceFilter | undefined;
  readonly #highlightIn: ReturnType<typeof highlighter>;
  readonly #fieldsIn: ReturnType<typeof fieldsReader>;

  constructor(options: HitOptions, path: RequestPath, context: HitsContext) {
    checkLimit('resultWindow', options.from + options.size);
    const criteria = compileSort(options.sort, path, context);
    const { stored_fields: stored, script_fields: scripted } = options;
    const wantsSource = stored ? stored.includes('_source') : !scripted;
    this.#sorted = criteria.length > 1 || criteria.some(({ isScore, sign }) => !isScore || sign === 1);
    this.criteria = this.#sorted ? criteria : [byScore(context)];
    this.window = options.size > 0 ? options.from + options.size : 0;
    this.#options = options;
    this.#context = context;
    this.#source = (options._source ?? (wantsSource && { includes: [], excludes: [] })) || undefined;
    this.#highlightIn = highlighter(options.highlight, path, context);
    this.#fieldsIn = fieldsReader(options, path, context.nestedPath);
  }

  /** The best score in a batch, where `track_scores` asks for that of every match. */
  bestScoreIn(batch: Batch): number {
    const tracks = this.#options.track_scores && this.#sorted;
    return tracks ? this.#context.scores(batch).reduce((a, b) => Math.max(a, b)) : -Infinity;
  }

  /** The `max_score` and `hits` of an answer, from the ranked documents and the greatest `bestScoreIn`. */
  show(
    ranked: readonly RankedDoc[],
    bestScore = -Infinity,
  ): { max_score: number | null; hits: JsonObject[] } {
    const page = ranked.slice(this.#options.from, this.window);
    const hits: JsonObject[] = [];
    for (const [place, own] of Map.groupBy(page.entries(), ([, doc]) => doc.segment)) {
      pinning(() => {
        const fetch = this.#fetcher(this.#context.segments[place]);
        for (const [at, doc] of own) hits[at] = fetch(doc);
      });
    }
    const leads = this.criteria[0].isScore && this.criteria[0].sign === -1;
    const best = leads ? (ranked.at(0)?.values[0][0] ?? -Infinity) : bestScore;
    return { max_score: best === -Infinity ? null : showScore(best), hits };
  }

  #scoreOf(segment: Segment, { row, values }: RankedDoc): number | undefined {
    const place = this.criteria.findIndex(({ isScore }) => isScore);
    if (place >= 0) return values[place][0];
    return this.#options.track_scores
      ? this.#context.scores(rootBatch(segment, Int32Array.of(row)))[0]
      : undefined;
  }

  #fetcher(segment: Segment): (doc: RankedDoc) => JsonObject {
    const { nestedPath, findings } = this.#context;
    const { version, seq_no_primary_term: numbered, stored_fields: stored } = this.#options;
    const { named, innerHits } = findings(segment.index);
    const matchers = [...named].map(([name, query]) => [name, query(segment)] as const);
    const filter = this.#source;
    const sources = filter && new SourceReader(segment, (path) => mayKeep(filter, path));
    const highlightOf = this.#highlightIn(segment);
    const fieldsOf = this.#fieldsIn(segment);
    const ignoredOf = malformedGetter(segment);
    const bare = stored?.includes('_none_');

    return (doc) => {
      checkpoint();
      const { document, steps } = locateRow(segment, nestedPath, doc.row);
      const score = this.#scoreOf(segment, doc);
      const source = sources?.read(document);
      const matched = matchers.filter(([, matcher]) => matcher.select(Int32Array.of(doc.row)).length > 0);
      const inner: JsonObject = {};
      for (const request of innerHits)
        setOwn(inner, request.name, this.#innerHits(innerRows(request, segment, doc.row, this.#context)));
      return {
        _index: segment.index.name,
        _id: bare ? undefined : idOf(segment, document),
        _nested: showSteps(steps),
        _version: version ? versionOf(segment, document) : undefined,
        _seq_no: numbered ? seqNoOf(segment, document) : undefined,
        _primary_term: numbered ? 1 : undefined,
        _score: score === undefined ? null : showScore(score),
        _routing: bare || steps.length > 0 ? undefined : routingOf(segment, document),
        _ignored: bare || steps.length > 0 ? undefined : unlessEmpty(ignoredOf(document)),
        _source: source && filterSource(sourceAt(source, steps), filter!, nestedPath),
        fields: fieldsOf(doc.row, score ?? 0),
        highlight: highlightOf(doc.row),
        sort: this.#sorted ? doc.values.map((value, at) => this.criteria[at].show(value)) : undefined,
        matched_queries: unlessEmpty(matched.map(([name]) => name)),
        inner_hits: innerHits.length > 0 ? inner : undefined,
      };
    };
  }

  #innerHits({ request, context, visit }: InnerSearch): JsonObject {
    const list = new HitList(
      parseOptions(innerHitOptions(), request.options, request.path),
      request.path,
      context,
    );
    const ranking = plainRanking(list.criteria, list.window, context);
    let [total, bestScore] = [0, -Infinity];
    visit((batch) => {
      total += batch.docs.length;
      bestScore = Math.max(bestScore, list.bestScoreIn(batch));
      ranking.collect(batch);
    });
    return { hits: { total: { value: total, relation: 'eq' }, ...list.show(ranking.sorted(), bestScore) } };
  }
}

const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

/** The fields in which a document has a malformed value. One that is merely past `ignore_above` is not shown. */
function malformedGetter(segment: Segment): (row: number) => Json[] {
  const { mapping } = segment.index;
  const ignoredOf = valuesGetter(segment, mapping.field('_ignored')!, false);
  return (row) =>
    ignoredOf(row).filter((name) => mapping.field(name as string)?.options.ignore_above === undefined);
}
