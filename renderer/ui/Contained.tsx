import { EmptyState } from '@mantine/core';
import { IconBug } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { EngineError } from '../../engine/protocol/errors.ts';

/**
 * Keeps a fault in drawing from blanking the window, which would reopen on the same tab and blank again.
 * It tries again when `input` changes.
 */
export function Contained({ input, children }: { input: unknown; children: ReactNode }) {
  return (
    <ErrorBoundary resetKeys={[input]} FallbackComponent={Fault}>
      {children}
    </ErrorBoundary>
  );
}

function Fault({ error }: FallbackProps) {
  const { message } = EngineError.from(error);
  return (
    <EmptyState
      role="alert"
      m="auto"
      p="xl"
      icon={<IconBug />}
      title="Aggscope could not show this"
      description={message}
    />
  );
}
