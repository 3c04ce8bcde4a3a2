import { expect } from 'vitest';
import { webLogs } from '../../engine/api/samples/web-logs.ts';
import { screenshot, test } from './harness/window.ts';
import {
  button,
  chartText,
  expectDocuments,
  fromProfile,
  openDataset,
  requestText,
} from './harness/workspace.ts';

const SALES = 'day,city,price\n2024-01-01,東京,5\n2024-01-02,東京,7\n2024-01-20,Oslo,9\n2024-02-01,,11\n';

/** Drags across the tallest bar of the chart and its neighbours. */
async function brushTheSpike(page) {
  const bars = await page
    .getByRole('figure')
    .locator('svg path')
    .evaluateAll((paths) => paths.map((path) => path.getBoundingClientRect().toJSON()));
  const [spike] = bars.filter(({ width }) => width > 3 && width < 40).toSorted((a, b) => b.height - a.height);
  await page.mouse.move(spike.left - spike.width / 2, spike.top + 50);
  await page.mouse.down();
  await page.mouse.move(spike.right + spike.width / 2, spike.top + 50, { steps: 3 });
  await page.mouse.up();
}

test('an outage is found by searching, brushing and clicking', async ({ server, openWindow }) => {
  await server.importSample('web-logs');
  const page = await openWindow();
  await openDataset(page, 'web-logs');

  const errors = [...webLogs()].map((line) => JSON.parse(line)).filter(({ status }) => status >= 500);
  await page
    .getByLabel('Search', { exact: true })
    .fill('status:>=500 AND message:(gateway OR connection OR exception)');
  await page.keyboard.press('Enter');
  await expectDocuments(page, errors.length);

  await brushTheSpike(page);
  const spike = errors.filter(({ '@timestamp': at }) => at >= '2026-03-10T06' && at < '2026-03-11');
  await expectDocuments(page, spike.length);
  expect(await button(page, /UTC$/).textContent()).toMatch(/^Mar 10, 2026, 06:00\s–\sMar 11, 2026, 00:00/);
  await expect.poll(() => chartText(page)).toContain('Count per 30 minutes');

  await fromProfile(page, 'service', 'Break down');
  await page.getByRole('figure').getByText('checkout', { exact: true }).click();
  await page.getByRole('menuitem', { name: 'Keep only this' }).click();
  const checkout = spike.filter(({ service }) => service === 'checkout');
  await expectDocuments(page, checkout.length);
  await button(page, 'service: checkout').waitFor();

  await fromProfile(page, 'latency_ms', '95th percentile');
  await expect.poll(() => chartText(page)).toContain('95th percentile of latency_ms');

  await page.getByRole('figure').getByText('checkout', { exact: true }).click();
  await page.getByRole('menuitem', { name: 'Show documents' }).click();
  const grid = page.getByRole('dialog', { name: 'Documents' });
  await expect.poll(() => grid.getByRole('heading').textContent()).toBe(`${checkout.length} documents`);
  expect(await grid.locator('mark').allTextContents()).toContain('gateway');
  expect(await grid.getByRole('row').count()).toBeLessThan(60);
  await screenshot(page, 'documents');

  await button(page, 'latency_ms').click();
  const latencies = checkout.map(({ latency_ms }) => latency_ms).toSorted((a, b) => b - a);
  const cells = (row) => grid.locator(`[aria-rowindex="${row + 2}"] td`).allTextContents();
  await expect.poll(() => cells(0)).toContain(String(latencies[0]));
  await grid.getByRole('table').hover({ position: { x: 50, y: 100 } });
  await page.mouse.wheel(0, 100_000);
  await expect.poll(() => cells(latencies.length - 1)).toContain(String(latencies.at(-1)));
});

test('pills and the time picker narrow the answer, and undo retraces them', async ({
  server,
  openWindow,
}) => {
  await server.importFile('sales', 'sales.csv', SALES);
  const page = await openWindow();
  await openDataset(page, 'sales');
  const first = await requestText(page);
  const choose = async (action) => {
    await button(page, /^(not )?city: 東京/).click();
    await page.getByRole('menuitem', { name: action }).click();
  };

  await page.getByRole('list', { name: 'Fields' }).getByText('city').click();
  await expect.poll(() => page.getByRole('dialog').textContent()).toContain('Missing25%Distinct2東京50%');
  await button(page, 'Keep 東京').click();
  await expectDocuments(page, 2);
  await choose('Disable');
  await expectDocuments(page, 4);
  await choose('Enable');
  await choose('Negate');
  await expectDocuments(page, 2);

  await button(page, /UTC$/).click();
  await button(page, 'Final 7 days').click();
  await expectDocuments(page, 1);

  for (let step = 0; step < 5; step++) await page.keyboard.press('ControlOrMeta+Z');
  expect(await requestText(page)).toBe(first);
});

test('tabs, saved requests and the history outlive the window', async ({ server, openWindow }) => {
  await server.importFile('sales', 'sales.csv', SALES);
  const page = await openWindow();
  await openDataset(page, 'sales');
  await fromProfile(page, 'city', 'Keep Oslo');
  await page.keyboard.press('ControlOrMeta+S');
  await page.getByLabel('Name').fill('Norway');
  await page.keyboard.press('Enter');
  await expect.poll(() => server.request('GET', '/_app/saved/history')).not.toEqual([]);

  // The first window is still open, so it has had no chance to save on its way out.
  const next = await openWindow();
  await expectDocuments(next, 1);
  await button(next, 'Close Norway').click();
  await next.keyboard.press('ControlOrMeta+K');
  await next.getByLabel('Command', { exact: true }).fill('saved req');
  await next.keyboard.press('Enter');
  await button(next, /^Norway.*city: Oslo/).click();
  await expectDocuments(next, 1);

  await button(next, 'History').click();
  await next.getByLabel('Find a request').fill('oslo');
  await button(next, /^Norway.*city: Oslo/).waitFor();
  await next.getByLabel('Find a request').fill('paris');
  await next.getByText('Nothing matches').waitFor();
});

test('a pane is resized from beside its line, and keeps its width', async ({ server, openWindow }) => {
  await server.importFile('sales', 'sales.csv', SALES);
  const page = await openWindow();
  await openDataset(page, 'sales');
  const edge = async () =>
    (await page.getByRole('separator', { name: 'Resize the request' }).boundingBox()).x;
  const before = await edge();
  await page.mouse.move(before + 3, 400);
  await page.mouse.down();
  await page.mouse.move(before + 103, 400, { steps: 2 });
  await page.mouse.up();
  await page.reload();
  expect(await edge()).toBeCloseTo(before + 100, -1);
});

test('a dataset is deleted only once that is confirmed', async ({ server, openWindow }) => {
  await server.importFile('sales', 'sales.csv', SALES);
  const page = await openWindow();
  const more = button(page, 'More for sales');
  for (const answer of ['Cancel', 'Delete']) {
    await page.getByRole('listitem').filter({ has: more }).hover();
    await more.click();
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await page.getByRole('dialog', { name: 'Delete sales?' }).getByRole('button', { name: answer }).click();
  }
  await expect.poll(() => more.count()).toBe(0);
});
