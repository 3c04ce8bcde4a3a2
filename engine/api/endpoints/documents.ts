import { z } from 'zod';
import {
  filterSource,
  sourceOfParams,
  sourceOption,
  sourceParams,
  type SourceFilter,
} from '../../hits/source-filter.ts';
import { catalogue } from '../../indices/catalogue.ts';
import { conflict, PRIMARY_TERM } from '../../indices/draft.ts';
import { noSource, RealtimeIndex, valuesAt } from '../../indices/realtime.ts';
import type { Mapping } from '../../mapping/mapping.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { number, oneOrMany, parseOptions, scalar } from '../../protocol/options.ts';
import { routingOf, seqNoOf, versionOf } from '../../segment/identity.ts';
import { endpoint, jsonBody, Outcome, switchParam, type Call } from '../endpoint.ts';
import { isNamed } from './index-lists.ts';

const getParams = {
  ...sourceParams,
  routing: z.string().optional(),
  stored_fields: z.string().optional(),
  version: number().optional(),
  preference: z.string().optional(),
  realtime: switchParam(),
  refresh: switchParam(),
};

type GetCall = Call<z.output<z.ZodObject<typeof getParams>>>;

const text = () => scalar().transform(String);

const wantedSchema = z.strictObject({
  _id: text(),
  _index: z.string().optional(),
  _type: z.string().optional(),
  routing: text().optional(),
  _source: sourceOption().optional(),
  stored_fields: oneOrMany(z.string()).optional(),
});

type Wanted = z.output<typeof wantedSchema>;

const mgetSchema = z.strictObject({
  ids: z.array(text()).default([]),
  docs: z.array(wantedSchema).default([]),
});

const WHOLE: SourceFilter = { includes: [], excludes: [] };

function storedFields(source: JsonObject, mapping: Mapping, patterns: string): JsonObject | undefined {
  const stored = [...mapping.fields.values()].filter(
    ({ name, options }) => options.store && isNamed(name, patterns),
  );
  const fields = stored
    .map(({ name }) => [name, valuesAt(source, name)] as const)
    .filter(([, values]) => values.length > 0);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

/** Reads documents by id, all from one moment of each index, whether or not it has been refreshed. */
function getter({ parts, params }: GetCall) {
  const opened = new Map<string, { index: RealtimeIndex; routing?: string }>();
  return (wanted: Wanted) => {
    const {
      _id,
      _index: name = parts.index,
      stored_fields: stored = params.stored_fields?.split(','),
    } = wanted;
    if (name === undefined) throw badRequest('a document needs an [_index]');
    if (!opened.has(name)) {
      const { routing, ...listed } = catalogue().single(name, false);
      opened.set(name, { index: new RealtimeIndex(listed), routing });
    }
    const { index, routing } = opened.get(name)!;
    const found = index.lookup.byId(_id, index.shardOf(_id, wanted.routing ?? params.routing ?? routing));
    if (!found) return { _index: index.listed.name, _id, found: false };
    const { segment, row } = found;
    const _version = versionOf(segment, row);
    if ((params.version ?? _version) !== _version)
      throw conflict(_id, `current version [${_version}] is not [${params.version}]`);
    const filter =
      wanted._source ?? sourceOfParams(params) ?? (stored && !stored.includes('_source') ? false : WHOLE);
    const source = filter || stored ? index.source(found) : undefined;
    return {
      _index: index.listed.name,
      _id,
      _version,
      _seq_no: seqNoOf(segment, row),
      _primary_term: PRIMARY_TERM,
      _routing: routingOf(segment, row),
      found: true,
      _source: source && filter ? filterSource(source, filter) : undefined,
      fields: source && stored && storedFields(source, index.reader.mapping, stored.join(',')),
    };
  };
}

export const documentReads = {
  getDocument: endpoint(getParams, (call) => {
    const document = getter(call)({ _id: call.parts.id! });
    return new Outcome(document.found ? 200 : 404, document);
  }),

  getSource: endpoint(getParams, (call) => {
    const { _index, _id, found, _source } = getter(call)({ _id: call.parts.id! });
    if (_source) return _source;
    throw found
      ? noSource(_index)
      : new EngineError(404, 'resource_not_found_exception', `[${_index}] has no document [${_id}]`);
  }),

  multiGet: endpoint(getParams, (call) => {
    const { ids, docs } = parseOptions(mgetSchema, jsonBody(call));
    const all: Wanted[] = [...docs, ...ids.map((_id) => ({ _id }))];
    if (all.length === 0) throw badRequest('give [ids] or [docs]', [], 'action_request_validation_exception');
    const get = getter(call);
    return {
      docs: all.map((wanted) => {
        try {
          return get(wanted);
        } catch (error) {
          if (!(error instanceof EngineError) || error.status >= 500) throw error;
          return { _index: wanted._index ?? call.parts.index, _id: wanted._id, error: error.toBody().error };
        }
      }),
    };
  }),
};
