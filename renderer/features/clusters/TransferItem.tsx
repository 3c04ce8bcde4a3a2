import { Menu } from '@mantine/core';
import { IconCloudDownload, IconCloudUpload } from '@tabler/icons-react';
import { isRemote } from '../../../engine/protocol/clusters.ts';
import { showClusterDialog } from './store.ts';

/** The item of a dataset's menu that copies it to the other side. */
export function TransferItem({ dataset }: { dataset: string }) {
  const kind = isRemote(dataset) ? 'pull' : 'push';
  const Glyph = kind === 'pull' ? IconCloudDownload : IconCloudUpload;
  return (
    <Menu.Item leftSection={<Glyph size={15} />} onClick={() => showClusterDialog({ kind, dataset })}>
      {kind === 'pull' ? 'Pull to this computer…' : 'Push to a cluster…'}
    </Menu.Item>
  );
}
