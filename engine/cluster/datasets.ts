import type { Dataset, DatasetField, DatasetSummary } from '../protocol/datasets.ts';
import { EngineError } from '../protocol/errors.ts';
import { ask, pathTo, type Endpoint, type Located } from './endpoint.ts';

type Counted = { index: string; 'docs.count': string | number | null; 'pri.store.size'?: string | null };

const BACKING_INDEX = /^\.ds-(.+?)(?:-\d{4}\.\d\d\.\d\d)?-\d{6}$/;

async function countIndices(endpoint: Endpoint): Promise<Counted[]> {
  const path =
    '/_cat/indices?format=json&bytes=b&expand_wildcards=open,hidden&h=index,docs.count,pri.store.size';
  try {
    return await ask<Counted[]>(endpoint, { method: 'GET', path });
  } catch (error) {
    if (EngineError.from(error).status !== 403) throw error;
  }
  // A user who may read but not monitor can still count.
  type Answer = { aggregations?: { indices: { buckets: { key: string; doc_count: number }[] } } };
  const body = { size: 0, aggs: { indices: { terms: { field: '_index', size: 10_000 } } } };
  const { aggregations } = await ask<Answer>(endpoint, { method: 'POST', path: '/_search', body });
  return (aggregations?.indices.buckets ?? []).map(({ key, doc_count }) => ({
    index: key,
    'docs.count': doc_count,
  }));
}

/** A cluster's indices and data streams, without its own system indices. */
export async function listIndices(endpoint: Endpoint): Promise<DatasetSummary[]> {
  const groups = Map.groupBy(
    await countIndices(endpoint),
    ({ index }) => BACKING_INDEX.exec(index)?.[1] ?? index,
  );
  return [...groups]
    .filter(([name]) => !name.startsWith('.'))
    .map(([name, parts]) => ({
      name: `${endpoint.name}:${name}`,
      documents: parts.reduce((sum, part) => sum + Number(part['docs.count']), 0),
      bytes: parts.reduce((sum, part) => sum + Number(part['pri.store.size'] ?? 0), 0),
    }))
    .toSorted((a, b) => a.name.localeCompare(b.name));
}

type Capability = { type: string; aggregatable: boolean; metadata_field?: boolean };

function fieldsOf(capabilities: Record<string, Record<string, Capability>>): DatasetField[] {
  const all = new Map(Object.entries(capabilities).map(([name, types]) => [name, Object.values(types)[0]]));
  const isContainer = (name: string) => ['object', 'nested', undefined].includes(all.get(name)?.type);
  const parentsOf = (name: string) => [...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index));
  return [...all.keys()].toSorted().flatMap((name) => {
    const { type, aggregatable, metadata_field } = all.get(name) as Capability;
    const parents = parentsOf(name);
    const isMetadata = metadata_field ?? (name.startsWith('_') || type.startsWith('_'));
    const isTwin = name.endsWith('.keyword') && !isContainer(parents[parents.length - 1]);
    if (type === 'object' || isMetadata || isTwin) return [];
    const twins = [`${name}.keyword`, `${name}.raw`].filter((twin) => all.get(twin)?.aggregatable);
    const aggregatesAs = type === 'text' ? twins[0] : aggregatable ? name : undefined;
    const nestedUnder = parents.findLast((parent) => all.get(parent)?.type === 'nested');
    return [{ name, type, aggregatesAs, nestedUnder }];
  });
}

/** An index, alias or pattern on a cluster, described as a local dataset is. */
export async function describeIndex(place: Located): Promise<Dataset> {
  const get = <Answer>(rest: string) =>
    ask<Answer>(place.endpoint, { method: 'GET', path: pathTo(place, rest) });
  const [{ fields }, { count }, stats] = await Promise.all([
    get<{ fields: Record<string, Record<string, Capability>> }>('/_field_caps?fields=*'),
    get<{ count: number }>('/_count'),
    // Sizes need a privilege that reading does not.
    get<{ _all: { primaries: { store?: { size_in_bytes: number } } } }>('/_stats/store').catch(
      () => undefined,
    ),
  ]);
  const bytes = stats?._all.primaries.store?.size_in_bytes ?? 0;
  return { name: `${place.endpoint.name}:${place.index}`, documents: count, bytes, fields: fieldsOf(fields) };
}
