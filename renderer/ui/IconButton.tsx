import { ActionIcon, Tooltip, type ActionIconProps, type ElementProps } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';

interface Props extends ActionIconProps, ElementProps<'button', keyof ActionIconProps> {
  icon: Icon;
  /** The tooltip, and the name that a screen reader gives it. */
  label: string;
}

export function IconButton({ icon: Glyph, label, ...props }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        variant="subtle"
        color="gray"
        size={26}
        bg={props.disabled ? 'none' : undefined}
        aria-label={label}
        {...props}
      >
        <Glyph size={16} stroke={1.75} />
      </ActionIcon>
    </Tooltip>
  );
}
