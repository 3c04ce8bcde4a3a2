import { Splitter } from '@mantine/core';
import { useLocalStorage, type SplitterPaneSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import classes from './Split.module.css';

interface Props {
  /** Names the handle, and the width that is remembered. */
  name: string;
  /** The side's first and least widths, in pixels. */
  size: number;
  min: number;
  /** The width that the body keeps, for as long as the side can give way. */
  bodyMin: number;
  side: ReactNode;
  children: ReactNode;
}

/** A side of a width that the user drags, and a body that takes the rest. */
export function Split({ name, size, min, bodyMin, side, children }: Props) {
  const [sizes, setSizes] = useLocalStorage<SplitterPaneSize[]>({
    key: `split-${name}`,
    defaultValue: [`${size}px`, 100],
    getInitialValueInEffect: false,
  });
  return (
    <Splitter
      classNames={{ handle: classes.handle }}
      flex={1}
      mih={0}
      lineSize={1}
      withHandle={false}
      handleColor="var(--line)"
      sizes={sizes}
      onSizeChange={setSizes}
      getHandleProps={() => ({ 'aria-label': `Resize the ${name}` })}
    >
      <Splitter.Pane defaultSize={`${size}px`} min={`${min}px`} maw={`max(${min}px, 100% - ${bodyMin}px)`}>
        {side}
      </Splitter.Pane>
      <Splitter.Pane defaultSize={100} min={`${bodyMin}px`} miw={0}>
        {children}
      </Splitter.Pane>
    </Splitter>
  );
}
