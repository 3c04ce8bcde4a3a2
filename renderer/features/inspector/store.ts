import { create } from 'zustand';
import { isRemote } from '../../../engine/protocol/clusters.ts';
import type { Command } from '../../commands/command.ts';
import { activeTab } from '../tabs/store.ts';

/** The dataset whose inside is shown. */
export const useInspected = create<{ readonly dataset?: string }>(() => ({}));

export const inspect = (dataset: string | undefined) => useInspected.setState({ dataset });

export const inspectIndex: Command = {
  id: 'inspect-index',
  label: 'Inside the index',
  menu: 'View',
  enabled: () => activeTab() !== undefined && !isRemote(activeTab()!.dataset),
  run: () => inspect(activeTab()?.dataset),
};
