// How soon an edit reaches the redrawn chart on three million rows, and whether a field with a million values freezes the window.
// Run `npm run build`, and then `node test/bench/editing.ts`.
import { launchChromium } from '../e2e/harness/chromium.ts';
import { startServer } from '../e2e/harness/server.ts';
import { button, focusEditor, openDataset, replaceRequest } from '../e2e/harness/workspace.ts';

const ROWS = 3_000_000;
const USERS = 1_000_000;

/** A month of events. */
function eventsCsv() {
  const lines = Array.from({ length: ROWS }, (_, row) => {
    const at = new Date(Date.UTC(2026, 0, 1) + row * 864).toISOString();
    return `${at},user-${(row * 7919) % USERS},host-${(row % 37) % 8},${((row * 31) % 1009) / 10}\n`;
  });
  return `at,user,host,ms\n${lines.join('')}`;
}

/** Each ends in a digit that is typed over, so that no request is run twice. */
const REQUESTS = {
  'terms > avg': '{"size":0,"aggs":{"a":{"terms":{"field":"host"},"aggs":{"b":{"avg":{"field":"ms"}}}}}',
  'date_histogram > terms':
    '{"size":0,"aggs":{"a":{"date_histogram":{"field":"at","fixed_interval":"12h"},"aggs":{"b":{"terms":{"field":"host"}}}}}',
  'terms on a million values': '{"size":0,"aggs":{"a":{"terms":{"field":"user"}}}',
};
const FILTER = ',"query":{"range":{"ms":{"gte":0}}}}';

/** Resolves to the milliseconds from the next key press to the frame after the next chart. */
function nextRedraw() {
  return new Promise((resolve) => {
    let pressed;
    addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(document.querySelector('figure [role=img]'), { attributeFilter: ['data-drawings'] });
  });
}

async function timeEdits(page, request) {
  await replaceRequest(page, request + FILTER);
  for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowLeft');
  await page.locator('[aria-label="Answer"][aria-busy="false"]').waitFor();
  const times = [];
  for (const digit of '123456789') {
    await page.keyboard.press('Shift+ArrowLeft');
    await page.waitForTimeout(300);
    const redrawn = await page.evaluateHandle(`[(${String(nextRedraw)})()]`);
    await page.keyboard.press(digit);
    times.push(Math.round(await redrawn.evaluate(([time]) => time)));
  }
  times.sort((a, b) => a - b);
  return { 'median ms': times[times.length >> 1], 'slowest ms': times.at(-1) };
}

/** The longest that the window went without a frame while it profiled the field. */
async function longestFreeze(page, field) {
  const gaps = await page.evaluateHandle(() => {
    const seen = [];
    const frame = (last) => requestAnimationFrame((now) => (seen.push(now - last), frame(now)));
    frame(performance.now());
    return seen;
  });
  await page.getByRole('list', { name: 'Fields' }).getByText(field, { exact: true }).click();
  await button(page, 'Break down').waitFor();
  return Math.round(await gaps.evaluate((seen) => Math.max(...seen)));
}

const server = await startServer();
try {
  await server.importFile('events', 'events.csv', eventsCsv());
  await using browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(server.pageAddress);
  await openDataset(page, 'events');
  await focusEditor(page);
  const rows = {};
  for (const [name, request] of Object.entries(REQUESTS)) rows[name] = await timeEdits(page, request);
  console.table(rows);
  console.log(
    `Longest gap between frames while profiling a million values: ${await longestFreeze(page, 'user')} ms`,
  );
} finally {
  await server.stop();
}
