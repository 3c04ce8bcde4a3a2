import { useRef, useState } from 'react';
import { bucketAt } from '../../../../engine/charts/picks/pick.ts';
import classes from './Chart.module.css';
import type { ChartProps } from './ChartCard.tsx';
import { PickMenu, type Picked } from './PickMenu.tsx';
import { useBrush } from './useBrush.ts';
import { useClicks } from './useClicks.ts';
import { useDrawing } from './useDrawing.ts';

/** A drawn chart, on which a click picks a bucket and a drag brushes a histogram. */
export function ChartCanvas({ chart, width, height, controls, fields, onPick, onBrush }: ChartProps) {
  const { zone } = chart.frame;
  const element = useRef<HTMLDivElement>(null);
  const drawn = useDrawing(element, chart, width, height, controls);
  const { press, move, release, band } = useBrush(drawn?.drawing, zone, onBrush);
  const pressed = useRef({ x: 0, y: 0 });
  const [picked, setPicked] = useState<Picked>();
  useClicks(drawn, (steps) => {
    const bucket = bucketAt(steps, zone, fields);
    setPicked(bucket && { ...pressed.current, bucket });
    if (bucket) drawn?.instance.dispatchAction({ type: 'hideTip' });
  });

  return (
    <>
      <div
        ref={element}
        className={classes.canvas}
        role="img"
        aria-label={[
          `${chart.title}.`,
          ...(drawn?.drawing.notes ?? []),
          'The Table view holds its numbers.',
        ].join(' ')}
        data-drawings={drawn?.count}
        onPointerDownCapture={(event) => {
          pressed.current = { x: event.clientX, y: event.clientY };
          press(event);
        }}
        onPointerMoveCapture={move}
        onPointerUpCapture={release}
      />
      {band && <div className={classes.brush} style={band} />}
      {picked && onPick && <PickMenu picked={picked} onPick={onPick} onClose={() => setPicked(undefined)} />}
    </>
  );
}
