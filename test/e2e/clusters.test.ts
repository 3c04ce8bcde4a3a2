import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { borrowIndex, visits } from '../engine/cluster/sides.ts';
import { ndjson } from '../engine/harness.ts';
import { OPENSEARCH_URL, withOpenSearch } from '../opensearch.ts';
import { screenshot, test } from './harness/window.ts';

async function choose(page: Page, dataset: string, item: string) {
  await page.getByRole('button', { name: `More for ${dataset}`, exact: true }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

withOpenSearch('the window', () => {
  test('connects, pushes, charts, compares and pulls', async ({ server, openWindow }) => {
    await using index = borrowIndex();
    const there = `prod:${index.name}`;
    await server.importFile('visits', 'visits.ndjson', ndjson(visits(3000)));
    const page = await openWindow();
    const dialog = page.getByRole('dialog');

    await page.getByRole('button', { name: 'Clusters' }).click();
    await dialog.getByLabel('Address').fill(OPENSEARCH_URL);
    await dialog.getByLabel('Name').fill('prod');
    await dialog.getByText('Password').click();
    await dialog.getByText('Certificates and timeout').click();
    await screenshot(page, 'cluster-connect');
    await dialog.getByRole('button', { name: 'Connect' }).click();
    await dialog.getByText(/OpenSearch \d/).waitFor();
    await screenshot(page, 'cluster-list');
    await dialog.getByRole('button', { name: 'Done' }).click();

    await choose(page, 'visits', 'Push to a cluster');
    await dialog.getByLabel('Index').fill(index.name);
    await dialog.getByLabel('Shards').fill('3');
    await screenshot(page, 'cluster-push');
    await dialog.getByRole('button', { name: 'Push' }).click();
    await dialog.getByText(`3,000 documents copied to ${there}`).waitFor();
    await screenshot(page, 'cluster-pushed');
    await dialog.getByRole('button', { name: 'Open it' }).click();
    await page.getByText('Count per 12 hours').first().waitFor();
    await screenshot(page, 'cluster-chart');

    await index.call('PUT', '/_doc/extra?refresh', { at: '2026-01-05', color: 'red' });
    await page.getByRole('menuitem', { name: 'Request', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Compare with a cluster' }).click();
    await dialog.getByLabel('On this computer').click();
    await page.getByRole('option', { name: 'visits' }).click();
    const total = dialog.getByRole('row', { name: 'Matching documents' });
    expect(await total.innerText()).toMatch(/3,000\s+3,001.*Different data/s);
    await screenshot(page, 'cluster-compare');
    await dialog.getByRole('button', { name: 'Close' }).click();

    await choose(page, there, 'Pull to this computer');
    await dialog.getByLabel('New dataset').fill('back');
    await dialog.getByText('3,001 documents will be copied').waitFor();
    await dialog.getByRole('button', { name: 'Pull' }).click();
    await dialog.getByText('3,001 documents copied to back').waitFor();
    expect((await server.request('GET', '/back/_count')).count).toBe(3001);
  });
});
