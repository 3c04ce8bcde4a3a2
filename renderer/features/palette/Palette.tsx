import { Button } from '@mantine/core';
import { Spotlight, spotlight, type SpotlightActionGroupData } from '@mantine/spotlight';
import { IconCommand, IconSearch } from '@tabler/icons-react';
import { isEnabled, perform, type Command } from '../../commands/command.ts';
import { Shortcut } from '../../commands/MenuBar.tsx';
import { attempt } from '../../ui/notices.ts';
import { openDataset } from '../datasets/openDataset.ts';
import { useDatasets } from '../datasets/store.ts';

export const showPalette: Command = {
  id: 'palette',
  label: 'Command palette…',
  menu: 'View',
  shortcut: 'mod+K',
  run: spotlight.toggle,
};

export function Palette({ commands }: { commands: readonly Command[] }) {
  const datasets = useDatasets((state) => state.list);
  const groups: SpotlightActionGroupData[] = [
    {
      group: 'Commands',
      actions: commands
        .filter((command) => command !== showPalette && isEnabled(command))
        .map((command) => ({
          id: command.id,
          label: command.label,
          rightSection: <Shortcut of={command} />,
          onClick: () => perform(command),
        })),
    },
    {
      group: 'Datasets',
      actions: datasets.map(({ name }) => ({
        id: `dataset:${name}`,
        label: name,
        onClick: () => attempt(`Opening ${name}`, () => openDataset(name)),
      })),
    },
  ];
  return (
    <>
      <Button
        variant="default"
        size="compact-xs"
        h={26}
        flex="none"
        leftSection={<IconCommand size={14} />}
        rightSection={<Shortcut of={showPalette} />}
        onClick={spotlight.open}
      >
        Commands
      </Button>
      <Spotlight
        actions={groups}
        shortcut={null}
        scrollable
        overlayProps={{ backgroundOpacity: 0.35, blur: 0 }}
        styles={{ content: { border: '1px solid var(--line)' } }}
        maxHeight={420}
        highlightQuery
        nothingFound="No command or dataset has that name"
        attributes={{ content: { 'aria-label': 'Command palette' } }}
        searchProps={{
          size: 'md',
          leftSection: <IconSearch size={16} />,
          placeholder: 'Run a command or open a dataset',
          'aria-label': 'Command',
        }}
      />
    </>
  );
}
