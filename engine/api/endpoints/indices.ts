import { z } from 'zod';
import { catalogue, type ListedIndex } from '../../indices/catalogue.ts';
import { createIndex, redefine, refresh, unlistIndex } from '../../indices/lifecycle.ts';
import { checkSettings, flattenSettings } from '../../indices/settings.ts';
import { EMPTY_OUTLINE, mergeOutlines, outlineOf, outlineToJson } from '../../mapping/outline.ts';
import { modernizeIndex, modernizeMapping } from '../../protocol/legacy/mapping.ts';
import { jsonObject, parseOptions } from '../../protocol/options.ts';
import { IndexReader } from '../../segment/reader.ts';
import { endpoint, jsonBody, type RawCall } from '../endpoint.ts';

const ACKNOWLEDGED = { acknowledged: true };
const creation = z.strictObject({ settings: jsonObject().nullish(), mappings: jsonObject().nullish() });
const readers = ({ parts }: Pick<RawCall, 'parts'>) =>
  catalogue()
    .snapshots(parts.index)
    .map((snapshot) => new IndexReader(snapshot));

export const indexReads = {
  about: endpoint({}, () => ({
    name: 'aggscope',
    cluster_name: 'aggscope',
    version: { number: '9.0.0', build_flavor: 'default' },
    tagline: 'You Know, for Search',
  })),
  createIndex: endpoint({}, (call) => {
    const { settings, mappings } = parseOptions(creation, modernizeIndex(jsonBody(call)).value);
    const index = call.parts.index!;
    const outline = mergeOutlines(EMPTY_OUTLINE, outlineOf(mappings ?? {}));
    createIndex(index, { settings: checkSettings(flattenSettings(settings ?? {})), outline });
    return { ...ACKNOWLEDGED, shards_acknowledged: true, index };
  }),
  getMapping: endpoint({}, (call) =>
    Object.fromEntries(
      readers(call).map(({ name, mapping }) => [name, { mappings: outlineToJson(mapping.outline) }]),
    ),
  ),
};

export const indexWrites = {
  unlistIndices({ parts }: RawCall): ListedIndex[] {
    const listed = parts.index!.split(',').map((name) => catalogue().get(name));
    for (const index of listed) unlistIndex(index);
    return listed;
  },
  putMapping: endpoint({}, (call) => {
    const added = outlineOf(modernizeMapping(jsonBody(call)).value);
    for (const index of catalogue().snapshots(call.parts.index)) {
      redefine(index, ({ settings, outline }) => ({ settings, outline: mergeOutlines(outline, added) }));
    }
    return ACKNOWLEDGED;
  }),
  refresh: endpoint({}, (call) => {
    const indices = catalogue().snapshots(call.parts.index);
    for (const index of indices) refresh(index);
    return { _shards: { total: indices.length, successful: indices.length, failed: 0 } };
  }),
};
