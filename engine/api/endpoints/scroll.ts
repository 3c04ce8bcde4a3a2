import { z } from 'zod';
import { catalogue } from '../../indices/catalogue.ts';
import { badRequest } from '../../protocol/errors.ts';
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
import { keepAlive, readSearch, searchParams } from './search-call.ts';

const text = () => z.string().optional();

const openingParams = parseParams({ ...searchParams, scroll: z.string() });
const laterParams = parseParams({ scroll: text(), scroll_id: text(), rest_total_hits_as_int: switchParam() });
const laterBody = z.strictObject({ scroll: text(), scroll_id: oneOrMany(z.string()).optional() });

export const scrollTasks = {
  openScroll({ call, id }: { call: RawCall; id: string }) {
    const params = openingParams(call);
    const keepAliveMillis = keepAlive(params.scroll, ['scroll']);
    const { body, settings, restoreAnswer } = readSearch(scriptedBody(call), params);
    const snapshots = catalogue().snapshots(call.parts.index, params);
    const { response, next } = scrollPage(snapshots, startOfScroll(body), settings);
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
    const lifetime = ('scroll' in body && body.scroll) || params.scroll;
    return { ids, keepAliveMillis: lifetime === undefined ? undefined : keepAlive(lifetime, ['scroll']) };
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
