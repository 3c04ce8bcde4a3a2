import { expect } from 'vitest';
import { seriousFindings } from './harness/axe.ts';
import { screenshot, test } from './harness/window.ts';
import { button, expectDocuments, fromProfile, openDataset, replaceRequest } from './harness/workspace.ts';

const SALES = 'day,city,price\n2024-01-01,東京,5\n2024-01-02,東京,7\n2024-01-20,Oslo,9\n2024-02-01,Lima,11\n';

/** Each leads from the workspace to another screen, which Escape leaves. */
const SCREENS = {
  profile: (page) =>
    page
      .getByRole('list', { name: 'Fields' })
      .getByText('city')
      .click()
      .then(() => button(page, 'Keep 東京').waitFor()),
  time: (page) =>
    button(page, /UTC$/)
      .click()
      .then(() => button(page, 'Apply').waitFor()),
  grid: (page) =>
    button(page, '3 documents')
      .click()
      .then(() => button(page, 'Open row 1').click()),
  history: (page) =>
    button(page, 'History')
      .click()
      .then(() => page.getByRole('dialog').waitFor()),
  palette: (page) => page.keyboard.press('ControlOrMeta+K').then(() => page.getByRole('dialog').waitFor()),
  menu: (page) =>
    page
      .getByRole('menuitem', { name: 'File' })
      .click()
      .then(() => page.getByRole('menu').waitFor()),
};

test('axe finds nothing serious on any screen, light or dark', async ({ server, openWindow }) => {
  await server.importFile('sales', 'sales.csv', SALES);
  const page = await openWindow({ viewport: { width: 1280, height: 800 } });
  const findings = [];
  const inspect = async (screen) => {
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
      await screenshot(page, `${screen}-${colorScheme}`);
      findings.push(
        ...(await seriousFindings(page)).map((finding) => `${screen}, ${colorScheme}: ${finding}`),
      );
    }
  };

  await openDataset(page, 'sales');
  await fromProfile(page, 'city', 'Exclude Oslo');
  await expectDocuments(page, 3);
  for (const [screen, open] of Object.entries(SCREENS)) {
    await open(page);
    await inspect(screen);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  }
  await replaceRequest(page, '{ "size": 0, }');
  await button(page, 'Fix').waitFor();
  await inspect('mistake');
  expect(findings).toEqual([]);
});
