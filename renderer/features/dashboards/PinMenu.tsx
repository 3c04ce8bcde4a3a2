import { Menu } from '@mantine/core';
import { IconLayoutDashboard, IconPin, IconPlus } from '@tabler/icons-react';
import type { Chart } from '../../../engine/charts/chart.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { activeOf, useTabs } from '../tabs/store.ts';
import { pin, useDashboards } from './store.ts';

/** Offers the dashboards of the active tab's dataset. */
export function PinMenu({ chart, request }: { chart: Chart; request: JsonObject }) {
  const dataset = useTabs((state) => activeOf(state)?.dataset ?? '');
  const dashboards = useDashboards().dashboards.filter((dashboard) => dashboard.dataset === dataset);
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <IconButton icon={IconPin} label="Pin to a dashboard" />
      </Menu.Target>
      <Menu.Dropdown maw={280}>
        {dashboards.map((dashboard) => (
          <Menu.Item
            key={dashboard.id}
            leftSection={<IconLayoutDashboard size={15} />}
            onClick={() => pin(chart, request, dashboard)}
          >
            {dashboard.name}
          </Menu.Item>
        ))}
        <Menu.Item leftSection={<IconPlus size={15} />} onClick={() => pin(chart, request, { dataset })}>
          New dashboard
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
