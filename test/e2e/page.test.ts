import { createServer } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { expect } from 'vitest';
import { test } from './harness/window.ts';

test('the browser trades the token for a cookie that no script can read', async ({ server, openWindow }) => {
  const page = await openWindow();
  expect(page.url()).toBe(`${server.origin}/_app/`);
  const [cookie] = await page.context().cookies();
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Strict' });
  expect(cookie.value).not.toContain(server.token);
  const response = await page.reload();
  expect(response?.status()).toBe(200);
  expect(response?.headers()['content-security-policy']).toContain("default-src 'self'");
});

test('a page on another loopback port gets nowhere, though the browser adds our cookie', async ({
  server,
  openWindow,
}) => {
  const page = await openWindow();
  const other = createServer((_request, response) => response.end('<p>another page</p>')).listen(
    0,
    '127.0.0.1',
  );
  await once(other, 'listening');
  await page.goto(`http://127.0.0.1:${(other.address() as AddressInfo).port}/`);
  other.close().closeAllConnections();
  const target = `${server.origin}/_app/samples/orders`;
  const [response] = await Promise.all([
    page.waitForResponse(target),
    page.evaluate((action) => {
      document.body
        .appendChild(Object.assign(document.createElement('form'), { action, method: 'POST' }))
        .submit();
    }, target),
  ]);
  expect(response.status()).toBe(403);
});
