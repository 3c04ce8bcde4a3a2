import { UnstyledButton } from '@mantine/core';
import { IconLayoutDashboard, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { DeleteDialog } from '../../ui/DeleteDialog.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import classes from '../datasets/Sidebar.module.css';
import { deleteDashboard, openDashboard, useDashboards, type Dashboard } from './store.ts';

/** The sidebar's list, which appears with the first dashboard. */
export function DashboardList({ current }: { current?: string }) {
  const dashboards = useDashboards().dashboards.toSorted((a, b) =>
    a.name.localeCompare(b.name, 'en', { numeric: true }),
  );
  const [deleting, setDeleting] = useState<Dashboard>();
  if (dashboards.length === 0) return null;
  return (
    <>
      <div className={classes.heading}>
        <h2>Dashboards</h2>
      </div>
      <ul className={classes.datasets} aria-label="Dashboards">
        {dashboards.map((dashboard) => (
          <li key={dashboard.id} className={classes.row}>
            <UnstyledButton
              className={classes.open}
              aria-current={dashboard.id === current}
              title={`${dashboard.name} · ${dashboard.dataset}`}
              onClick={() => openDashboard(dashboard)}
            >
              <IconLayoutDashboard size={15} stroke={1.75} />
              <span className={classes.name}>{dashboard.name}</span>
              <span className={classes.note} />
            </UnstyledButton>
            <IconButton
              icon={IconTrash}
              size={24}
              className={classes.action}
              label={`Delete ${dashboard.name}`}
              onClick={() => setDeleting(dashboard)}
            />
          </li>
        ))}
      </ul>
      {deleting && (
        <DeleteDialog
          name={deleting.name}
          onDelete={() => deleteDashboard(deleting.id)}
          onClose={() => setDeleting(undefined)}
        >
          Its charts go with it. The dataset stays as it is.
        </DeleteDialog>
      )}
    </>
  );
}
