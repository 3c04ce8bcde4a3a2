import { readFile } from 'node:fs/promises';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';
import { screenshot, test } from './harness/window.ts';

const SALES = [
  ['2024-01-10', '東京', 'tea', 1200.5],
  ['2024-01-20', '東京', 'rice', 300],
  ['2024-02-05', '東京', 'tea', 50],
  ['2024-02-15', '=1+1', 'tea', -150],
  ['2024-03-01', '<img src=x>', 'rice', 70],
  ['2024-04-09', '<img src=x>', 'rice', 10],
].map(([sold, shop, item, amount]) => ({ sold, shop, item, amount }));

const BY_SHOP = { shop: { terms: { field: 'shop' }, aggs: { total: { sum: { field: 'amount' } } } } };
const BY_MONTH = {
  month: {
    date_histogram: { field: 'sold', calendar_interval: 'month' },
    aggs: { item: { terms: { field: 'item' } } },
  },
};

/** Opens the window on a tab that holds `request`. */
async function openRequest(server, openWindow, request) {
  await server.request(
    'POST',
    '/sales/_bulk?refresh',
    SALES.map((sale) => `{"index":{}}\n${JSON.stringify(sale)}\n`).join(''),
  );
  const text = JSON.stringify({ size: 0, ...request }, null, 2);
  await server.request('PUT', '/_app/saved/tabs/one', {
    name: 'Sales',
    dataset: 'sales',
    text,
    settings: {},
    opened: 0,
    active: true,
  });
  const page = await openWindow({ permissions: ['clipboard-read', 'clipboard-write'] });
  await page.locator('figure svg text').first().waitFor();
  return page;
}

async function choose(page, menu, item) {
  await page.getByRole('button', { name: menu, exact: true }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

async function savePicture(page, ...choices) {
  await choose(page, 'Export', 'Export as PNG or SVG');
  const dialog = page.getByRole('dialog');
  await dialog.getByAltText('Preview').waitFor();
  for (const choice of choices) await dialog.getByText(choice, { exact: true }).click();
  await screenshot(page, 'charts-export');
  return downloaded(page, () => dialog.getByRole('button', { name: 'Save' }).click());
}

const textsIn = (page, svg) =>
  page.evaluate(
    (source) =>
      [...new DOMParser().parseFromString(source, 'image/svg+xml').querySelectorAll('text, parsererror')].map(
        (node) => node.textContent,
      ),
    svg.toString(),
  );

const labelsOf = (figure) => figure.locator('svg text').allTextContents();

/** The middle of a chart's bar, counted among those of the first colour. */
async function barOf(figure, at) {
  const { x, y, width, height } = await figure.locator('svg path[fill="#4f6bed"]').nth(at).boundingBox();
  return [x + width / 2, y + height / 2];
}

test('a chart leaves as a PNG, as an SVG and on the clipboard, with its title and filters', async ({
  server,
  openWindow,
}) => {
  const page = await openRequest(server, openWindow, {
    query: { range: { amount: { lt: 5000 } } },
    aggs: BY_SHOP,
  });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.getByRole('button', { name: 'Chart settings' }).click();
  await page.getByLabel('Title', { exact: true }).fill('Takings');
  await expect.poll(() => labelsOf(page.locator('figure'))).toContain('Takings');
  await screenshot(page, 'charts-settings');
  await page.keyboard.press('Escape');

  const png = await savePicture(page, '3×');
  const image = await loadImage(png.bytes);
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
  expect([png.name, image.width, pixels[0]]).toEqual(['takings.png', 3600, 0xffffffff]);
  expect(pixels.filter((pixel) => pixel === 0xffed6b4f).length).toBeGreaterThan(pixels.length / 50);

  const svg = await savePicture(page, 'SVG');
  expect(await textsIn(page, svg.bytes)).toEqual(
    expect.arrayContaining(['Takings', 'sales · amount: < 5000', '東京', '<img src=x>', '-150']),
  );

  await choose(page, 'Export', 'Copy as a picture');
  await page.getByText('The picture is copied.').waitFor();
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);
});

test('a table leaves as it is sorted, as CSV, as JSON and on the clipboard', async ({
  server,
  openWindow,
}) => {
  const page = await openRequest(server, openWindow, { aggs: BY_SHOP });
  await page.mouse.move(...(await barOf(page.locator('figure'), 1)));
  await page.locator('figure div', { hasText: /^<img src=x>$/ }).waitFor();
  await screenshot(page, 'charts-tooltip');
  await page.getByText('Table', { exact: true }).click();
  await page.getByRole('columnheader', { name: 'Total amount' }).click({ clickCount: 2 });
  await screenshot(page, 'charts-table');

  const csv = await downloaded(page, () => choose(page, 'Export', 'Export table as CSV'));
  expect(csv.bytes.toString()).toBe(
    "\uFEFFshop,doc_count,total\r\n'=1+1,1,-150\r\n<img src=x>,2,80\r\n東京,3,1550.5\r\n",
  );
  const json = await downloaded(page, () => choose(page, 'Export', 'Export table as JSON'));
  expect(JSON.parse(json.bytes.toString())[0]).toEqual({ shop: '=1+1', doc_count: 1, total: -150 });

  await page.getByRole('cell', { name: '1,550.50' }).click();
  await page.keyboard.press('ControlOrMeta+C');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^shop\tdoc_count\ttotal\r?\n.*東京\t3\t1550.5/s,
  );
  await choose(page, '=1+1', 'Exclude this');
  await page.getByText('2 rows').waitFor();
  await page.getByText('JSON', { exact: true }).last().click();
  await page.getByRole('document', { name: 'Response' }).getByText('"hits"').first().waitFor();
  await screenshot(page, 'charts-json');
});

test('every matching document leaves as CSV and as NDJSON', async ({ server, openWindow }) => {
  const page = await openRequest(server, openWindow, { query: { term: { item: 'tea' } }, aggs: BY_SHOP });
  const teas = SALES.filter(({ item }) => item === 'tea');
  const ndjson = await downloaded(page, () => choose(page, 'Export', 'documents as NDJSON'));
  expect(
    ndjson.bytes
      .toString()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(teas);
  const csv = await downloaded(page, () => choose(page, 'Export', 'documents as CSV'));
  expect(parse(csv.bytes, { bom: true, columns: true, cast: true })).toEqual(
    teas.map((sale) => ({ ...sale, shop: sale.shop.replace('=', "'=") })),
  );
});

test('a legend entry filters, and a drag zooms', async ({ server, openWindow }) => {
  const page = await openRequest(server, openWindow, { aggs: BY_MONTH });
  const figure = page.locator('figure');
  const { x, y } = await figure.locator('svg text', { hasText: 'rice' }).boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await screenshot(page, 'charts-pick');
  await page.getByRole('menuitem', { name: 'Exclude this' }).click();
  await expect.poll(() => labelsOf(figure)).not.toContain('rice');

  const box = await figure.boundingBox();
  await page.mouse.move(box.x + box.width * 0.2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.3, box.y + box.height / 2, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => figure.getAttribute('aria-label')).not.toContain('month');
  await page.getByRole('button', { name: '1 document' }).waitFor();
});

test('on a dashboard a click filters the other charts, and the whole is saved and exported', async ({
  server,
  openWindow,
}) => {
  const page = await openRequest(server, openWindow, { aggs: { ...BY_SHOP, ...BY_MONTH } });
  await screenshot(page, 'charts-several');
  await page.getByRole('button', { name: 'Pin to a dashboard' }).first().click();
  await page.getByRole('menuitem', { name: 'New dashboard' }).click();
  await page.getByRole('list', { name: 'Datasets' }).getByText('sales', { exact: true }).click();
  await page.getByRole('button', { name: 'Pin to a dashboard' }).last().click();
  await page.getByRole('menuitem', { name: 'Dashboard 1' }).click();

  const [shops, months] = ['Total amount by shop', 'Count per month by item'].map((name) =>
    page.getByRole('region', { name: 'Dashboard' }).getByRole('figure', { name }),
  );
  await expect.poll(() => labelsOf(months)).toContain('Apr');
  await page.mouse.click(...(await barOf(shops, 0)));
  await page.getByRole('menuitem', { name: 'Keep only this' }).click();
  await expect.poll(() => labelsOf(months)).not.toContain('Apr');
  expect(await labelsOf(shops)).toContain('=1+1');
  await screenshot(page, 'charts-dashboard');

  const { width } = await shops.boundingBox();
  await page.getByRole('button', { name: 'Resize' }).first().hover();
  await page.mouse.down();
  await page.mouse.move(1430, 600, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await shops.boundingBox()).width).toBeGreaterThan(1.9 * width);

  const svg = await savePicture(page, 'SVG');
  expect(await textsIn(page, svg.bytes)).toEqual(
    expect.arrayContaining([
      'Dashboard 1',
      'sales · shop: 東京',
      'Total amount by shop',
      'sold per month (UTC)',
    ]),
  );

  await page.getByRole('button', { name: 'Close Dashboard 1' }).click();
  await expect.poll(async () => (await server.request('GET', '/_app/saved/tabs')).length).toBe(1);
  await page.reload();
  await page.getByRole('list', { name: 'Dashboards' }).getByText('Dashboard 1').click();
  await expect.poll(async () => (await shops.boundingBox()).width).toBeGreaterThan(1.9 * width);
});
