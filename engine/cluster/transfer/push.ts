import type { PushRequest, Server, TransferReport } from '../../protocol/clusters.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import { ask, failureOf, pathTo, type Located } from '../endpoint.ts';
import { adaptToCluster } from './cluster-mapping.ts';
import { copyDocuments, type Watch } from './copy.ts';
import { mapKeywordTwins, readDefinition, type Definition } from './definition.ts';
import { retrying } from './retry.ts';
import { findUnfit } from './unfit.ts';

export interface PushOptions extends Watch, Pick<PushRequest, 'mode' | 'shards' | 'anyway'> {
  readonly server?: Server;
}

/** Above all, no name that stands for several indices, since a push may delete what it names. */
function checkTarget(index: string): void {
  if (/^[^A-Z\\/*?"<>|\s,#:_+.-][^A-Z\\/*?"<>|\s,#:]*$/.test(index)) return;
  throw badRequest(
    `[${index}] cannot name an index: use lower-case letters, digits, - and _, and begin with a letter`,
  );
}

async function exists(place: Located, signal?: AbortSignal): Promise<boolean> {
  const reply = await place.endpoint.send({ method: 'HEAD', path: pathTo(place), signal });
  if (reply.status !== 200 && reply.status !== 404) throw failureOf(place.endpoint, reply);
  return reply.status === 200;
}

/** The mark tells an index of ours, made by a call whose answer was lost, from one that someone else just made. */
async function create(
  place: Located,
  { settings, mappings }: Definition,
  signal?: AbortSignal,
): Promise<void> {
  const mark = crypto.randomUUID();
  const body = {
    settings,
    mappings: { ...mappings, _meta: { ...(mappings._meta as object), aggscope_push: mark } },
  };
  const reply = await place.endpoint.send({ method: 'PUT', path: pathTo(place), body, signal });
  if (reply.status === 200) return;
  const held = await place.endpoint.send({ method: 'GET', path: pathTo(place, '/_mapping'), signal });
  if (!held.body.includes(mark)) throw failureOf(place.endpoint, reply);
}

const remove = (place: Located) =>
  ask(place.endpoint, { method: 'DELETE', path: pathTo(place, '?ignore_unavailable=true') });

/** The old index goes only once the cluster has shown that it accepts the new one's definition. */
async function replace(place: Located, definition: Definition, signal?: AbortSignal): Promise<void> {
  const trial = { ...place, index: `${place.index}-trial-${crypto.randomUUID().slice(0, 8)}` };
  await create(trial, definition);
  await remove(trial);
  signal?.throwIfAborted();
  await remove(place);
  await create(place, definition);
}

async function prepare(from: Located, { server, shards, anyway, signal }: PushOptions) {
  const { definition, indices, shards: localShards } = await readDefinition(from, signal);
  if (indices.length !== 1)
    throw badRequest(`[${from.index}] must name one index, and names ${indices.length}`);
  const notes = adaptToCluster(definition, await mapKeywordTwins(from, definition), server);
  definition.settings.number_of_shards = shards ?? (localShards > 1 ? localShards : undefined);
  const unfit = await findUnfit(from, definition, signal);
  const blocking = unfit.filter(({ setAside }) => !anyway || !setAside);
  if (blocking.length > 0) {
    const mendable = blocking.every(({ setAside }) => setAside);
    const advice = mendable ? '. Push anyway to keep these in _source, unsearchable' : '';
    const reason = `nothing was sent: ${blocking.map(({ message }) => message).join('; ')}${advice}`;
    throw new EngineError(
      400,
      mendable ? 'unfit_for_cluster_exception' : 'illegal_argument_exception',
      reason,
    );
  }
  for (const { setAside } of unfit) setAside?.();
  return {
    definition,
    notes: [...notes, ...unfit.map(({ message }) => `Kept in _source only: ${message}.`)],
  };
}

/** Copies an index to a cluster, where its documents are searchable by the time this returns. */
export async function push(from: Located, target: Located, options: PushOptions): Promise<TransferReport> {
  const started = performance.now();
  const { mode = 'create', signal } = options;
  const to = { ...target, endpoint: retrying(target.endpoint) };
  checkTarget(to.index);
  const taken = await exists(to, signal);
  if (taken && mode === 'create') {
    const reason = `[${to.index}] already exists on ${to.endpoint.name}; choose another name, replace it, or resume a push into it`;
    throw new EngineError(400, 'resource_already_exists_exception', reason);
  }
  const { definition, notes } = await prepare(from, options);
  if (!taken) await create(to, definition, signal);
  else if (mode === 'replace') await replace(to, definition, signal);

  const counts = await copyDocuments(from, target, options);
  const { count } = await ask<{ count: number }>(to.endpoint, {
    method: 'GET',
    path: pathTo(to, '/_count'),
    signal,
  });
  if (count !== counts.copied)
    notes.push(`[${to.index}] holds ${count} documents, and this push wrote ${counts.copied}.`);
  return { ...counts, millis: Math.round(performance.now() - started), notes };
}
