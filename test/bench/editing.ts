// How soon an edit reaches the redrawn chart on three million rows, and whether a field with a million values freezes the window.
// `npm run bench -- --tables editing` runs it alone.
import { launchChromium } from '../e2e/harness/chromium.ts';
import { startServer } from '../e2e/harness/server.ts';
import { button, openDataset, replaceRequest } from '../e2e/harness/workspace.ts';
import { median } from './report.ts';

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

/** Types each digit in turn over the character before the cursor. */
async function timeTyping(page) {
  await page.locator('[aria-label="Answer"][aria-busy="false"]').waitFor();
  const times = [];
  for (const digit of '123456789') {
    await page.keyboard.press('Shift+ArrowLeft');
    await page.waitForTimeout(300);
    const redrawn = await page.evaluateHandle(`[(${String(nextRedraw)})()]`);
    await page.keyboard.press(digit);
    times.push(Math.round(await redrawn.evaluate(([time]) => time)));
  }
  return { 'median ms': median(times), 'slowest ms': Math.max(...times) };
}

async function timeEditor(page, request) {
  await replaceRequest(page, request + FILTER);
  for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowLeft');
  return timeTyping(page);
}

/** Changes the `size` of the request's `terms`. */
async function timeBuilder(page) {
  await page.getByText('Builder', { exact: true }).click();
  await button(page, /^Terms /).click();
  await page.getByLabel('Size', { exact: true }).fill('10');
  await page.waitForTimeout(500);
  return timeTyping(page);
}

/** The longest that the window went without a frame during `work`. */
async function longestFreeze(page, work) {
  const gaps = await page.evaluateHandle(() => {
    const seen = [];
    const frame = (last) => requestAnimationFrame((now) => (seen.push(now - last), frame(now)));
    frame(performance.now());
    return seen;
  });
  await work();
  await page.locator('[aria-label="Answer"][aria-busy="false"]').waitFor();
  await page.waitForTimeout(500);
  return { 'longest gap between frames, ms': Math.round(await gaps.evaluate((seen) => Math.max(...seen))) };
}

async function freezesOf(page, name) {
  const field = page.getByRole('list', { name: 'Fields' }).getByText(name, { exact: true });
  await replaceRequest(page, '{"size":0}');
  await page.getByText('Builder', { exact: true }).click();
  const steps = {
    'its profile': async () => {
      await field.click();
      await button(page, 'Break down').waitFor();
      await page.keyboard.press('Escape');
    },
    'dropping it': () => field.dragTo(button(page, 'Add a bucket at the top')),
    'its share of the total': async () => {
      await button(page, `More for by_${name}`).click();
      await page.getByRole('menuitem', { name: 'Share of total' }).click();
    },
  };
  const rows = {};
  for (const [step, work] of Object.entries(steps))
    rows[`a million values: ${step}`] = await longestFreeze(page, work);
  return rows;
}

const server = await startServer();
try {
  await server.importFile('events', 'events.csv', eventsCsv());
  await using browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(server.pageAddress);
  await openDataset(page, 'events');
  const rows = {};
  for (const [name, request] of Object.entries(REQUESTS)) {
    rows[`JSON: ${name}`] = await timeEditor(page, request);
    rows[`builder: ${name}`] = await timeBuilder(page);
  }
  console.table(rows);
  console.table(await freezesOf(page, 'user'));
} finally {
  await server.stop();
}
