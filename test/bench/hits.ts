import { call } from './peers/http.ts';
import { geometricMean, median, printRow, timed, times } from './report.ts';

interface Server {
  readonly origin: string;
  readonly index: string;
}

/** Gives what both servers must agree on. Hits that tie may differ, so that is the totals and the sort values. */
type Trial = (server: Server, round: number) => Promise<unknown>;

const WARMING = 10;

const day = (nth: number) => Date.UTC(2025, 2, 1 + nth);
const post = ({ origin, index }: Server, body: object, params = '') =>
  call(origin, 'POST', `/${index}/_search?request_cache=false${params}`, body);

/** Each server's default differs, so both count to 10,000 unless a trial says otherwise. */
const searching =
  (request: (round: number) => object): Trial =>
  async (server, round) => {
    const { hits } = await post(server, { track_total_hits: 10_000, size: 10 + round, ...request(round) });
    return [hits.total.value, hits.hits.map(({ sort }) => sort)];
  };

const scrolling =
  (request: (round: number) => object): Trial =>
  async (server, round) => {
    let page = await post(server, { size: 1000, ...request(round) }, '&scroll=1m');
    let count = page.hits.hits.length;
    for (; count < Math.min(5000, page.hits.total.value); count += page.hits.hits.length)
      page = await call(server.origin, 'POST', '/_search/scroll', {
        scroll: '1m',
        scroll_id: page._scroll_id,
      });
    await call(server.origin, 'DELETE', `/_search/scroll/${page._scroll_id}`);
    return [page.hits.total.value, page.hits.hits.at(-1).sort?.length];
  };

const latest = { ts: 'desc' };
const counting = (range: object) => ({ size: 0, track_total_hits: true, query: { range } });

const TRIALS: Record<string, Trial> = {
  'a word': searching(() => ({ query: { match: { message: 'reset' } } })),
  'any of three words': searching((r) => ({ query: { match: { message: `slow upstream ${r}` } } })),
  'a phrase': searching(() => ({ query: { match_phrase: { message: 'connection reset by peer' } } })),
  'a search string': searching((r) => ({
    query: { query_string: { query: `message:retrying AND bytes:>${9000 + r}` } },
  })),
  'latest first': searching(() => ({ sort: latest })),
  'latest first, counted, filtered': searching(() => ({
    query: { term: { method: 'POST' } },
    sort: latest,
    track_total_hits: true,
  })),
  'latest 500 of a week': searching((r) => ({
    query: { range: { ts: { gte: day(r), lt: day(r + 7) } } },
    sort: latest,
    size: 500,
  })),
  'search_after in the middle': searching((r) => ({ sort: latest, search_after: [day(20 + r)] })),
  'sort by a number': searching(() => ({ sort: { latency_ms: 'desc' } })),
  'sort by a sparse keyword': searching(() => ({ sort: { user_id: 'asc' } })),
  'sort by two fields': searching(() => ({ sort: [{ service: 'asc' }, { bytes: 'desc' }] })),
  'collapse, latest of each host': searching(() => ({ sort: latest, collapse: { field: 'host' } })),
  'collapse, slowest of each path': searching(() => ({
    sort: { latency_ms: 'desc' },
    collapse: { field: 'path' },
  })),
  'count a range of times': searching((r) => counting({ ts: { gte: day(r), lt: day(r + 30) } })),
  'count a range of numbers': searching((r) => counting({ bytes: { gte: 3000 + r, lt: 9000 } })),
  'count a range of addresses': searching((r) =>
    counting({ client_ip: { gte: `20.0.0.${r}`, lt: '40.0.0.0' } }),
  ),
  'scroll 5,000, unsorted': scrolling(() => ({ sort: '_doc' })),
  'scroll 5,000, filtered': scrolling((r) => ({
    query: { bool: { filter: { range: { bytes: { gte: 3000 + r } } } } },
  })),
  'scroll 5,000, latest first': scrolling(() => ({ sort: latest })),
  'scroll 5,000, by a number': scrolling(() => ({ sort: { latency_ms: 'desc' } })),
};

/** Text queries, sorts, ranges, collapsing and scrolls over the table `logs`. The servers take turns, and the first rounds only warm them. */
export async function compareHits(ours: Server, theirs: Server, rounds: number) {
  printRow('', 'Aggscope', 'OpenSearch', 'ratio');
  const ratios = [];
  for (const [name, trial] of Object.entries(TRIALS)) {
    const millis = [[], []];
    for (let round = 0; round < WARMING + rounds; round++) {
      const runs = [await timed(() => trial(ours, round)), await timed(() => trial(theirs, round))];
      const [own, other] = runs.map(({ result }) => JSON.stringify(result));
      if (own !== other) throw new Error(`the answers to [${name}] differ: ${own} and ${other}`);
      if (round >= WARMING) for (const [at, run] of runs.entries()) millis[at].push(run.millis);
    }
    const [own, other] = millis.map(median);
    ratios.push(other / own);
    printRow(name, own, other, times(other / own));
  }
  console.log(
    `\nHits: ${times(geometricMean(ratios))} on the geometric mean, and ${times(Math.min(...ratios))} at worst.`,
  );
}
