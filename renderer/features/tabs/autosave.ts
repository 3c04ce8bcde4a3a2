import { savedWork } from '../../client/routes.ts';
import { attempt } from '../../ui/notices.ts';
import { useTabs } from './store.ts';
import { workOf, type Tab, type Work } from './tab.ts';

/** Each tab is saved apart from the others, so that two windows never overwrite each other's. */
const savedTabs = savedWork<Work & { opened: number; active: boolean }>('tabs');

const DELAY_MILLIS = 250;

/** Brings back the tabs of the last window, and from then on saves each change. */
export async function restoreTabs(): Promise<void> {
  const saved = (await savedTabs.list()).toSorted((a, b) => a.value.opened - b.value.opened);
  useTabs.setState({
    tabs: saved.map(({ id, value }): Tab => ({
      ...workOf(value),
      id,
      opened: value.opened,
      past: [],
      future: [],
    })),
    activeId: (saved.findLast(({ value }) => value.active) ?? saved.at(-1))?.id,
  });
  keepSaving();
}

function keepSaving(): void {
  let stored = useTabs.getState();
  let saving = false;

  async function save(closing: boolean): Promise<void> {
    const state = useTabs.getState();
    const { tabs, activeId } = state;
    const wasStored = (tab: Tab) =>
      stored.tabs.includes(tab) && (tab.id === activeId) === (tab.id === stored.activeId);
    const changed = tabs.filter((tab) => !wasStored(tab));
    const closed = stored.tabs.filter(({ id }) => !tabs.some((tab) => tab.id === id));
    await Promise.all([
      ...changed.map((tab) =>
        savedTabs.put(tab.id, { ...workOf(tab), opened: tab.opened, active: tab.id === activeId }, closing),
      ),
      ...closed.map(({ id }) => savedTabs.remove(id, closing)),
    ]);
    stored = state;
  }

  /** One save runs at a time, so that an older text never lands on a newer one. */
  async function catchUp(): Promise<void> {
    saving = true;
    try {
      while (stored !== useTabs.getState()) {
        await new Promise((resolve) => setTimeout(resolve, DELAY_MILLIS));
        await save(false);
      }
    } finally {
      saving = false;
    }
  }

  useTabs.subscribe(() => saving || attempt('Saving your tabs', catchUp));
  addEventListener('pagehide', () => void save(true));
}
