import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { test as base } from 'vitest';
import { launchChromium } from './chromium.ts';
import { ROOT, startServer, type Server } from './server.ts';

interface Fixtures {
  browser: Browser;
  /** A server with an empty data folder. */
  server: Server;
  /** Opens the window. An uncaught error or a breach of the content security policy in it fails the test. */
  openWindow: (options?: BrowserContextOptions) => Promise<Page>;
}

/**
 * ```ts
 * test('a sample is listed', async ({ server, openWindow }) => {
 *   await server.importSample('car-sales');
 *   const page = await openWindow();
 *   await expect.poll(() => page.getByText('car-sales').count()).toBeGreaterThan(0);
 * });
 * ```
 */
export const test = base.extend<Fixtures>({
  browser: [
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
    async ({}, provide) => {
      await using browser = await launchChromium();
      await provide(browser);
    },
    { scope: 'file' },
  ],
  // oxlint-disable-next-line no-empty-pattern -- as above
  server: async ({}, provide) => {
    const server = await startServer();
    await provide(server);
    await server.stop();
  },
  openWindow: async ({ browser, server, task }, provide) => {
    const pages: Page[] = [];
    const faults: string[] = [];
    await provide(async (options) => {
      const page = await browser.newPage({
        viewport: { width: 1440, height: 900 },
        locale: 'en-US',
        timezoneId: 'UTC',
        reducedMotion: 'reduce',
        ...options,
      });
      pages.push(page);
      watchForFaults(page, faults);
      page.setDefaultTimeout(15_000);
      await page.goto(server.pageAddress);
      return page;
    });
    for (const page of pages) {
      if (task.result?.state === 'fail')
        await screenshot(page, `failed-${task.name.replaceAll(/\W+/g, '-')}`);
      await page.close();
    }
    if (faults.length > 0) throw new Error(`The page reported:\n${faults.join('\n')}`);
  },
});

export function watchForFaults(page: Page, faults: string[]) {
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
}

/** Saves `test-results/<name>.png`. */
export async function screenshot(page: Page, name: string) {
  await page.screenshot({ path: join(ROOT, 'test-results', `${name}.png`), animations: 'disabled' });
}

/** Waits until a chart has been drawn. */
export const chartDrawn = (page: Page) => page.locator('figure[data-chart-type] svg text').first().waitFor();
