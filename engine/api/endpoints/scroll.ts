import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { indexListParams } from '../../indices/names.ts';
import { parseDuration } from '../../mapping/dates/duration.ts';
import { at, badRequest } from '../../protocol/errors.ts';
import { modernizeSearch } from '../../protocol/legacy/search.ts';
import { oneOrMany, parseOptions } from '../../protocol/options.ts';
import { scrollPage, startOfScroll, type ScrollPosition } from '../../search/scroll.ts';
import type { IndexSnapshot } from '../../segment/snapshot.ts';
import {
  jsonBody,
  parseParams,
  scriptedBody,
  switchParam,
  textBody,
  toReply,
  type RawCall,
} from '../endpoint.ts';

const text = () => z.string().optional();
const everyPage = { scroll: text(), rest_total_hits_as_int: switchParam() };

const openingParams = parseParams({
  ...indexListParams,
  ...everyPage,
  size: text(),
  sort: text(),
  typed_keys: switchParam(),
  track_total_hits: text(),
  preference: text(),
  allow_partial_search_results: text(),
});
const laterParams = parseParams({ ...everyPage, scroll_id: text() });
const laterBody = z.strictObject({ scroll: text(), scroll_id: oneOrMany(z.string()).optional() });

function keepAlive(scroll: string | undefined): number | undefined {
  const millis = scroll === undefined ? undefined : at(['scroll'], () => parseDuration(scroll));
  if (millis !== undefined && millis <= 0) throw badRequest('must be a time such as 1m', ['scroll']);
  return millis;
}

/** `a:desc,b`. */
const sortInUrl = (sort: string) =>
  sort.split(',').map((item) => {
    const [, field, order] = /^(.*):(asc|desc)$/.exec(item) ?? [];
    return order ? { [field]: order } : item;
  });

export const scrollTasks = {
  openScroll({ call, id }: { call: RawCall; id: string }) {
    const params = openingParams(call);
    const { size, sort, typed_keys: typedKeys, rest_total_hits_as_int: totalAsInteger } = params;
    const keepAliveMillis = keepAlive(params.scroll);
    const given = { ...scriptedBody(call), ...(size && { size }), ...(sort && { sort: sortInUrl(sort) }) };
    const { value: body, restoreAnswer } = modernizeSearch(given);
    const snapshots = catalogue().snapshots(call.parts.index, params);
    const { response, next } = scrollPage(snapshots, startOfScroll(body), { typedKeys, totalAsInteger });
    restoreAnswer(response);
    return { reply: toReply({ _scroll_id: id, ...response }, params), snapshots, next, keepAliveMillis };
  },

  /** The scrolls that a call names: in its path, its parameters or its body, which was once the bare id. */
  nameScrolls(call: RawCall) {
    const params = laterParams(call);
    const bare = /^[\w-]+$/.exec(textBody(call).trim())?.[0];
    const body = bare ? { scroll_id: [bare] } : parseOptions(laterBody, jsonBody(call));
    const ids = body.scroll_id ?? (call.parts.id ?? params.scroll_id)?.split(',') ?? [];
    if (ids.length === 0) throw badRequest('this option is required', ['scroll_id']);
    return { ids, keepAliveMillis: keepAlive(('scroll' in body && body.scroll) || params.scroll) };
  },

  continueScroll(input: {
    call: RawCall;
    id: string;
    snapshots: readonly IndexSnapshot[];
    position: ScrollPosition;
  }) {
    const params = laterParams(input.call);
    const { response, next } = scrollPage(input.snapshots, input.position, {
      totalAsInteger: params.rest_total_hits_as_int,
    });
    return { reply: toReply({ _scroll_id: input.id, ...response }, params), next };
  },
};
