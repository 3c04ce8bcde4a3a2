import type { LatencySummary } from '../cluster/load/latencies.ts';
import type { LoadReport } from '../cluster/load/load-test.ts';
import { count, printable } from './terminal.ts';

const COLUMNS = ['mean', 'p50', 'p90', 'p99', 'max'] as const;

const figure = (value?: number, digits = 2) =>
  value?.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? '-';

function row(name: string, first?: number, warm?: LatencySummary): string[] {
  return [name, figure(first), figure(warm?.count ?? 0, 0), ...COLUMNS.map((key) => figure(warm?.[key]))];
}

function align(rows: readonly string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  return rows.map((cells) => cells.map((cell, column) => cell.padStart(widths[column])).join('  '));
}

/** A long file's requests are listed only in the JSON. */
const MOST_ROWS = 50;

export function describeLoad(report: LoadReport): string {
  const { requests, latency, seconds, usage, written } = report;
  const rows = requests
    .slice(0, MOST_ROWS)
    .map(({ firstMillis, warm }, at) => row(`${at + 1}`, firstMillis, warm));
  const facts = [
    [
      'Throughput',
      `${figure(report.perSecond, 1)} searches/s over ${figure(seconds, 1)} s, ${report.concurrency} at a time`,
    ],
    ['Errors', figure(report.errors, 0)],
    ...Object.entries(report.reasons).map(([reason, times]) => ['', `${times} x ${printable(reason)}`]),
    ...(written === undefined ? [] : [['Writes', `${count(written, 'document')}, removed afterwards`]]),
    ...(usage
      ? [
          ['CPU', `${figure(usage.cpuMillis / 1000 / seconds)} cores`],
          ['Memory', `${figure(usage.memoryBytes / 2 ** 20, 0)} MiB at the peak`],
          ['GC', `${count(usage.collections, 'collection')}, ${figure(usage.collectionMillis, 0)} ms`],
        ]
      : [['Usage', 'the cluster does not show this user its CPU and memory']]),
  ];
  const heading = ['request', 'first ms', 'runs', ...COLUMNS.map((key) => `${key} ms`)];
  const table = align([heading, ...rows, row('all', undefined, latency)]);
  return [...table, '', ...facts.map(([name, fact]) => name.padEnd(12) + fact)].join('\n');
}
