import type { Page } from 'playwright-core';
import { expect } from 'vitest';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

/** Chooses a dataset in the sidebar, and waits for its first chart. */
export async function openDataset(page: Page, name: string) {
  await page.getByRole('list', { name: 'Datasets' }).getByText(name, { exact: true }).click();
  await page.getByRole('figure').locator('svg text').first().waitFor();
}

/** Opens a field's profile and presses one of its buttons. */
export async function fromProfile(page: Page, field: string, action: string) {
  await page.getByRole('list', { name: 'Fields' }).getByText(field, { exact: true }).click();
  await button(page, action).click();
}

/** Shows the request as JSON, with the cursor in it. */
export async function focusEditor(page: Page) {
  await page.getByRole('region', { name: 'Request' }).getByText('JSON', { exact: true }).click();
  await page.locator('.view-line').first().click();
}

export async function paste(page: Page, text: string) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((content) => navigator.clipboard.writeText(content), text);
  await page.keyboard.press('ControlOrMeta+V');
}

export async function replaceRequest(page: Page, text: string) {
  await focusEditor(page);
  await page.keyboard.press('ControlOrMeta+A');
  await paste(page, text);
}

/** The request's whole text. The editor draws only the lines in view, so it is copied out. */
export async function requestText(page: Page) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'More for the request').click();
  await page.getByRole('menuitem', { name: 'Copy as Console' }).click();
  return (await page.evaluate(() => navigator.clipboard.readText())).replace(/^.*\n/, '');
}

/** Waits until the answer on the screen is current, and counts this many documents. */
export async function expectDocuments(page: Page, count: number) {
  const current = page.locator('[aria-label="Answer"][aria-busy="false"]');
  const status = current.getByRole('button', { name: /^[\d,]+ documents?$/ });
  await expect.poll(() => status.textContent()).toMatch(new RegExp(`^${count.toLocaleString('en')} `));
}

export const chartText = (page: Page) => page.getByRole('figure').locator('svg text').allTextContents();
