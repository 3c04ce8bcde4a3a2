import { create } from 'zustand';
import { naturalHeight, type Chart } from '../../../engine/charts/chart.ts';
import type { Tile } from '../../../engine/charts/settings.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { savedWork } from '../../client/routes.ts';
import { attempt } from '../../ui/notices.ts';
import { printJson } from '../request/print.ts';
import { closeTab, openTab, selectTab, updateTab, useTabs } from '../tabs/store.ts';
import { workOf, type Work } from '../tabs/tab.ts';
import { isDashboard, tilesOf } from './dashboard.ts';
import { COLUMNS, ROW_HEIGHT, sizeWithin } from './grid.ts';

/** A dashboard outlives its tab, under the same id. */
export interface Dashboard extends Work {
  readonly id: string;
}

const saved = savedWork<Work>('dashboards');

export const useDashboards = create<{ dashboards: readonly Dashboard[] }>(() => ({ dashboards: [] }));

/** Writes go one at a time, so that an older state never lands on a newer one. */
let writing: Promise<unknown> = Promise.resolve();

function write(action: string, work: () => Promise<unknown>): void {
  attempt(action, () => (writing = writing.then(work, work)));
}

const without = (id: string) =>
  useDashboards.getState().dashboards.filter((dashboard) => dashboard.id !== id);

function keep(id: string, work: Work): void {
  useDashboards.setState({ dashboards: [...without(id), { ...work, id }] });
  write('Saving the dashboard', () => saved.put(id, work));
}

/** Lists the saved dashboards, and from then on saves each change to an open one. */
export async function restoreDashboards(): Promise<void> {
  useDashboards.setState({ dashboards: (await saved.list()).map(({ id, value }) => ({ ...value, id })) });
  useTabs.subscribe(({ tabs }, before) => {
    for (const tab of tabs) if (isDashboard(tab) && !before.tabs.includes(tab)) keep(tab.id, workOf(tab));
  });
}

export function openDashboard(dashboard: Dashboard): void {
  if (useTabs.getState().tabs.some(({ id }) => id === dashboard.id)) selectTab(dashboard.id);
  else openTab(workOf(dashboard), dashboard.id);
}

export function deleteDashboard(id: string): void {
  closeTab(id);
  useDashboards.setState({ dashboards: without(id) });
  write('Deleting the dashboard', () => saved.remove(id));
}

export function changeTiles(id: string, change: (tiles: Tile[]) => Tile[]): void {
  const tab = useTabs.getState().tabs.find((open) => open.id === id);
  if (tab) updateTab(id, { settings: { tiles: change(tilesOf(tab)) } });
}

/** Adds a chart of `request` to a dashboard, or to a new one on `dataset`, and shows that. */
export function pin(chart: Chart, request: JsonObject, to: Dashboard | { dataset: string }): void {
  const columns = chart.type === 'tiles' && chart.measures.length > 2 ? COLUMNS : COLUMNS / 2;
  const rows = Math.min(naturalHeight(chart, columns * 100) / ROW_HEIGHT, 10);
  const text = printJson(request);
  const tile = {
    id: crypto.randomUUID(),
    text,
    panel: chart.panel.id,
    settings: chart.settings,
    ...sizeWithin({ columns, rows }),
  };
  if ('id' in to) {
    openDashboard(to);
    changeTiles(to.id, (tiles) => [...tiles, tile]);
  } else {
    const number = useDashboards.getState().dashboards.length + 1;
    openTab({ name: `Dashboard ${number}`, dataset: to.dataset, text: '{}', settings: { tiles: [tile] } });
  }
}
