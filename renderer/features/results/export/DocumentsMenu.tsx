import { Button, Menu } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { JsonObject } from '../../../../engine/protocol/json.ts';
import { attempt } from '../../../ui/notices.ts';
import { saveDocuments } from './documents.tsx';

export function DocumentsMenu({ dataset, scope }: { dataset: string; scope: JsonObject }) {
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" size="compact-xs" flex="none" leftSection={<IconDownload size={14} />}>
          Export all
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {(['csv', 'ndjson'] as const).map((format) => (
          <Menu.Item
            key={format}
            onClick={() => attempt('Export', () => saveDocuments(dataset, scope, format))}
          >
            As {format.toUpperCase()}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
