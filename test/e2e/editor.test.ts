import { expect } from 'vitest';
import { test } from './harness/window.ts';
import {
  button,
  chartText,
  expectDocuments,
  focusEditor,
  openDataset,
  paste,
  replaceRequest,
  requestText,
} from './harness/workspace.ts';

const SALES = 'day,city,price\n2024-01-01,東京,5\n2024-01-02,東京,7\n2024-03-20,Oslo,9\n';

async function openSales({ server, openWindow }) {
  await server.importFile('sales', 'sales.csv', SALES);
  const page = await openWindow();
  await openDataset(page, 'sales');
  return page;
}

test('completion leads from a query’s kind to a field and on to its values', async ({
  server,
  openWindow,
}) => {
  const page = await openSales({ server, openWindow });
  await replaceRequest(page, '{}');
  await page.keyboard.press('ArrowLeft');
  for (const [typed, choice] of [
    ['"que', 'query'],
    ['"term', 'term'],
    ['"ci', 'city'],
    ['"', '東京'],
  ]) {
    await page.keyboard.type(typed);
    await page.locator('.suggest-widget.visible').getByText(choice, { exact: true }).first().click();
  }
  await expectDocuments(page, 2);
  expect(JSON.parse(await requestText(page))).toEqual({ query: { term: { city: '東京' } } });
});

test('a mistake is underlined and explained, while the last good chart stays', async ({
  server,
  openWindow,
}) => {
  const page = await openSales({ server, openWindow });
  await replaceRequest(page, '{"aggs": {"a": {"terms": {\n"fied": "city"}}}}');
  await expect
    .poll(() => page.getByRole('region', { name: 'Answer' }).getByRole('alert').textContent())
    .toContain('did you mean [field]');
  expect(await page.locator('[data-stale] figure').count()).toBe(1);
  const key = page.locator('.view-line').getByText('"fied"');
  await expect
    .poll(async () => (await page.locator('.squiggly-error').boundingBox()).x)
    .toBeCloseTo((await key.boundingBox()).x, -1);

  await page.locator('.view-line').getByText('"terms"').hover();
  const { aggregations } = await server.request('GET', '/_app/schema');
  await page.locator('.monaco-hover').getByText(aggregations.terms.summary.slice(0, 15)).waitFor();
});

test('a pasted curl command runs, and its old syntax is updated on request', async ({
  server,
  openWindow,
}) => {
  const page = await openSales({ server, openWindow });
  const body =
    '{\n  // by month\n  "aggs": { "m": { "date_histogram": { "field": "day", "interval": "month" } } }\n}';
  await focusEditor(page);
  await paste(page, `curl -u me:secret 'https://example.com/sales/_search?pretty' -d '${body}'`);
  await expect.poll(() => chartText(page)).toContain('Count per month');
  await button(page, 'Update').click();
  expect(await requestText(page)).toBe(body.replace('"interval"', '"calendar_interval"'));

  await focusEditor(page);
  await page.keyboard.press('ControlOrMeta+Z');
  await page.keyboard.press('ControlOrMeta+End');
  const keyboard = await page.context().newCDPSession(page);
  await page.keyboard.type(' // ');
  await keyboard.send('Input.imeSetComposition', { text: 'つき', selectionStart: 2, selectionEnd: 2 });
  await keyboard.send('Input.insertText', { text: '月別' });
  expect(await requestText(page)).toBe(`${body} // 月別`);
});

test('a request pasted for another dataset opens in a new tab, and leaves this one as it was', async ({
  server,
  openWindow,
}) => {
  await server.importFile('cars', 'cars.csv', 'make\nKia\n');
  const page = await openSales({ server, openWindow });
  const before = await requestText(page);
  await paste(page, 'GET /cars/_search\n{"aggs": {"a": {"terms": {"field": "make"}}}}');
  await expect.poll(() => chartText(page)).toContain('Kia');
  await button(page, 'Close cars').click();
  expect(await requestText(page)).toBe(before);
});
