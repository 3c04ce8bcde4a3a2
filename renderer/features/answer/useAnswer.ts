import { useEffect, useEffectEvent, useMemo, useRef } from 'react';
import type { EngineError } from '../../../engine/protocol/errors.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { modernizeSearch } from '../../../engine/protocol/legacy/search.ts';
import { search, type SearchResponse } from '../../client/routes.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { attempt } from '../../ui/notices.ts';
import { useDatasets } from '../datasets/store.ts';
import { remember } from '../library/shelves.ts';
import { parseRequest } from '../request/parse.ts';
import { useTabs } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';

export interface Answer {
  /** The tab's request, unless its text does not parse. */
  readonly request?: JsonObject;
  /** The last search that succeeded. Its request is in today's syntax. */
  readonly last?: { readonly request: JsonObject; readonly response: SearchResponse };
  /** Why the tab's text has no answer. */
  readonly error?: EngineError;
  readonly loading: boolean;
}

/** An edit this soon after the last waits as long again, so that a held key does not start a search for each repeat. */
const REPEAT_MILLIS = 60;
/** An answer that stays on the screen this long was looked at, and goes in the history. */
const SETTLED_MILLIS = 2000;

/** Runs the tab's request whenever it changes, and cancels the search that it replaces. */
export function useAnswer(tab: Tab): Answer {
  const { request, body, error: fault } = useMemo(() => parseRequest(tab.text), [tab.text]);
  const edited = useRef(-Infinity);
  const runs = useTabs((state) => state.runs);
  const version = useDatasets((state) => state.version);
  const {
    value: last,
    error,
    loading,
  } = useLoaded(body && `${runs}/${version}/${tab.dataset}/${body}`, async (signal) => {
    const isRepeat = performance.now() - edited.current < REPEAT_MILLIS;
    edited.current = performance.now();
    if (isRepeat) await new Promise((resolve) => setTimeout(resolve, REPEAT_MILLIS));
    return { response: await search(tab.dataset, body!, signal), request: modernizeSearch(request!).value };
  });

  const record = useEffectEvent(() => attempt('Saving the history', () => remember(tab)));
  const settled = !loading && !error && !fault;
  useEffect(() => {
    const timer = settled ? setTimeout(record, SETTLED_MILLIS) : undefined;
    return () => clearTimeout(timer);
  }, [settled]);

  return { request, last, error: fault ?? error, loading };
}
