import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { carSales } from '../../../engine/api/samples/car-sales.ts';
import { orders } from '../../../engine/api/samples/orders.ts';
import { webLogs } from '../../../engine/api/samples/web-logs.ts';

const share = <Row>(rows: Row[], holds: (row: Row) => boolean) => rows.filter(holds).length / rows.length;

test('a sample is the same each time', () => {
  expect([...carSales()]).toEqual([...carSales()]);
});

test('the web logs hold two weeks of requests, and one service has an outage', () => {
  const rows = [...webLogs()].map((line) => JSON.parse(line));
  expect(rows.length / 50_000).toBeCloseTo(1, 1);
  expect(new Set(rows.map((row) => row['@timestamp'].slice(0, 10))).size).toBe(14);
  expect([...new Set(rows.flatMap(Object.keys))].sort().join(' ')).toBe(
    '@timestamp bytes client_ip country latency_ms location message method path service status tags user_id',
  );
  expect(share(rows, (row) => 'user_id' in row)).toBeCloseTo(0.75, 1);
  const outage = rows.filter(({ status }) => status > 500);
  expect(outage.length).toBeGreaterThan(300);
  expect(new Set(outage.map((row) => `${row.service} ${row['@timestamp'].slice(0, 10)}`))).toEqual(
    new Set(['checkout 2026-03-10']),
  );
});

test('electric cars gain from one year to the next', () => {
  const rows = parse<Record<string, string>>([...carSales()].join('\n'), { columns: true });
  const electric = (year: string) =>
    share(
      rows.filter(({ sold }) => sold.startsWith(year)),
      ({ fuel }) => fuel === 'electric',
    );
  expect(electric('2025')).toBeGreaterThan(1.5 * electric('2024'));
});

test('an order totals its items, and kettles come back', () => {
  const rows = [...orders()].map((line) => JSON.parse(line));
  const worth = (items: { price: number; quantity: number }[]) =>
    items.reduce((sum, item) => sum + item.price * item.quantity, 0);
  expect(share(rows, ({ total, items }) => Math.abs(total - worth(items)) < 0.005)).toBe(1);
  const returned = (orders: typeof rows) => share(orders, ({ status }) => status === 'returned');
  expect(returned(rows.filter((row) => JSON.stringify(row).includes('kettle')))).toBeGreaterThan(
    3 * returned(rows),
  );
  expect(new Set(rows.map(({ customer }) => customer.country)).size).toBe(7);
});
