import { Button, Menu } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { perform, type Command } from '../../../commands/command.ts';
import { pictureCommands, tableCommands } from '../commands.ts';
import { PictureDialog } from './PictureDialog.tsx';

const itemsOf = (commands: readonly Command[]) =>
  commands.map((command) => (
    <Menu.Item key={command.id} onClick={() => perform(command)}>
      {command.label}
    </Menu.Item>
  ));

export function ExportMenu() {
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" flex="none" leftSection={<IconDownload size={14} />}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {itemsOf(pictureCommands)}
          <Menu.Divider />
          {itemsOf(tableCommands)}
        </Menu.Dropdown>
      </Menu>
      <PictureDialog />
    </>
  );
}
