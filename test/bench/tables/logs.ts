import { Random } from '../../../engine/api/samples/random.ts';
import { all, between, by, generated, metric, statsOf, terms, top, typed, type Table } from './table.ts';

const START = Date.UTC(2025, 2, 1);
const DAY = 86_400_000;
const SERVICES = 'auth billing cart catalog checkout gateway mail media orders profile search shipping'.split(
  ' ',
);
const METHODS = { GET: 70, POST: 20, PUT: 5, DELETE: 3, PATCH: 2 };
const STATUSES = { 200: 800, 201: 40, 204: 30, 301: 20, 304: 50, 400: 15, 401: 10, 404: 25, 500: 9, 503: 1 };
const EVENTS = [
  'request served',
  'cache miss for key',
  'retrying upstream call',
  'connection reset by peer',
  'slow query on shard',
];

function* lines(rows: number) {
  const random = new Random(11);
  const skewed = (count: number) => Math.floor(count * random.share() ** 2);
  yield 'ts,service,host,method,path,status,bytes,latency_ms,client_ip,user_id,error_code,message';
  for (let row = 0; row < rows; row++) {
    const client = skewed(200_000) * 7919;
    yield [
      new Date(START + Math.floor(((row + random.share()) * 60 * DAY) / rows)).toISOString(),
      SERVICES[skewed(SERVICES.length)],
      `web-${random.between(1, 200)}`,
      random.oneOf(METHODS),
      `/api/v1/items/${skewed(2000)}`,
      random.oneOf(STATUSES),
      Math.round(random.around(4000, 1)),
      random.around(45, 0.9).toFixed(1),
      [10 + (client >>> 24), (client >>> 16) & 255, (client >>> 8) & 255, client & 255].join('.'),
      random.chance(0.7) ? `u${random.between(1, rows / 2.4)}` : '',
      random.chance(0.03) ? `E${random.between(100, 140)}` : '',
      `${EVENTS[skewed(EVENTS.length)]} ${skewed(5000)}`,
    ].join(',');
  }
}

const since = (day: number) => ({ gte: START + day * DAY, lt: START + (day + 7) * DAY });
const week = (day: number) =>
  `ts >= make_timestamp_ms(${since(day).gte}) AND ts < make_timestamp_ms(${since(day).lt})`;

/** Web logs in time order, as CSV: text, addresses and sparse fields. */
export const logs: Table = {
  name: 'logs',
  file: (rows) => generated(`logs-${rows}.csv`, () => lines(rows)),
  serverMapping: typed({
    date: 'ts',
    keyword: 'service host method path user_id error_code',
    long: 'status bytes',
    double: 'latency_ms',
    ip: 'client_ip',
    text: 'message',
  }),
  changes: { deleted: ['status', 404], updated: ['status', 500], number: 'bytes' },
  questions: {
    'few terms': (r) => ({ aggs: terms('service', 5 + r), sql: top('service', 5 + r, 'logs') }),
    'terms > avg': (r) => ({
      aggs: terms('host', 20 + r, metric('avg', 'latency_ms')),
      sql: top('host', 20 + r, 'logs', 'avg(latency_ms)'),
    }),
    'a million terms': (r) => ({
      aggs: terms('user_id', 10 + r),
      sql: top('user_id', 10 + r, 'logs WHERE user_id IS NOT NULL'),
    }),
    'filter 99%, addresses': (r) => ({
      query: between('bytes', { gte: 390 + r }),
      aggs: terms('client_ip', 3, metric('sum', 'bytes'), { sum: 'desc' }),
      sql: top('client_ip', 3, `logs WHERE bytes >= ${390 + r}`, 'sum(bytes)', '3'),
    }),
    'filter 0.1%, terms > stats': (r) => ({
      query: { term: { status: 503 } },
      aggs: terms('path', 10 + r, metric('stats', 'bytes')),
      sql: top('path', 10 + r, 'logs WHERE status = 503', statsOf('bytes')),
    }),
    'sparse terms': (r) => ({
      aggs: terms('error_code', 10 + r),
      sql: top('error_code', 10 + r, 'logs WHERE error_code IS NOT NULL'),
    }),
    'hours > sum': (r) => ({
      aggs: by('date_histogram', { field: 'ts', fixed_interval: `${60 + r}m` }, metric('sum', 'bytes')),
      sql: `SELECT epoch_ms(ts) // ${(60 + r) * 60_000} * ${(60 + r) * 60_000}, count(*), sum(bytes) FROM logs GROUP BY 1`,
    }),
    'days in a zone > terms': (r) => ({
      query: between('bytes', { gte: r }),
      aggs: by(
        'date_histogram',
        { field: 'ts', calendar_interval: 'day', time_zone: 'Europe/Paris' },
        terms('status', 20),
      ),
      sql: `SELECT epoch_ms(date_trunc('day', ts::TIMESTAMPTZ AT TIME ZONE 'Europe/Paris') AT TIME ZONE 'Europe/Paris'),
        status, count(*) FROM logs WHERE bytes >= ${r} GROUP BY 1, 2`,
    }),
    'a week, terms > terms > stats': (r) => ({
      query: all(between('ts', since(r)), { terms: { method: ['GET', 'POST'] } }),
      aggs: terms('service', 20, terms('status', 20, metric('stats', 'latency_ms'))),
      sql: `SELECT service, status, count(*), ${statsOf('latency_ms')} FROM logs
        WHERE ${week(r)} AND method IN ('GET', 'POST') GROUP BY 1, 2`,
    }),
    histogram: (r) => ({
      aggs: by('histogram', { field: 'latency_ms', interval: 20 + r }),
      sql: `SELECT floor(latency_ms / ${20 + r}) * ${20 + r}, count(*) FROM logs GROUP BY 1`,
    }),
    percentiles: (r) => ({
      aggs: metric('percentiles', 'latency_ms', { percents: [50, 80 + r, 99.9] }),
      sql: `SELECT quantile_cont(latency_ms, [0.5, ${(80 + r) / 100}, 0.999]) FROM logs`,
    }),
    'terms > percentiles': (r) => ({
      aggs: terms('service', 20, metric('percentiles', 'latency_ms', { percents: [50, 80 + r] })),
      sql: top('service', 20, 'logs', `quantile_cont(latency_ms, [0.5, ${(80 + r) / 100}])`),
    }),
    'distinct users': (r) => ({
      query: between('bytes', { gte: r }),
      aggs: metric('cardinality', 'user_id'),
      sql: `SELECT count(DISTINCT user_id) FROM logs WHERE bytes >= ${r}`,
    }),
    'days > distinct addresses': (r) => ({
      query: between('bytes', { gte: r }),
      aggs: by(
        'date_histogram',
        { field: 'ts', calendar_interval: 'day' },
        metric('cardinality', 'client_ip'),
      ),
      sql: `SELECT epoch_ms(date_trunc('day', ts)), count(*), count(DISTINCT client_ip) FROM logs WHERE bytes >= ${r} GROUP BY 1`,
    }),
    'terms by pattern': (r) => ({
      aggs: by('terms', { field: 'path', size: 10 + r, include: '.*/1[0-9]*7' }),
      sql: top('path', 10 + r, `logs WHERE regexp_full_match(path, '.*/1[0-9]*7')`),
    }),
    'multi terms': (r) => ({
      aggs: by('multi_terms', { terms: [{ field: 'host' }, { field: 'path' }], size: 10 + r }),
      sql: `SELECT host, path, count(*) FROM logs GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT ${10 + r}`,
    }),
    'rare terms': (r) => ({
      query: between('bytes', { gte: r }),
      aggs: by('rare_terms', { field: 'client_ip' }),
      sql: `SELECT client_ip, count(*) FROM logs WHERE bytes >= ${r} GROUP BY 1 HAVING count(*) = 1`,
    }),
    'composite page > avg': (r) => ({
      aggs: by(
        'composite',
        {
          sources: ['host', 'path'].map((field) => ({ [field]: { terms: { field } } })),
          size: 500 + r,
          after: { host: 'web-5', path: '/' },
        },
        metric('avg', 'latency_ms'),
      ),
      sql: `SELECT host, path, count(*), avg(latency_ms) FROM logs WHERE host >= 'web-5'
        GROUP BY 1, 2 ORDER BY 1, 2 LIMIT ${500 + r}`,
    }),
    'text match, terms': (r) => ({
      query: { match_phrase: { message: 'connection reset' } },
      aggs: terms('host', 10 + r),
      sql: top('host', 10 + r, `logs WHERE message LIKE '%connection reset%'`),
    }),
  },
};
