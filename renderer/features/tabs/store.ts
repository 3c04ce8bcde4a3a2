import { create } from 'zustand';
import { redone, undone, withText, type Tab, type Work } from './tab.ts';

interface Tabs {
  readonly tabs: readonly Tab[];
  /** Absent while the start page shows. */
  readonly activeId?: string;
  /** Tabs closed since the window opened, latest last. */
  readonly closed: readonly Tab[];
  /** Counts the times that the user asked for a run, so that an unchanged request runs again. */
  readonly runs: number;
}

export const useTabs = create<Tabs>(() => ({ tabs: [], closed: [], runs: 0 }));

export const activeOf = ({ tabs, activeId }: Tabs) => tabs.find(({ id }) => id === activeId);

export const useActiveTab = () => useTabs(activeOf);
export const activeTab = () => activeOf(useTabs.getState());

/** The editor and the edits count one character for the end of a line. */
const withUnixLines = (text: string) => text.replaceAll(/\r\n?/g, '\n');

export function openTab(work: Work, id: string = crypto.randomUUID()): void {
  const text = withUnixLines(work.text);
  const tab: Tab = { ...work, text, id, opened: Date.now(), past: [], future: [] };
  useTabs.setState(({ tabs, closed }) => ({
    tabs: [...tabs, tab],
    activeId: id,
    closed: closed.filter((old) => old.id !== id),
  }));
}

/** With no id, shows the start page. */
export function selectTab(activeId?: string): void {
  useTabs.setState({ activeId });
}

export function closeTab(id: string): void {
  useTabs.setState(({ tabs, activeId, closed }) => {
    const index = tabs.findIndex((tab) => tab.id === id);
    if (index < 0) return {};
    const left = tabs.toSpliced(index, 1);
    const neighbour = left.at(Math.min(index, left.length - 1));
    return {
      tabs: left,
      closed: [...closed, tabs[index]],
      activeId: id === activeId ? neighbour?.id : activeId,
    };
  });
}

export function reopenTab(): void {
  useTabs.setState(({ tabs, closed }) => {
    const tab = closed.at(-1);
    if (!tab) return {};
    return { tabs: [...tabs, { ...tab, opened: Date.now() }], closed: closed.slice(0, -1), activeId: tab.id };
  });
}

function change(id: string | undefined, next: (tab: Tab) => Tab): void {
  useTabs.setState(({ tabs }) => ({ tabs: tabs.map((tab) => (tab.id === id ? next(tab) : tab)) }));
}

export function updateTab(id: string, changes: Partial<Omit<Work, 'text'>>): void {
  change(id, (tab) => ({ ...tab, ...changes }));
}

/**
 * The one way to change the active request, and one step of its undo history. Quick edits that name the
 * same `burst`, such as the keystrokes in one box, share a step.
 */
export function editRequest(edit: (text: string) => string, burst?: string): void {
  const joining = burst === undefined ? undefined : { kind: burst, at: Date.now() };
  change(activeTab()?.id, (tab) => withText(tab, withUnixLines(edit(tab.text)), joining));
}

export const undo = () => change(activeTab()?.id, undone);
export const redo = () => change(activeTab()?.id, redone);
export const runAgain = () => useTabs.setState(({ runs }) => ({ runs: runs + 1 }));
