import type { TransferReport } from '../../protocol/clusters.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import { FIELD_FAMILIES } from '../../protocol/fields.ts';
import { getOwn, type JsonObject } from '../../protocol/json.ts';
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

const ANALYSIS_OPTIONS = ['analyzer', 'search_analyzer', 'search_quote_analyzer', 'normalizer'];

/** Removes from the definition what the engine's refusal points at, and names it. Nothing if that is unclear. */
function leaveOut(definition: Definition, { path = [], message }: EngineError): string | undefined {
  const [part, name, ...inner] = path.map(String);
  if (part !== 'mappings')
    return definition.settings.analysis && delete definition.settings.analysis ? 'analysis' : undefined;
  const field = fieldsIn(definition.mappings).find((one) => one.name === name);
  const keys = field ? inner : path.slice(1).map(String);
  const unknown = /unknown option \[(.+?)\]/.exec(message)?.[1];
  const within = (steps: string[]) =>
    steps.reduce((node, key) => objectAt(getOwn(node, key)), field?.mapping ?? definition.mappings);
  const option = unknown ?? ANALYSIS_OPTIONS.find((key) => key in within(keys)) ?? keys.pop();
  if (option === undefined || !Object.hasOwn(within(keys), option)) return undefined;
  delete within(keys)[option];
  return [...(field ? [name] : []), ...keys, option].join('.');
}

/** Creates the index, leaving out each option of the cluster's that the engine refuses, and says which. */
async function createWhatFits(place: Located, definition: Definition): Promise<string[]> {
  const notes = adaptTypes(definition);
  for (;;) {
    try {
      await ask(place.endpoint, { method: 'PUT', path: pathTo(place), body: definition });
      return notes;
    } catch (error) {
      const refusal = EngineError.from(error);
      const left = refusal.status === 400 && refusal.path ? leaveOut(definition, refusal) : undefined;
      if (left === undefined) throw error;
      notes.push(`Left out of the mapping, as it is not supported here: [${left}].`);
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
