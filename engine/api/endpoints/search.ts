import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { indexListParams } from '../../indices/names.ts';
import { badRequest } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';
import { describeKinds } from '../../search/describe.ts';
import { search } from '../../search/search.ts';
import { endpoint, scriptedBody, switchParam } from '../endpoint.ts';

const text = () => z.string().optional();

/** Parameters that cannot change an answer here. */
const hints = {
  ...indexListParams,
  request_cache: text(),
  preference: text(),
  allow_partial_search_results: text(),
};

export const searchEndpoints = {
  search: endpoint(
    {
      ...hints,
      size: text(),
      from: text(),
      timeout: text(),
      track_total_hits: text(),
      typed_keys: switchParam(),
      rest_total_hits_as_int: switchParam(),
    },
    (call) => {
      const { size, from, timeout, track_total_hits, typed_keys, rest_total_hits_as_int } = call.params;
      const given = Object.entries({ size, from, timeout, track_total_hits }).filter(
        ([, value]) => value !== undefined,
      );
      const { value: body, restoreAnswer } = modernizeSearch({
        ...scriptedBody(call),
        ...Object.fromEntries(given),
      });
      const options = { typedKeys: typed_keys, totalAsInteger: rest_total_hits_as_int };
      const response = search(catalogue().snapshots(call.parts.index, call.params), body, options);
      restoreAnswer(response);
      return response;
    },
  ),

  count: endpoint(hints, (call) => {
    const { query, ...others } = modernizeSearch(scriptedBody(call)).value;
    const [other] = Object.keys(others);
    if (other !== undefined)
      throw badRequest(`[_count] takes only a [query], not [${other}]`, [], 'parsing_exception');
    const { hits, _shards } = search(
      catalogue().snapshots(call.parts.index, call.params),
      { query, size: 0 },
      { totalAsInteger: true },
    );
    return { count: (hits as JsonObject).total, _shards };
  }),

  schema: endpoint({}, describeKinds),
};
