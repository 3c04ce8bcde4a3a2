import { UnstyledButton } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import { useRef, type PointerEvent } from 'react';

export interface Offset {
  readonly x: number;
  readonly y: number;
}

interface Props {
  className: string;
  label: string;
  icon: Icon;
  /** How far it has been dragged, in pixels, and nothing when it is let go. */
  onDrag: (offset?: Offset) => void;
  onDrop: (offset: Offset) => void;
  /** An arrow key's direction. */
  onStep: (step: Offset) => void;
}

const ARROWS: Record<string, Offset | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A grip that is dragged, or worked with the arrow keys. */
export function Handle({ className, label, icon: Glyph, onDrag, onDrop, onStep }: Props) {
  const start = useRef<Offset>(undefined);
  const offsetOf = ({ clientX, clientY }: PointerEvent, from: Offset) => ({
    x: clientX - from.x,
    y: clientY - from.y,
  });
  return (
    <UnstyledButton
      className={className}
      aria-label={label}
      title={`${label}: drag, or use the arrow keys`}
      onPointerDown={(event) => {
        start.current = { x: event.clientX, y: event.clientY };
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => start.current && onDrag(offsetOf(event, start.current))}
      onPointerUp={(event) => start.current && onDrop(offsetOf(event, start.current))}
      onLostPointerCapture={() => onDrag((start.current = undefined))}
      onKeyDown={(event) => {
        const step = ARROWS[event.key];
        if (!step) return;
        event.preventDefault();
        onStep(step);
      }}
    >
      <Glyph size={14} stroke={1.75} />
    </UnstyledButton>
  );
}
