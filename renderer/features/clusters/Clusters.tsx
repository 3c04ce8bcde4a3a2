import { useActiveTab } from '../tabs/store.ts';
import { CompareDialog } from './CompareDialog.tsx';
import { ConnectionsDialog } from './ConnectionsDialog.tsx';
import { PullDialog } from './PullDialog.tsx';
import { PushDialog } from './PushDialog.tsx';
import { useClusterDialog } from './store.ts';

/** Whichever dialog about clusters is open. */
export function Clusters() {
  const { dialog } = useClusterDialog();
  const tab = useActiveTab();
  if (dialog?.kind === 'connections') return <ConnectionsDialog />;
  if (dialog?.kind === 'push') return <PushDialog dataset={dialog.dataset} />;
  if (dialog?.kind === 'pull') return <PullDialog dataset={dialog.dataset} />;
  return dialog && tab && <CompareDialog tab={tab} />;
}
