import { expect } from 'vitest';
import { screenshot, test } from './harness/window.ts';

test('the inside of an index can be seen, merged and added to', async ({ server, openWindow }) => {
  await server.importSample('orders');
  await server.request('PUT', '/orders/_doc/late?refresh', {});
  await server.request('POST', '/orders/_search?scroll=1m', { size: 1 });
  const page = await openWindow();
  await page.getByRole('button', { name: /^orders/ }).click();
  await page.getByRole('button', { name: 'Run' }).waitFor();
  await page.getByRole('button', { name: 'More for orders' }).click();
  await page.getByRole('menuitem', { name: 'Inside the index' }).click();
  const inside = page.getByRole('dialog');
  const card = (name: string) => inside.getByRole('region', { name });

  await card('Last search')
    .getByRole('row', { name: /^Aggregation .* ms/ })
    .waitFor();
  expect(await inside.getByRole('group', { name: 'Open scrolls' }).innerText()).toMatch(/scrolls\s+1\s/);
  await screenshot(page, 'inspector');

  const segments = () => card('Segments').locator('tbody tr').count();
  expect(await segments()).toBeGreaterThan(1);
  await inside.getByRole('button', { name: 'Merge' }).click();
  await expect.poll(segments, { timeout: 15_000 }).toBe(1);

  await inside.getByLabel('Name of a new field').fill('coupon');
  await inside.getByRole('button', { name: 'Add' }).click();
  await card('Mapping').getByRole('row', { name: 'coupon keyword 0 B' }).waitFor();

  await inside.getByLabel('Text to analyse').fill('Two WORDS');
  await expect.poll(() => card('Analyser').getByRole('listitem').allInnerTexts()).toEqual(['two', 'words']);

  await inside.getByRole('button', { name: 'Clear' }).click();
  await inside.getByRole('group', { name: 'Cache' }).getByText('0 B', { exact: true }).waitFor();
});
