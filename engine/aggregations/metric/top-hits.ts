import { HitList } from '../../hits/hit-list.ts';
import { hitOptions } from '../../hits/options.ts';
import { TopDocs, type TopDocsState } from '../../hits/top-docs.ts';
import { badRequest } from '../../protocol/errors.ts';
import { getOwn, isJsonObject, type Json, type JsonObject } from '../../protocol/json.ts';
import { grown } from '../../threads/budget.ts';
import type { Owners } from '../../values/batch.ts';
import { addInto, countCells } from '../framework/counting.ts';
import { defineAggregation, type Collector } from '../framework/kind.ts';

/** The value at a dotted path, any part of which may be one key. */
function valueAt(json: Json | undefined, path: string): Json | undefined {
  if (!isJsonObject(json)) return undefined;
  const key = Object.keys(json).find((own) => path.startsWith(`${own}.`));
  return getOwn(json, path) ?? (key === undefined ? key : valueAt(json[key], path.slice(key.length + 1)));
}

function partOf(hit: JsonObject | undefined, name: string): Json | undefined {
  if (name === '_score') return hit?._score;
  if (name === '_sort') return (hit?.sort as Json[] | undefined)?.[0];
  if (name.startsWith('_source.')) return valueAt(hit, name);
  throw badRequest('a path into [top_hits] must end in [_source.FIELD], [_sort] or [_score]');
}

function numberInHit(body: JsonObject, name = ''): number {
  const { hits } = body.hits as { hits: JsonObject[] };
  if (hits.length > 1) throw badRequest('a path into [top_hits] needs it to have a [size] of 1');
  const value = partOf(hits[0], name) ?? NaN;
  if (typeof value === 'number' || typeof value === 'bigint') return Number(value);
  throw badRequest(`a path must lead to a number, and the hit's [${name}] is none`);
}

export const topHits = defineAggregation({
  summary: 'The first documents of each bucket.',
  role: 'metric',
  shape: 'hits',
  costly: true,
  example: { size: 2, sort: [{ latency_ms: 'desc' }], _source: ['path', 'latency_ms'] },
  options: () => hitOptions(3),
  numberIn: numberInHit,
  collector(
    options,
    context,
  ): Collector<{ docs: TopDocsState; totals: Int32Array; bestScores: Float32Array }> {
    if (options.size === 0) throw badRequest('[size] must be at least 1');
    const findings: typeof context.findings = (index) => ({ ...context.findings(index), innerHits: [] });
    const list = new HitList(options, context.node.path, { ...context, findings });
    const top = new TopDocs(list.criteria, list.window, context.segments);
    let totals = new Int32Array(0);
    let bestScores = new Float32Array(0);
    const noteScores = (scores: Float32Array, owners: Owners) => {
      for (let at = 0; at < Math.min(scores.length, owners.length); at++)
        bestScores[owners[at]] = Math.max(bestScores[owners[at]], scores[at]);
    };
    return {
      grow(owners) {
        top.grow(owners);
        totals = grown(totals, owners);
        if (options.track_scores) bestScores = grown(bestScores, owners, -Infinity);
      },
      collect(batch) {
        top.collect(batch);
        if (!context.documentsOf) countCells(batch.owners, totals);
        if (options.track_scores) noteScores(context.scores(batch), batch.owners);
      },
      state: () => ({ docs: top.state(), totals, bestScores }),
      merge(state, owners) {
        top.merge(state.docs, owners);
        addInto(totals, state.totals, owners);
        noteScores(state.bestScores, owners);
      },
      result(owner) {
        const { max_score, hits } = list.show(top.sorted(owner), bestScores.at(owner));
        const isScored = options.track_scores || hits.at(0)?.sort === undefined;
        if (!isScored) for (const hit of hits) hit._score = null;
        const total = { value: context.documentsOf?.(owner) ?? totals[owner], relation: 'eq' };
        // Unlike a search's own hits, these show no score merely because they are sorted by it.
        const unscored = () => ({ max_score: null, hits: hits.map((hit) => ({ ...hit, _score: null })) });
        return { body: { hits: { total, ...(isScored ? { max_score, hits } : unscored()) } } };
      },
    };
  },
});
