import { filterSource, type SourceFilter } from '../hits/source-filter.ts';
import type { ActionOptions } from '../ingest/bulk.ts';
import { textOfJson } from '../ingest/source-text.ts';
import { badRequest } from '../protocol/errors.ts';
import type { Json, JsonObject } from '../protocol/json.ts';
import { LIMITS } from '../protocol/limits.ts';
import type { Script } from '../script/options.ts';
import { search } from '../search/search.ts';
import { idOf, routingOf, seqNoOf, versionOf } from '../segment/identity.ts';
import { DocumentLookup, type Located } from '../segment/lookup.ts';
import { IndexReader } from '../segment/reader.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { pinning } from '../threads/cache.ts';
import { withRuntimeFields } from '../values/runtime-fields.ts';
import { Batch } from './batch.ts';
import { PRIMARY_TERM } from './draft.ts';
import { noSource, sourceOfLocated } from './realtime.ts';
import { selectRows } from './selection.ts';
import { updateScript, type Scripted } from './update-script.ts';

/** Where `_reindex` writes, and how. */
export interface Destination extends Pick<ActionOptions, 'version_type'> {
  readonly index: string;
  readonly op_type: 'index' | 'create';
  /** `keep`, `discard`, or `=` and the routing of every copy. */
  readonly routing: string;
}

/** What `_delete_by_query`, `_update_by_query` or `_reindex` does to each document that it selects. */
export interface Treatment {
  readonly deletes?: boolean;
  readonly script?: Script;
  readonly destination?: Destination;
  readonly filter?: SourceFilter;
}

/** Two numbers for each document: the place of its index among the snapshots, and its sequence number. */
export type Selection = Float64Array;

export function selectInOrderOfArrival(
  snapshots: readonly IndexSnapshot[],
  query: JsonObject | undefined,
): Selection {
  const now = Date.now();
  const found = snapshots.flatMap((snapshot, place) => {
    const index = withRuntimeFields(new IndexReader(snapshot), {}, now);
    return selectRows(index, query, now).map((rows, at) => ({ place, rows, segment: index.segments[at] }));
  });
  const selection = new Float64Array(2 * found.reduce((sum, { rows }) => sum + rows.length, 0));
  let length = 0;
  for (const { place, rows, segment } of found) {
    pinning(() => {
      for (const row of rows) [selection[length++], selection[length++]] = [place, seqNoOf(segment, row)];
    });
  }
  return selection;
}

export function selectSorted(
  snapshots: readonly IndexSnapshot[],
  query: JsonObject | undefined,
  keys: readonly Json[],
  most: number,
): Selection {
  const places = new Map(snapshots.map(({ name }, place) => [name, place]));
  const selection: number[] = [];
  for (let search_after: Json[] | undefined; selection.length < 2 * most;) {
    const size = Math.min(LIMITS.resultWindow.most, most - selection.length / 2);
    const body = { query, size, sort: [...keys, '_index', '_seq_no'], search_after, _source: false };
    const { hits } = search(snapshots, body).hits as { hits: { _index: string; sort: Json[] }[] };
    for (const hit of hits) selection.push(places.get(hit._index)!, Number(hit.sort.at(-1)));
    if (hits.length < size) break;
    search_after = hits[size - 1].sort;
  }
  return Float64Array.from(selection);
}

function optionsFor({ segment, row }: Located, destination: Destination | undefined): ActionOptions {
  const [_id, routing] = [idOf(segment, row), routingOf(segment, row)];
  if (!destination) {
    return {
      _index: segment.index.name,
      _id,
      routing,
      if_seq_no: seqNoOf(segment, row),
      if_primary_term: PRIMARY_TERM,
    };
  }
  const { index: _index, routing: rule, version_type = 'internal' } = destination;
  const version = version_type === 'internal' ? undefined : versionOf(segment, row);
  return {
    _index,
    _id,
    routing: rule === 'keep' ? routing : rule === 'discard' ? undefined : rule.slice(1),
    version,
    version_type,
  };
}

/** The options after a script, which in a `_reindex` may send the copy elsewhere. */
function redirected(
  options: ActionOptions,
  before: JsonObject,
  after: JsonObject,
  mayMove: boolean,
): ActionOptions {
  const changed = ['_index', '_id', '_routing', '_version'].filter(
    (key) => (after[key] ?? null) !== (before[key] ?? null),
  );
  if (changed.length > 0 && !mayMove)
    throw badRequest(`a script cannot change [ctx.${changed[0]}] here; use [_reindex]`);
  const pick = (key: string, otherwise: string | undefined) =>
    changed.includes(key) ? (after[key] as string | null)?.toString() : otherwise;
  const version = options.version === undefined ? undefined : Number(after._version);
  return {
    ...options,
    _index: pick('_index', options._index),
    _id: pick('_id', options._id),
    routing: pick('_routing', options.routing),
    version,
  };
}

/** Works out the writes for some selected documents. `noops` are those that a script left alone. */
export function treat(
  snapshots: readonly IndexSnapshot[],
  selection: Selection,
  treatment: Treatment,
): { batch: Batch; noops: number } {
  const { deletes, destination, filter } = treatment;
  const script = treatment.script && updateScript(treatment.script, ['script']);
  const lookups = snapshots.map((snapshot) => new DocumentLookup(new IndexReader(snapshot).segments));
  const sourceOf = sourceOfLocated();
  const batch = new Batch();
  let noops = 0;
  for (let at = 0; at < selection.length; at += 2) {
    const found = lookups[selection[at]].bySeqNo(selection[at + 1])!;
    const { name, mapping } = found.segment.index;
    let options = optionsFor(found, destination);
    let source = deletes ? {} : sourceOf(found);
    if (!source) throw noSource(name);
    if (filter) source = filterSource(source, filter);
    let op: Scripted['op'] = deletes ? 'delete' : 'index';
    if (script) {
      const before = {
        _index: name,
        _id: options._id,
        _routing: options.routing,
        _version: versionOf(found.segment, found.row),
      };
      const scripted = script(source, before, mapping, 'index');
      ({ op, source } = scripted);
      options = redirected(options, before, scripted.metadata, destination !== undefined);
    }
    const written = source;
    if (op === 'noop') noops++;
    else if (op === 'delete') batch.run(op, options, (draft, own) => draft.delete(own._id!, own));
    else
      batch.run(op, options, (draft, own) =>
        draft.put(textOfJson(written), own, destination?.op_type === 'create'),
      );
  }
  return { batch, noops };
}
