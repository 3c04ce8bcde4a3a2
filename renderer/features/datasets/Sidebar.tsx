import { useWindowEvent } from '@mantine/hooks';
import { attempt } from '../../ui/notices.ts';
import { DashboardList } from '../dashboards/DashboardList.tsx';
import { useActiveTab } from '../tabs/store.ts';
import { DatasetList } from './DatasetList.tsx';
import { FieldList } from './FieldList.tsx';
import classes from './Sidebar.module.css';
import { noticeChanges } from './store.ts';

export function Sidebar() {
  const tab = useActiveTab();
  useWindowEvent('focus', () => attempt('Listing the datasets', noticeChanges));
  return (
    <aside className={classes.sidebar} aria-label="Datasets and fields">
      <DatasetList current={tab?.dataset} />
      <DashboardList current={tab?.id} />
      {tab && <FieldList key={tab.dataset} dataset={tab.dataset} />}
    </aside>
  );
}
