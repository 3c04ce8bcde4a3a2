import { Random, rounded } from '../../../engine/api/samples/random.ts';
import { between, by, generated, metric, statsOf, terms, top, typed, type Table } from './table.ts';

const START = Date.UTC(2022, 0, 1);
const REGIONS = 'north south east west central coast islands online'.split(' ');
const TAGS = 'bulk clearance express fragile gift member promo repeat'.split(' ');

function* lines(rows: number) {
  const random = new Random(23);
  const some = <Item>(least: number, most: number, make: () => Item) =>
    Array.from({ length: random.between(least, most) }, make);
  for (let row = 0; row < rows; row++) {
    yield JSON.stringify({
      sold: new Date(START + random.between(0, 3 * 365 * 86_400) * 1000).toISOString(),
      region: random.pick(REGIONS),
      country: `C${Math.floor(60 * random.share() ** 2)}`,
      product: `P-${Math.floor(20_000 * random.share() ** 2)}`,
      customer: random.between(1, rows / 2.8) * 977,
      quantity: random.between(1, 20),
      price: rounded(random.around(40, 0.7), 2),
      margin: random.normal() * 0.1 + 0.25,
      returned: random.chance(0.04),
      tags: [...new Set(some(0, 3, () => random.pick(TAGS)))],
      lines: some(1, 2, () => ({ sku: `S${random.between(1, 500)}`, units: random.between(1, 9) })),
    });
  }
}

const lineItems = { type: 'nested', properties: typed({ keyword: 'sku', long: 'units' }) };

/** Sales in random order, as NDJSON: full-precision doubles, several-valued and nested fields. */
export const sales: Table = {
  name: 'sales',
  file: (rows) => generated(`sales-${rows}.ndjson`, () => lines(rows)),
  mapping: { lines: lineItems },
  serverMapping: {
    ...typed({
      date: 'sold',
      keyword: 'region country product tags',
      long: 'customer quantity',
      double: 'price margin',
      boolean: 'returned',
    }),
    lines: lineItems,
  },
  changes: { deleted: ['quantity', 20], updated: ['price', 40], number: 'quantity' },
  questions: {
    'stats of doubles': (r) => ({
      query: between('price', { gte: r / 10 }),
      aggs: metric('stats', 'margin'),
      sql: `SELECT ${statsOf('margin')} FROM sales WHERE price >= ${r / 10}`,
    }),
    'terms > avg of doubles': (r) => ({
      aggs: terms('country', 20 + r, metric('avg', 'margin')),
      sql: top('country', 20 + r, 'sales', 'avg(margin)'),
    }),
    'products by revenue': (r) => ({
      aggs: terms('product', 10 + r, metric('sum', 'price'), { sum: 'desc' }),
      sql: top('product', 10 + r, 'sales', 'sum(price)', '3'),
    }),
    'a million customers by revenue': (r) => ({
      aggs: terms('customer', 10 + r, metric('sum', 'price'), { sum: 'desc' }),
      sql: top('customer', 10 + r, 'sales', 'sum(price)', '3'),
    }),
    'months > terms > sum': (r) => ({
      query: between('price', { gte: 5 + r }),
      aggs: by(
        'date_histogram',
        { field: 'sold', calendar_interval: 'month' },
        terms('region', 10, metric('sum', 'price')),
      ),
      sql: `SELECT epoch_ms(date_trunc('month', sold)), region, count(*), sum(price) FROM sales WHERE price >= ${5 + r} GROUP BY 1, 2`,
    }),
    'four levels': (r) => ({
      query: between('quantity', { lte: 20 - (r % 3) }),
      aggs: terms(
        'region',
        10,
        terms(
          'country',
          100,
          terms('returned', 2, by('histogram', { field: 'quantity', interval: 5 }, metric('max', 'price'))),
        ),
      ),
      sql: `SELECT region, country, returned::INT, quantity // 5 * 5, count(*), max(price) FROM sales
        WHERE quantity <= ${20 - (r % 3)} GROUP BY 1, 2, 3, 4`,
    }),
    'ranges > avg': (r) => ({
      aggs: by(
        'range',
        {
          field: 'price',
          ranges: [
            { key: 'a', to: 20 + r },
            { key: 'b', from: 20 + r, to: 80 },
            { key: 'c', from: 80 },
          ],
        },
        metric('avg', 'quantity'),
      ),
      sql: `SELECT CASE WHEN price < ${20 + r} THEN 'a' WHEN price < 80 THEN 'b' ELSE 'c' END, count(*), avg(quantity) FROM sales GROUP BY 1`,
    }),
    'histogram of doubles': (r) => ({
      aggs: by('histogram', { field: 'margin', interval: 0.01 + r / 1000 }),
      sql: `SELECT floor(margin / ${0.01 + r / 1000}::DOUBLE) * ${0.01 + r / 1000}::DOUBLE, count(*) FROM sales GROUP BY 1`,
    }),
    'terms > percentiles of doubles': (r) => ({
      aggs: terms('region', 10, metric('percentiles', 'margin', { percents: [50, 80 + r] })),
      sql: top('region', 10, 'sales', `quantile_cont(margin, [0.5, ${(80 + r) / 100}])`),
    }),
    'terms > distinct customers': (r) => ({
      aggs: terms('country', 20 + r, metric('cardinality', 'customer')),
      sql: top('country', 20 + r, 'sales', 'count(DISTINCT customer)'),
    }),
    'top products > distinct customers': (r) => ({
      aggs: terms('product', 10 + r, metric('cardinality', 'customer')),
      sql: top('product', 10 + r, 'sales', 'count(DISTINCT customer)'),
    }),
    'several tags > sum': (r) => ({
      aggs: terms('tags', 4 + r, metric('sum', 'quantity')),
      sql: top('tag', 4 + r, '(SELECT unnest(tags) AS tag, quantity FROM sales)', 'sum(quantity)'),
    }),
    'nested > terms > sum': (r) => ({
      aggs: by('nested', { path: 'lines' }, terms('lines.sku', 10 + r, metric('sum', 'lines.units'))),
      sql: top('line.sku', 10 + r, '(SELECT unnest(lines) AS line FROM sales)', 'sum(line.units)'),
    }),
    'terms > scripted sum': (r) => ({
      aggs: terms('region', 10, {
        revenue: {
          sum: { script: { source: "doc['price'].value * doc['quantity'].value + params.r", params: { r } } },
        },
      }),
      sql: top('region', 10, 'sales', `sum(price * quantity + ${r})`),
    }),
    'terms > top hit': (r) => ({
      aggs: terms('country', 20 + r, {
        best: { top_hits: { size: 1, sort: [{ margin: 'desc' }], _source: ['product'] } },
      }),
      sql: top('country', 20 + r, 'sales', 'arg_max(product, margin)'),
    }),
    composite: (r) => ({
      aggs: by(
        'composite',
        {
          size: 100 + r,
          sources: ['country', 'product'].map((field) => ({ [field]: { terms: { field } } })),
        },
        metric('sum', 'price'),
      ),
      sql: `SELECT country, product, count(*), sum(price) FROM sales GROUP BY 1, 2 ORDER BY 1, 2 LIMIT ${100 + r}`,
    }),
  },
};
