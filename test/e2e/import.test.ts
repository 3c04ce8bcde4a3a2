import { globSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { chartDrawn, screenshot, test } from './harness/window.ts';

const choose = (page: Page, name: string, content: string | Buffer) =>
  page.setInputFiles('input[type=file]', { name, mimeType: 'text/csv', buffer: Buffer.from(content) });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('a sample goes from the first screen to a chart in one click', async ({ server, openWindow }) => {
  const page = await openWindow();
  await page.getByText('Web logs').waitFor();
  await screenshot(page, 'start-page');
  await page.getByText('Web logs').click();
  await chartDrawn(page);
  const { fields } = await server.request('GET', '/_app/datasets/web-logs');
  expect(fields).toContainEqual(expect.objectContaining({ name: 'location', type: 'geo_point' }));
});

test('the preview asks what the file leaves open, and its choices are what is stored', async ({
  server,
  openWindow,
}) => {
  const page = await openWindow();
  await choose(
    page,
    'Sales 2025.csv',
    Buffer.from('sold;city;zip\n01/02/2025;Köln;50667\n03/04/2025;Bonn;53111\n', 'latin1'),
  );
  await page.getByRole('alert').getByLabel('Answer').selectOption('windows-1252');
  await page.getByRole('cell', { name: 'Köln' }).waitFor();
  await screenshot(page, 'import-preview');
  expect(await button(page, 'Import').isDisabled()).toBe(true);
  await button(page, 'Day first').click();
  await page.getByLabel('Type of zip').selectOption('keyword');
  await page.getByLabel('Name of zip').fill('postcode');
  await page.keyboard.press('Enter');
  await page.getByLabel('Type of postcode').waitFor();
  await button(page, 'Import').click();
  await chartDrawn(page);
  const aggs = { first: { min: { field: 'sold' } }, codes: { terms: { field: 'postcode' } } };
  expect((await server.request('POST', '/sales-2025/_search', { aggs })).aggregations).toMatchObject({
    first: { value: Date.UTC(2025, 1, 1) },
    codes: { buckets: [{ key: '50667' }, { key: '53111' }] },
  });
});

test('a dropped file has a report, from which a column is imported as a number anyway', async ({
  server,
  openWindow,
}) => {
  const page = await openWindow();
  await page.getByText('Start with a file').waitFor();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(
      new File(['make,price\nFord,10\nFord,20\nKia,12\nKia,tbd\nKia,1,extra\n'], 'cars.csv'),
    );
    return transfer;
  });
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await button(page, 'Import').click();
  await button(page, 'View the report').click();
  await page.getByRole('cell', { name: '6', exact: true }).waitFor();
  await screenshot(page, 'import-report');
  await button(page, 'Import as double anyway…').click();
  await button(page, 'Import').click();
  const priceType = async () =>
    (await server.request('GET', '/cars/_mapping')).cars.mappings.properties.price.type;
  await expect.poll(priceType).toBe('double');
});

test('a file is appended only to a dataset that the user chooses', async ({ server, openWindow }) => {
  await server.importFile('cars', 'cars.csv', 'make,price\nFord,10\n');
  const page = await openWindow();
  await choose(page, 'more.csv', 'make,price\nKia,12\n');
  await page.getByText('Append to').click();
  await page.getByRole('cell', { name: 'Kia' }).waitFor();
  expect(await button(page, 'Import').isDisabled()).toBe(true);
  await page.getByLabel('Dataset', { exact: true }).selectOption('cars');
  await button(page, 'Import').click();
  await chartDrawn(page);
  expect((await server.request('GET', '/cars/_count')).count).toBe(2);
});

test('a cancelled import returns to its preview, and leaves no dataset', async ({ server, openWindow }) => {
  const page = await openWindow();
  const file = await server.request(
    'POST',
    '/_app/files?name=big.csv',
    `make,price\n${'Ford,10\n'.repeat(2_000_000)}`,
  );
  // As `aggscope open big.csv big.csv ...` hands them over.
  await page.goto('about:blank');
  await page.goto(`${server.pageAddress}#files=${encodeURIComponent(JSON.stringify(Array(50).fill(file)))}`);
  await button(page, 'Import').click();
  await page.getByText(/rows · /).waitFor();
  await screenshot(page, 'import-progress');
  await button(page, 'Cancel').click();
  await page.getByRole('cell', { name: 'Ford' }).first().waitFor();
  expect(page.url()).toBe(`${server.origin}/_app/`);
  await expect.poll(() => globSync('indices/*', { cwd: server.dataDir })).toEqual([]);
  expect(await server.request('GET', '/_app/datasets')).toEqual([]);
});
