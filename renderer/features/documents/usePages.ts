import { stringifyJson } from '../../../engine/protocol/json.ts';
import { LIMITS } from '../../../engine/protocol/limits.ts';
import { search, type Hit } from '../../client/routes.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { MATCH_END, MATCH_START } from './cells.ts';
import type { Selection } from './store.ts';

export interface Sort {
  readonly field: string;
  readonly nestedUnder?: string;
  readonly order: 'asc' | 'desc';
}

const PAGE = 100;

export const MOST_ROWS = LIMITS.resultWindow.most;

/** Loads the page that holds `firstRow`, and the one after it. Only those are in memory. */
export function usePages({ dataset, scope }: Selection, sort: Sort | undefined, firstRow: number) {
  const from = Math.floor(firstRow / PAGE) * PAGE;
  const nested = sort?.nestedUnder ? { path: sort.nestedUnder } : undefined;
  const body = {
    ...scope,
    from,
    size: Math.min(2 * PAGE, MOST_ROWS - from),
    track_total_hits: true,
    sort: sort && [{ [sort.field]: { order: sort.order, nested } }],
    highlight: scope.query && {
      fields: { '*': {} },
      number_of_fragments: 0,
      pre_tags: [MATCH_START],
      post_tags: [MATCH_END],
    },
  };
  const { value, error, loading } = useLoaded(stringifyJson(body), async (signal) => ({
    from,
    ...(await search(dataset, body, signal)).hits,
  }));
  const hitAt = (row: number): Hit | undefined => value?.hits[row - value.from];
  return { total: value?.total?.value, hitAt, error, loading };
}
