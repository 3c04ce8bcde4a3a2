import { z } from 'zod';
import { changeAliases } from '../../indices/aliases.ts';
import { catalogue, type ListedIndex } from '../../indices/catalogue.ts';
import { removeIndexFiles } from '../../indices/leftovers.ts';
import { createIndex, redefine, refresh, unlistIndex } from '../../indices/lifecycle.ts';
import { checkSettings, describeSettings, flattenSettings, updateSettings } from '../../indices/settings.ts';
import { analyzeRequest, normalizingAnalyzer } from '../../mapping/analysis/analyze-request.ts';
import { EMPTY_OUTLINE, mergeOutlines, outlineOf, outlineToJson } from '../../mapping/outline.ts';
import { badRequest } from '../../protocol/errors.ts';
import { isJsonObject, type JsonObject } from '../../protocol/json.ts';
import { modernizeIndex, modernizeMapping } from '../../protocol/legacy/mapping.ts';
import { byName, integer, jsonObject, parseOptions } from '../../protocol/options.ts';
import { compileDefinition } from '../../segment/index-files.ts';
import { arena } from '../../threads/cache.ts';
import { checkRuntimeFields } from '../../values/runtime-fields.ts';
import {
  endpoint,
  jsonBody,
  parseParams,
  switchParam,
  toReply,
  type RawCall,
  type Reply,
} from '../endpoint.ts';
import { aliasesOfIndex } from './aliases.ts';
import { ACKNOWLEDGED, adminParams, byIndex, listParams, openIndices, shardReport } from './index-lists.ts';

/** An answer that the host sends once it has done its own part for these indices. */
export interface Pending {
  readonly indices: readonly ListedIndex[];
  readonly reply: Reply;
}

const creation = z.strictObject({
  settings: jsonObject().nullish(),
  mappings: jsonObject().nullish(),
  aliases: byName(jsonObject()).nullish(),
});

function create(index: string, body: JsonObject): void {
  const { settings, mappings, aliases } = parseOptions(creation, modernizeIndex(body).value);
  const outline = mergeOutlines(EMPTY_OUTLINE, checkRuntimeFields(outlineOf(mappings ?? {})));
  createIndex(index, { settings: checkSettings(flattenSettings(settings ?? {})), outline });
  const actions = Object.entries(aliases ?? {}).map(([alias, options]) => ({
    add: { ...options, index, alias },
  }));
  try {
    if (actions.length > 0) changeAliases({ actions });
  } catch (error) {
    const listed = catalogue().get(index);
    unlistIndex(listed);
    removeIndexFiles(listed.uuid);
    throw error;
  }
}

const settingsParams = { ...listParams, flat_settings: switchParam(), include_defaults: switchParam() };

const mergeParams = parseParams({
  ...listParams,
  max_num_segments: integer(-1).optional(),
  only_expunge_deletes: switchParam(),
  flush: switchParam(),
  wait_for_completion: z.literal('true').optional(),
});

export const indexReads = {
  createIndex: endpoint(adminParams, (call) => {
    create(call.parts.index!, jsonBody(call));
    return { ...ACKNOWLEDGED, shards_acknowledged: true, index: call.parts.index };
  }),

  getIndex: endpoint(settingsParams, (call) =>
    byIndex(call, (index) => ({
      aliases: aliasesOfIndex(index.name),
      mappings: outlineToJson(index.mapping.outline),
      settings: describeSettings(index, { flat: call.params.flat_settings }),
    })),
  ),

  getMapping: endpoint(listParams, (call) =>
    byIndex(call, ({ mapping }) => ({ mappings: outlineToJson(mapping.outline) })),
  ),

  getSettings: endpoint(settingsParams, (call) =>
    byIndex(call, (index) => ({
      settings: describeSettings(index, { flat: call.params.flat_settings, names: call.parts.name }),
    })),
  ),

  analyze: endpoint(
    { text: z.string().optional(), analyzer: z.string().optional(), field: z.string().optional() },
    (call) => {
      const { index: name } = call.parts;
      const { text, analyzer, field } = call.params;
      const [index] =
        name === undefined
          ? []
          : openIndices({ parts: { index: catalogue().single(name, false).name }, params: {} });
      const mapping = index?.mapping ?? compileDefinition({ settings: {}, outline: EMPTY_OUTLINE });
      return analyzeRequest({ text, analyzer, field, ...jsonBody(call) }, mapping.analysis, (path) => {
        const { family = 'text', options = {} } = mapping.field(path) ?? {};
        const { analyzer: own = 'default', normalizer } = options as Partial<Record<string, string>>;
        if (family === 'text' || options.analyzer) return mapping.analysis.analyzer(own);
        if (family === 'keyword') return normalizingAnalyzer(mapping.analysis, normalizer);
        throw badRequest(`[${path}] is no string, so it is not analysed`);
      });
    },
  ),

  /** Every acknowledged write is on disk already. */
  flush: endpoint({ ...listParams, force: switchParam(), wait_if_ongoing: switchParam() }, (call) =>
    shardReport(openIndices(call)),
  ),

  /** All indices share one cache. */
  clearCache: endpoint(
    {
      ...listParams,
      fielddata: switchParam(),
      query: switchParam(),
      request: switchParam(),
      fields: z.string().optional(),
    },
    (call) => {
      arena().clear();
      return shardReport(openIndices(call));
    },
  ),

  beginForceMerge(call: RawCall): Pending & { most?: number } {
    const params = mergeParams(call);
    const indices = openIndices({ ...call, params });
    const { max_num_segments: segments = -1, only_expunge_deletes } = params;
    const most = segments > 0 ? segments : only_expunge_deletes ? Infinity : undefined;
    return {
      indices: indices.map(({ snapshot }) => snapshot),
      most,
      reply: toReply(shardReport(indices), params),
    };
  },
};

const deleteParams = parseParams(listParams);

export const indexWrites = {
  unlistIndices(call: RawCall): Pending {
    const params = deleteParams(call);
    const expression = call.parts.index!;
    if (expression.includes('*') || expression.split(',').includes('_all')) {
      throw badRequest('indices are deleted by name, not with wildcards or [_all]');
    }
    const alias = catalogue()
      .aliases()
      .find((member) => expression.split(',').includes(member.alias));
    if (alias)
      throw badRequest(`[${alias.alias}] is an alias; delete its indices by name, or remove the alias`);
    const indices = catalogue().resolve(expression, params);
    catalogue().records.transaction(() => indices.forEach(unlistIndex));
    return { indices, reply: toReply(ACKNOWLEDGED, params) };
  },

  putMapping: endpoint(listParams, (call) => {
    const added = checkRuntimeFields(outlineOf(modernizeMapping(jsonBody(call)).value));
    redefine(catalogue().resolve(call.parts.index, call.params), ({ settings, outline }) => ({
      settings,
      outline: mergeOutlines(outline, added),
    }));
    return ACKNOWLEDGED;
  }),

  putSettings: endpoint({ ...settingsParams, preserve_existing: switchParam() }, (call) => {
    const body = jsonBody(call);
    const given = modernizeIndex({ settings: isJsonObject(body.settings) ? body.settings : body }).value
      .settings;
    const changes = flattenSettings(given as JsonObject);
    const indices = catalogue().resolve(call.parts.index, call.params);
    redefine(indices, ({ settings, outline }) => {
      const updated = updateSettings(settings, changes);
      return { settings: call.params.preserve_existing ? { ...updated, ...settings } : updated, outline };
    });
    return ACKNOWLEDGED;
  }),

  refresh: endpoint(listParams, (call) => {
    const indices = openIndices(call);
    for (const { snapshot } of indices) refresh(snapshot);
    return shardReport(indices);
  }),
};
