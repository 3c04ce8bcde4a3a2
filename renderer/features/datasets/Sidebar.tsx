import { NavLink } from '@mantine/core';
import { attempt } from '../../ui/notices.ts';
import { openDataset } from './openDataset.ts';
import { useDatasets } from './store.ts';

export function Sidebar() {
  const datasets = useDatasets(({ list }) => list);
  return (
    <aside aria-label="Datasets and fields">
      {datasets.map(({ name }) => (
        <NavLink
          key={name}
          component="button"
          label={name}
          onClick={() => attempt(`Opening ${name}`, () => openDataset(name))}
        />
      ))}
    </aside>
  );
}
