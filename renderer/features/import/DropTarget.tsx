import { Overlay, Paper, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconFileImport } from '@tabler/icons-react';
import { useState } from 'react';
import { attempt } from '../../ui/notices.ts';
import { previewFiles } from './actions.ts';

const carriesFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files');

function droppedFiles({ items, files }: DataTransfer): File[] {
  const folder = [...items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
  if (folder) throw new Error(`${folder.name} is a folder. Drop the files that are in it.`);
  return [...files];
}

/** Takes files that are dropped anywhere in the window. It listens in the capture phase, ahead of the editor. */
export function DropTarget() {
  const [hovering, setHovering] = useState(false);
  const claim = (event: DragEvent) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    setHovering(event.type === 'dragover');
    if (event.type === 'drop')
      attempt('Opening the file', () => previewFiles(droppedFiles(event.dataTransfer!)));
  };
  useWindowEvent('dragover', claim, { capture: true });
  useWindowEvent('drop', claim, { capture: true });
  if (!hovering) return null;
  return (
    <Overlay
      fixed
      center
      zIndex={1000}
      backgroundOpacity={0.35}
      blur={2}
      onDragLeave={() => setHovering(false)}
    >
      <Paper shadow="xl" px={64} py={40} radius="lg" ta="center" style={{ pointerEvents: 'none' }}>
        <IconFileImport size={40} stroke={1.25} color="var(--mantine-color-anchor)" />
        <Text size="lg" fw={500}>
          Drop to import
        </Text>
      </Paper>
    </Overlay>
  );
}
