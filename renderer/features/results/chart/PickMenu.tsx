import { Menu, Text } from '@mantine/core';
import { IconFilter, IconFilterMinus, IconListDetails } from '@tabler/icons-react';
import type { Pick } from '../../../../engine/charts/picks/pick.ts';

/** A bucket, and where in the window it was clicked. */
export interface Picked {
  readonly x: number;
  readonly y: number;
  readonly bucket: Omit<Pick, 'action'>;
}

interface Props {
  picked: Picked;

  onPick: (pick: Pick) => void;
  onClose: () => void;
}

const ACTIONS = [
  { action: 'keep', label: 'Keep only this', icon: IconFilter },
  { action: 'exclude', label: 'Exclude this', icon: IconFilterMinus },
  { action: 'documents', label: 'Show documents', icon: IconListDetails },
] as const;

export function PickMenu({ picked: { x, y, bucket }, onPick, onClose }: Props) {
  return (
    <Menu key={`${x} ${y}`} opened onClose={onClose} position="bottom-start" offset={4}>
      <Menu.Target>
        <button
          type="button"
          aria-label={bucket.label}
          tabIndex={-1}
          style={{ all: 'unset', position: 'fixed', left: x, top: y }}
        />
      </Menu.Target>
      <Menu.Dropdown maw={320}>
        <Menu.Label>
          <Text inherit lineClamp={2}>
            {bucket.label}
          </Text>
        </Menu.Label>
        {ACTIONS.map(({ action, label, icon: Glyph }) => (
          <Menu.Item
            key={action}
            leftSection={<Glyph size={15} stroke={1.75} />}
            onClick={() => onPick({ ...bucket, action })}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
