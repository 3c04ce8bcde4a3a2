import { useActiveTab } from '../tabs/store.ts';
import { DatasetList } from './DatasetList.tsx';
import { FieldList } from './FieldList.tsx';
import classes from './Sidebar.module.css';

export function Sidebar() {
  const tab = useActiveTab();
  return (
    <aside className={classes.sidebar} aria-label="Datasets and fields">
      <DatasetList current={tab?.dataset} />
      {tab && <FieldList key={tab.dataset} dataset={tab.dataset} />}
    </aside>
  );
}
