// How soon the window draws 10,000 buckets, and how much memory an export of a million documents takes.
// `npm run bench -- --tables charts` runs it alone.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../e2e/harness/chromium.ts';
import { COMMAND, startServer } from '../e2e/harness/server.ts';

const DOCUMENTS = 1_000_000;
const RUNS = 5;

/** A hundred events a minute, for 10,000 minutes. */
function eventsCsv() {
  const lines = Array.from({ length: DOCUMENTS }, (_, row) => {
    const at = new Date(Date.UTC(2026, 0, 1) + row * 600).toISOString();
    return `${at},user-${(row * 7919) % 10_000},host-${row % 10},${row % 97},${((row * 31) % 1009) / 10}\n`;
  });
  return `at,user,host,size,ms\n${lines.join('')}`;
}

const every = (minutes, aggs) => ({ date_histogram: { field: 'at', fixed_interval: `${minutes}m` }, aggs });

const CHARTS = {
  'bars over time': every(1),
  'a line over time': every(1, { ms: { avg: { field: 'ms' } } }),
  'ten stacked series': every(10, { host: { terms: { field: 'host' } } }),
  'a heat map': every(100, { ms: { histogram: { field: 'ms', interval: 1 } } }),
  terms: { terms: { field: 'user', size: 10_000 } },
};

/** Runs the tab's request again. Resolves to the milliseconds from the answer's last byte to the frame after its chart. */
function redraw() {
  return new Promise((resolve) => {
    const painted = () =>
      resolve(
        performance.now() -
          performance.getEntriesByType('resource').findLast(({ name }) => name.includes('/_search'))
            .responseEnd,
      );
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(painted));
    });
    observer.observe(document.querySelector('figure [role=img]'), { attributeFilter: ['data-drawings'] });
    [...document.querySelectorAll('button')].find(({ textContent }) => textContent === 'Run').click();
  });
}

async function timeCharts(server) {
  await using browser = await launchChromium();
  const rows = [];
  for (const [chart, aggregation] of Object.entries(CHARTS)) {
    const text = JSON.stringify({ size: 0, aggs: { chart: aggregation } });
    await server.request('PUT', '/_app/saved/tabs/bench', {
      name: chart,
      dataset: 'events',
      text,
      settings: {},
      opened: 0,
      active: true,
    });
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    await page.goto(server.pageAddress);
    await page.locator('figure svg text').first().waitFor();
    await page.waitForLoadState('networkidle');
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(Math.round(await page.evaluate(redraw)));
    times.sort((a, b) => a - b);
    rows.push({ '10,000 buckets as': chart, 'median ms': times[RUNS >> 1], 'slowest ms': times.at(-1) });
    await page.close();
  }
  return rows;
}

/** The command's resident memory after each quarter of the documents. */
async function measureExport(dataDir, format) {
  const started = performance.now();
  const child = spawn(
    process.execPath,
    [COMMAND, 'search', 'events', '--all', '--format', format, '--data-dir', dataDir],
    { stdio: ['ignore', 'pipe', 'inherit'] },
  );
  const megabytes = [];
  let lines = 0;
  for await (const chunk of child.stdout) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
    if (lines < (megabytes.length + 0.96) * (DOCUMENTS / 4) || megabytes.length === 4) continue;
    megabytes.push(Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024));
  }
  if (lines < DOCUMENTS) throw new Error(`the export ended after ${lines} lines`);
  return {
    'a million documents as': format,
    seconds: Number(((performance.now() - started) / 1000).toFixed(1)),
    'MiB at each quarter': megabytes.join(', '),
  };
}

const dataDir = await mkdtemp(join(tmpdir(), 'aggscope-bench-'));
try {
  const server = await startServer({ dataDir });
  try {
    await server.importFile('events', 'events.csv', eventsCsv());
    console.table(await timeCharts(server));
  } finally {
    await server.stop();
  }
  console.table([await measureExport(dataDir, 'csv'), await measureExport(dataDir, 'ndjson')]);
} finally {
  await rm(dataDir, { recursive: true, force: true });
}
