import { Menu, Text, UnstyledButton } from '@mantine/core';
import {
  IconArrowsExchange,
  IconChartBar,
  IconDots,
  IconFileImport,
  IconPlus,
  IconServer2,
  IconStack3,
  IconTable,
  IconTrash,
} from '@tabler/icons-react';
import { useState } from 'react';
import { plural } from '../../../engine/charts/format/numbers.ts';
import { isRemote } from '../../../engine/protocol/clusters.ts';
import type { DatasetSummary } from '../../../engine/protocol/datasets.ts';
import { deleteDataset } from '../../client/routes.ts';
import { DeleteDialog } from '../../ui/DeleteDialog.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { attempt } from '../../ui/notices.ts';
import { formatCompact } from '../../ui/numbers.ts';
import { showClusters } from '../clusters/commands.ts';
import { TransferItem } from '../clusters/TransferItem.tsx';
import { showImportReport } from '../import/store.ts';
import { inspect } from '../inspector/store.ts';
import { activeTab, selectTab, updateTab } from '../tabs/store.ts';
import { openDataset, showDataset } from './openDataset.ts';
import classes from './Sidebar.module.css';
import { refreshDatasets, useDatasets } from './store.ts';

export function DatasetList({ current }: { current?: string }) {
  const datasets = useDatasets(({ list }) => list);
  const [deleting, setDeleting] = useState<DatasetSummary>();
  return (
    <>
      <div className={classes.heading}>
        <h2>Datasets</h2>
        <IconButton icon={IconServer2} size={24} ml="auto" label="Clusters" onClick={showClusters.run} />
        <IconButton icon={IconPlus} size={24} label="Add a dataset" onClick={() => selectTab()} />
      </div>
      <ul className={classes.datasets} aria-label="Datasets">
        {datasets.map((dataset) => (
          <DatasetRow
            key={dataset.name}
            dataset={dataset}
            current={current}
            onDelete={() => setDeleting(dataset)}
          />
        ))}
        {datasets.length === 0 && (
          <Text component="li" display="block" size="xs" c="dimmed" px={8} pb={4}>
            The files that you import appear here.
          </Text>
        )}
      </ul>
      {deleting && (
        <DeleteDialog
          name={deleting.name}
          onDelete={() =>
            attempt(`Deleting ${deleting.name}`, () => deleteDataset(deleting.name).then(refreshDatasets))
          }
          onClose={() => setDeleting(undefined)}
        >
          This deletes its {plural(deleting.documents, 'document')} for good. Your files and your requests
          stay as they are.
        </DeleteDialog>
      )}
    </>
  );
}

function DatasetRow({
  dataset,
  current,
  onDelete,
}: {
  dataset: DatasetSummary;
  current?: string;
  onDelete: () => void;
}) {
  const { name, documents } = dataset;
  const Glyph = isRemote(name) ? IconServer2 : IconTable;
  const opening = (open: typeof openDataset) => () => attempt(`Opening ${name}`, () => open(name));
  return (
    <li className={classes.row}>
      <UnstyledButton
        className={classes.open}
        aria-current={name === current}
        title={`${name}: ${plural(documents, 'document')}`}
        onClick={opening(showDataset)}
      >
        <Glyph size={15} stroke={1.75} />
        <span className={classes.name}>{name}</span>
        <span className={classes.note}>{formatCompact(documents)}</span>
      </UnstyledButton>
      <Menu position="bottom-start">
        <Menu.Target>
          <IconButton icon={IconDots} size={24} className={classes.action} label={`More for ${name}`} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconChartBar size={15} />} onClick={opening(openDataset)}>
            Open in a new tab
          </Menu.Item>
          <Menu.Item
            leftSection={<IconArrowsExchange size={15} />}
            disabled={current === undefined || current === name}
            onClick={() => updateTab(activeTab()!.id, { dataset: name })}
          >
            Run this tab’s request on it
          </Menu.Item>
          <Menu.Item
            leftSection={<IconFileImport size={15} />}
            disabled={isRemote(name)}
            onClick={() => showImportReport(name)}
          >
            Import report
          </Menu.Item>
          <Menu.Item
            leftSection={<IconStack3 size={15} />}
            disabled={isRemote(name)}
            onClick={() => inspect(name)}
          >
            Inside the index
          </Menu.Item>
          <TransferItem dataset={name} />
          <Menu.Divider />
          <Menu.Item leftSection={<IconTrash size={15} />} disabled={isRemote(name)} onClick={onDelete}>
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </li>
  );
}
