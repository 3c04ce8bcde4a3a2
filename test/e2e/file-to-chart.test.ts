import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { webLogs } from '../../engine/api/samples/web-logs.ts';
import { screenshot, test } from './harness/window.ts';
import { button, chartText, expectDocuments, fromProfile, replaceRequest } from './harness/workspace.ts';

async function exported(page, format) {
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'PNG or SVG' }).click();
  await page.getByRole('dialog').getByText(format, { exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save').click()]);
  return readFile(await download.path());
}

test('a file becomes a chart, follows edits to its request, and is exported', async ({ openWindow }) => {
  const lines = [...webLogs()];
  const byService = [...Map.groupBy(lines, (line) => JSON.parse(line).service)];
  const page = await openWindow();
  const chartType = () => page.getByRole('figure').getAttribute('data-chart-type');

  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'web-logs.ndjson', mimeType: '', buffer: Buffer.from(lines.join('\n')) });
  await button(page, 'Import').click();
  await expectDocuments(page, lines.length);
  await expect.poll(() => chartText(page)).toContain('Count per 6 hours');

  await fromProfile(page, 'service', 'Break down');
  await expect.poll(() => chartText(page)).toEqual(expect.arrayContaining(byService.map(([name]) => name)));
  await button(page, 'Dismiss').waitFor({ state: 'hidden' });
  await screenshot(page, 'window');

  await replaceRequest(page, '{ "aggs": { "a": { "percentiles": { "field": "bytes" } } } }');
  await expect.poll(chartType).toBe('curve');
  await replaceRequest(
    page,
    '{ "aggs": { "a": { "histogram": { "field": "latency_ms", "interval": 200 } } } }',
  );
  await expect.poll(chartType).toBe('bar');
  await replaceRequest(page, '{ "aggs": { "a": { "terms": { "field": "service" } } } }');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(() => chartText(page)).toContain('checkout');

  const svg = String(await exported(page, 'SVG'));
  for (const [name] of byService) expect(svg).toContain(`>${name}<`);
  expect((await exported(page, 'PNG')).toString('latin1', 1, 4)).toBe('PNG');

  await page.getByRole('region', { name: 'Results' }).getByText('Table', { exact: true }).click();
  for (const [name, rows] of byService) {
    await expect
      .poll(() => page.getByRole('row', { name }).textContent())
      .toBe(name + rows.length.toLocaleString('en'));
  }
});
