import { isRemote } from '../../../engine/protocol/clusters.ts';
import type { Command } from '../../commands/command.ts';
import { onTab } from '../tabs/commands.ts';
import { activeTab } from '../tabs/store.ts';
import { showClusterDialog } from './store.ts';

export const showClusters: Command = {
  id: 'clusters',
  label: 'Connect to a cluster…',
  menu: 'File',
  run: () => showClusterDialog({ kind: 'connections' }),
};

function transferCommand(kind: 'push' | 'pull', label: string): Command {
  return {
    id: kind,
    label,
    menu: 'File',
    enabled() {
      const tab = activeTab();
      return tab !== undefined && (isRemote(tab.dataset) ? 'pull' : 'push') === kind;
    },
    run: () => showClusterDialog({ kind, dataset: activeTab()!.dataset }),
  };
}

export const clusterCommands: Command[] = [
  showClusters,
  transferCommand('push', 'Push to a cluster…'),
  transferCommand('pull', 'Pull to this computer…'),
  onTab({ id: 'compare', label: 'Compare with a cluster…', menu: 'Request' }, () =>
    showClusterDialog({ kind: 'compare' }),
  ),
];
