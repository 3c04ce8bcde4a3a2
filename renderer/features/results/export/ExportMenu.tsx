import { Button, Menu } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { Fragment } from 'react';
import { isEnabled, perform } from '../../../commands/command.ts';
import { EXPORT_GROUPS } from '../commands.ts';
import { PictureDialog } from './PictureDialog.tsx';

export function ExportMenu() {
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" flex="none" ml="auto" leftSection={<IconDownload size={14} />}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Items />
        </Menu.Dropdown>
      </Menu>
      <PictureDialog />
    </>
  );
}

/** Drawn each time that the menu opens, and so with the commands that are enabled then. */
function Items() {
  return EXPORT_GROUPS.filter((commands) => commands.some(isEnabled)).map((commands, at) => (
    <Fragment key={commands[0].id}>
      {at > 0 && <Menu.Divider />}
      {commands.map((command) => (
        <Menu.Item key={command.id} onClick={() => perform(command)}>
          {command.label}
        </Menu.Item>
      ))}
    </Fragment>
  ));
}
