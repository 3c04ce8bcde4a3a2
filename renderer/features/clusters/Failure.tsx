import { Alert } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function Failure({ children }: { children: ReactNode }) {
  return (
    <Alert color="red" p="xs" icon={<IconAlertCircle size={18} />} style={{ overflowWrap: 'anywhere' }}>
      {children}
    </Alert>
  );
}
