import { search } from '../../client/routes.ts';
import { isDashboard } from '../dashboards/dashboard.ts';
import { printJson } from '../request/print.ts';
import { activeTab, openTab, selectTab, useTabs } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';
import { candidatesOf, firstChart, measuring, overTime, type Measures } from './firstChart.ts';
import type { Bucket } from './profile.ts';
import { describeDataset, refreshDatasets } from './store.ts';

/** Opens a tab on a first chart of the dataset, which may have been imported a moment ago. */
export async function openDataset(name: string): Promise<void> {
  await refreshDatasets();
  const candidates = candidatesOf((await describeDataset(name)).fields);
  const aggs = Object.fromEntries(candidates.map(measuring).entries());
  const { aggregations } = await search<Record<number, Measures>>(name, { size: 0, aggs });
  const measured = candidates.map((candidate, at) => ({ ...candidate, ...aggregations?.[at] }));
  const time = overTime(measured);
  const counted = time && (await search<{ time: { buckets: Bucket[] } }>(name, { size: 0, aggs: { time } }));
  const request = firstChart(
    measured,
    counted?.aggregations?.time.buckets.map(({ doc_count }) => doc_count),
  );
  openTab({ name, dataset: name, text: printJson(request), settings: {} });
}

/** Goes to the dataset's latest request, or opens its first. */
export async function showDataset(name: string): Promise<void> {
  const fits = (tab?: Tab) => tab?.dataset === name && !isDashboard(tab);
  const tab = [...useTabs.getState().tabs, activeTab()].findLast(fits);
  if (tab) selectTab(tab.id);
  else await openDataset(name);
}
