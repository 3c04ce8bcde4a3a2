import type { TransferReport } from '../../protocol/clusters.ts';
import { badRequest, EngineError, type RequestPath } from '../../protocol/errors.ts';
import { FIELD_FAMILIES } from '../../protocol/fields.ts';
import { getOwn, type Json, type JsonObject } from '../../protocol/json.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';
import { ask, pathTo, type Located } from '../endpoint.ts';
import { copyDocuments, type Watch } from './copy.ts';
import { fieldsIn, objectAt, readDefinition, unindex, type Definition } from './definition.ts';
import { retrying } from './retry.ts';

const LOCAL_TYPES = new Set<unknown>(Object.values(FIELD_FAMILIES).flat());
const NEAREST_TYPES = { flat_object: 'flattened', search_as_you_type: 'text', version: 'keyword' };

function adaptTypes({ mappings }: Definition): string[] {
  return fieldsIn(mappings).flatMap((field) => {
    const type = field.mapping.type as string;
    if (LOCAL_TYPES.has(type)) return [];
    const nearest = getOwn(NEAREST_TYPES, type);
    if (nearest) field.mapping.type = nearest;
    else unindex(field);
    return [
      `[${field.name}] is a ${type} on the cluster, and here ${nearest ? `a ${nearest}` : 'in _source only'}.`,
    ];
  });
}

/** Removes what `path` leads to. False if nothing is there. */
function removeAt(definition: Definition, path: RequestPath): boolean {
  const holder = objectAt(
    path.slice(0, -1).reduce<Json | undefined>((node, key) => objectAt(node)[key], definition),
  );
  const key = path[path.length - 1];
  return path.length > 1 && Object.hasOwn(holder, key) && delete holder[key];
}

/** Creates the index, leaving out each option of the cluster's that the engine refuses, and says which. */
async function createWhatFits(place: Located, definition: Definition): Promise<string[]> {
  const notes = adaptTypes(definition);
  for (;;) {
    try {
      await ask(place.endpoint, { method: 'PUT', path: pathTo(place), body: definition });
      return notes;
    } catch (error) {
      const { status, path = [] } = EngineError.from(error);
      if (status !== 400 || !removeAt(definition, path)) throw error;
      notes.push(`Left out, as it is not supported here: [${path.join('.')}].`);
    }
  }
}

/** Copies an index, or a query's matches, into a new local index. A pull that fails leaves nothing behind. */
export async function pull(
  source: Located,
  to: Located,
  options: Watch & { query?: JsonObject },
): Promise<TransferReport> {
  const started = performance.now();
  const from = { ...source, endpoint: retrying(source.endpoint) };
  const { definition, indices } = await readDefinition(from, options.signal);
  if (indices.length === 0) throw badRequest(`no index on ${from.endpoint.name} matches [${from.index}]`);
  const query = modernizeSearch({ query: options.query }).value.query as JsonObject | undefined;
  const notes = await createWhatFits(to, definition);
  // Two indices may use the same id.
  const idOf =
    indices.length > 1 ? ({ index, id }: { index: string; id: string }) => `${index}/${id}` : undefined;
  if (idOf)
    notes.push(`The documents come from ${indices.length} indices, so each id begins with its index.`);
  try {
    const counts = await copyDocuments(from, to, { ...options, query, idOf });
    return { ...counts, millis: Math.round(performance.now() - started), notes };
  } catch (error) {
    await to.endpoint.send({ method: 'DELETE', path: pathTo(to) });
    throw error;
  }
}
