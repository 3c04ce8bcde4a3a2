import { expect } from 'vitest';
import { seriousFindings } from './harness/axe.ts';
import { screenshot, test } from './harness/window.ts';
import { button, expectDocuments, openDataset, paste, requestText } from './harness/workspace.ts';

const card = (page, name) =>
  page.getByRole('region', { name: 'Request' }).getByRole('group', { name, exact: true });
const head = (page, name) => card(page, name).getByRole('button').first();
const field = (page, name) => page.getByRole('list', { name: 'Fields' }).getByText(name, { exact: true });
const box = (page, name) => page.getByRole('region', { name: 'Request' }).getByLabel(name, { exact: true });

async function pick(page, label, choice) {
  await box(page, label).click();
  await page.getByRole('option', { name: choice, exact: true }).click();
}

async function fromMenu(page, name, item) {
  await button(page, `More for ${name}`).click();
  await page.getByRole('menuitem', { name: item }).click();
}

const tableRows = (page) =>
  page
    .getByRole('region', { name: 'Results' })
    .locator('tbody tr[aria-rowindex]')
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.children]
          .map(({ textContent }) => textContent)
          .join('|')
          .replace(/\|$/, ''),
      ),
    );

const showTable = (page) =>
  page.getByRole('region', { name: 'Results' }).getByText('Table', { exact: true }).click();

/** As Excel saves it. Eleven customers order often and little, so the two who matter are not in the top ten. */
const SALES = `\uFEFF${[
  'Date,Region,Customer,Revenue',
  ...Array.from(
    { length: 33 },
    (_, row) => `2024-0${1 + (row % 3)}-15,North,Small ${Math.floor(row / 3)},10`,
  ),
  '2024-01-03,South,"Müller, GmbH",500',
  '2024-02-20,South,"Müller, GmbH",800',
  '2024-03-28,South,Okada,600',
].join('\r\n')}\r\n`;

test('a sales file gives monthly change by region, then the big customers, and undo goes back', async ({
  openWindow,
}) => {
  const page = await openWindow();
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'sales.csv', mimeType: '', buffer: Buffer.from(SALES) });
  await button(page, 'Import').click();
  await expectDocuments(page, 36);
  await showTable(page);

  await head(page, 'over_time').click();
  await pick(page, 'Interval', 'month');
  await field(page, 'Region').dragTo(head(page, 'over_time'));
  await field(page, 'Revenue').dragTo(button(page, 'Add a metric in by_Region'));
  await fromMenu(page, 'total_Revenue', 'Change from previous period');
  const monthly = [
    'North|33|Jan 2024|11|110|',
    'North|33|Feb 2024|11|110|0',
    'North|33|Mar 2024|11|110|0',
    'South|3|Jan 2024|1|500|',
    'South|3|Feb 2024|1|800|300',
    'South|3|Mar 2024|1|600|-200',
  ];
  await expect.poll(() => tableRows(page)).toEqual(monthly);
  const before = await requestText(page);

  await head(page, 'by_Region').click();
  await pick(page, 'Field', 'Customer');
  await field(page, 'Revenue').dragTo(button(page, 'Add a metric in by_Customer'));
  await fromMenu(page, 'by_Customer', 'Keep buckets where…');
  await page.getByText('The size of by_Customer is now 1,000').waitFor();
  await box(page, 'Threshold').fill('550');
  const customers = async () => [...new Set((await tableRows(page)).map((row) => row.split('|')[0]))];
  await expect.poll(customers).toEqual(['Müller, GmbH', 'Okada']);

  for (let step = 0; step < 4; step++) await button(page, 'Undo').click();
  await expect.poll(() => tableRows(page)).toEqual(monthly);
  expect(await requestText(page)).toBe(before);
});

const PRODUCTION = `{
  "size": 0,
  // from the weekly report
  "aggregations": {
    "weeks": {
      "meta": { "report": 9007199254740993 },
      "date_histogram": { "field": "ordered_at",   "interval": "year" },
      "aggs": { "items": {
        "nested": { "path": "items" },
        "aggs": { "products": {
          "terms": { "size": 5, /* top few */ "field": "items.product", "order": { "spent": "desc" } },
          "aggs": {
            "spent": { "sum": { "field": "items.price", "missing": 0.50 } },
            "any": { "bucket_selector": { "buckets_path": { "s": "spent" }, "script": "params.s > 1" } }
          }
        } }
      } }
    }
  }
}`;

const ORDERS = ['a', 'b', 'c', 'd', 'e', 'f'].map((product, at) =>
  JSON.stringify({
    ordered_at: `2024-05-0${at + 1}`,
    items: [
      { product, price: at + 2.5 },
      { product: 'gift', price: 0.1 },
    ],
  }),
);

async function openProduction({ server, openWindow }, options?) {
  await server.request('PUT', '/orders', { mappings: { properties: { items: { type: 'nested' } } } });
  await server.request(
    'POST',
    '/orders/_bulk?refresh',
    ORDERS.map((order) => `{"index":{}}\n${order}\n`).join(''),
  );
  const page = await openWindow(options);
  await openDataset(page, 'orders');
  await paste(
    page,
    `curl 'https://example.com/orders/_search' -H 'Content-Type: application/json' -d '${PRODUCTION}'`,
  );
  await card(page, 'any').waitFor();
  return page;
}

test('a pasted request is a tree, and changing one size changes only that value', async ({
  server,
  openWindow,
}) => {
  const page = await openProduction({ server, openWindow });
  await showTable(page);
  for (const name of ['weeks', 'items', 'spent', 'any', 'products']) await head(page, name).click();
  expect(await requestText(page)).toBe(PRODUCTION);

  await box(page, 'Size').fill('2');
  await card(page, 'products').getByText('The pipeline any sees only the first 2 buckets').waitFor();
  const products = async () => (await tableRows(page)).map((row) => row.split('|')[3]);
  await expect.poll(products).toEqual(['f', 'e', 'Other']);
  expect(await requestText(page)).toBe(PRODUCTION.replace('"size": 5', '"size": 2'));
});

test('terms are included from a list of values, and excluded by a pattern', async ({
  server,
  openWindow,
}) => {
  await server.importFile('sales', 'sales.csv', 'city\nOslo\nOslo\noslo\n"Bonn, DE"\nRome\n');
  const page = await openWindow();
  await openDataset(page, 'sales');
  await showTable(page);
  await head(page, 'by_city').click();
  await button(page, 'More options').click();

  await pick(page, 'Include', 'Oslo');
  await page.keyboard.type('oslo\nBonn, DE\n');
  await page.keyboard.press('Tab');
  await expect.poll(() => tableRows(page)).toEqual(['Oslo|2', 'Bonn, DE|1', 'oslo|1']);
  await box(page, 'Form of Exclude').getByText('Pattern').click();
  await box(page, 'Exclude').fill('.slo');
  await expect.poll(() => tableRows(page)).toEqual(['Bonn, DE|1']);
  expect(JSON.parse(await requestText(page)).aggs.by_city.terms).toMatchObject({
    include: ['Oslo', 'oslo', 'Bonn, DE'],
    exclude: '.slo',
  });
});

test('the tree is rearranged by keyboard and by dragging, and shows the engine’s error on its card', async ({
  server,
  openWindow,
}) => {
  const page = await openProduction({ server, openWindow });
  const inside = (name) =>
    page
      .getByRole('list', { name: `Inside ${name}` })
      .locator('> li > [role=group]')
      .evaluateAll((cards) => cards.map(({ ariaLabel }) => ariaLabel));

  await fromMenu(page, 'spent', 'Rename');
  await expect.poll(() => page.locator('input:focus').inputValue()).toBe('spent');
  await page.keyboard.type('paid\n');
  expect(await requestText(page)).toBe(PRODUCTION.replaceAll('spent', 'paid'));

  await head(page, 'paid').focus();
  for (const key of ['ControlOrMeta+D', 'Alt+ArrowUp']) await page.keyboard.press(key);
  expect(await inside('products')).toEqual(['paid_2', 'paid', 'any']);
  for (const key of ['ArrowDown', 'Delete']) await page.keyboard.press(key);
  await card(page, 'any').getByText('no aggregation here is named [paid]').waitFor();

  await head(page, 'paid_2').dragTo(head(page, 'items'));
  expect(await inside('items')).toEqual(['products', 'paid_2']);
  await button(page, 'Add a metric in products').press('Enter');
  await page.getByLabel('Find a metric').fill('max');
  await page.keyboard.press('Enter');
  await head(page, 'any').click();
  await pick(page, 'Path of s', 'max_items_price');
  await expect.poll(() => page.getByRole('region', { name: 'Answer' }).getByRole('alert').count()).toBe(0);
});

test('axe finds nothing serious in the builder, light or dark', async ({ server, openWindow }) => {
  const page = await openProduction({ server, openWindow }, { viewport: { width: 1280, height: 800 } });
  const findings = [];
  const inspect = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    findings.push(...(await seriousFindings(page)));
    await screenshot(page, `builder-${colorScheme}`);
  };
  await button(page, 'Add a bucket at the top').click();
  await page.getByRole('option', { name: /^Filters/ }).click();
  await card(page, 'filters').getByText('Condition').click();
  await inspect('dark');
  await head(page, 'products').click();
  await button(page, 'More options').click();
  await button(page, 'Add a pipeline in products').click();
  await inspect('light');
  await inspect('dark');
  expect(findings).toEqual([]);
});
