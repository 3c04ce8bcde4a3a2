import { useEffect, useEffectEvent, useRef, useState, type PointerEvent } from 'react';
import type { Step } from '../../../../engine/charts/answer/model.ts';
import { isContinuous } from '../../../../engine/charts/answer/model.ts';
import type { Ruler } from '../../../../engine/charts/draw/page.ts';
import { brushBetween, bucketAt } from '../../../../engine/charts/picks/pick.ts';
import classes from './Chart.module.css';
import type { ChartProps } from './ChartCard.tsx';
import { PickMenu, type Picked } from './PickMenu.tsx';
import { useDrawing } from './useDrawing.ts';

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Drag {
  readonly ruler: Ruler;
  readonly start: Point;
  readonly x: number;
}

/** A pointer that moves less than this many pixels has clicked. */
const LEAST_DRAG = 5;

const holds = ({ box }: Ruler, { x, y }: Point) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
const isDragged = (drag?: Drag): drag is Drag =>
  drag !== undefined && Math.abs(drag.x - drag.start.x) >= LEAST_DRAG;

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** A drawn chart, on which a click picks a bucket and a drag brushes a histogram. */
export function ChartCanvas({ chart, width, height, controls, fields, onPick, onBrush }: ChartProps) {
  const element = useRef<HTMLDivElement>(null);
  const drawn = useDrawing(element, chart, width, height, controls);
  const pressed = useRef<Point>({ x: 0, y: 0 });
  const [picked, setPicked] = useState<Picked>();
  const [drag, setDrag] = useState<Drag>();
  const { zone } = chart.frame;
  const rulerAt = (point: Point) => drawn?.drawing.rulers.find((ruler) => holds(ruler, point));

  const offer = useEffectEvent((steps: readonly Step[]) => {
    const bucket = onPick && bucketAt(steps, zone, fields);
    const { left, top } = element.current!.getBoundingClientRect();
    setPicked(bucket && { x: left + pressed.current.x, y: top + pressed.current.y, bucket });
    if (bucket) drawn?.instance.dispatchAction({ type: 'hideTip' });
  });

  useEffect(() => {
    if (!drawn) return undefined;
    const { instance, drawing } = drawn;
    const onLegend = (event: unknown) => {
      // Hiding a series would leave a hole in its stack, so the legend filters instead.
      instance.dispatchAction({ type: 'legendAllSelect' });
      const step = drawing.legend.find(({ id }) => id === (event as { name: string }).name)?.step;
      offer(step ? [step] : []);
    };
    const onMark = ({ data }: { data: unknown }) => {
      const ref = (data as { ref?: number } | undefined)?.ref;
      if (ref !== undefined) offer(drawing.targets[ref].steps);
    };
    const onBlank = ({ target }: { target?: unknown }) => {
      const ruler = target ? undefined : drawing.rulers.find((one) => holds(one, pressed.current));
      const key = ruler?.keyAt(pressed.current.x, pressed.current.y);
      if (ruler && key) offer([...ruler.steps, { dimension: ruler.dimension, key }]);
    };
    instance.on('legendselectchanged', onLegend).on('click', onMark);
    instance.getZr().on('click', onBlank);
    return () => {
      if (instance.isDisposed()) return;
      instance.off('legendselectchanged', onLegend).off('click', onMark);
      instance.getZr().off('click', onBlank);
    };
  }, [drawn]);

  const press = (event: PointerEvent) => {
    const start = (pressed.current = pointOf(event));
    const ruler = onBrush && event.button === 0 ? rulerAt(start) : undefined;
    setDrag(ruler && isContinuous(ruler.dimension) ? { ruler, start, x: start.x } : undefined);
  };
  const move = (event: PointerEvent) => {
    if (!drag) return;
    const { box } = drag.ruler;
    const moved = { ...drag, x: Math.min(Math.max(pointOf(event).x, box.x), box.x + box.width) };
    if (isDragged(moved)) event.currentTarget.setPointerCapture(event.pointerId);
    setDrag(event.buttons ? moved : undefined);
  };
  const release = () => {
    setDrag(undefined);
    if (!isDragged(drag)) return;
    const [first, last] = [drag.start.x, drag.x].map((x) => drag.ruler.keyAt(x, drag.start.y));
    const brush = first && last && brushBetween(drag.ruler.dimension, [first, last], zone);
    if (brush) onBrush?.(brush);
  };

  return (
    <>
      <div
        ref={element}
        className={classes.canvas}
        role="img"
        data-drawings={drawn?.count}
        aria-label={[chart.title, ...(drawn?.drawing.notes ?? []), 'The Table view holds its numbers.'].join(
          '. ',
        )}
        onPointerDownCapture={press}
        onPointerMoveCapture={move}
        onPointerUpCapture={release}
      />
      {isDragged(drag) && (
        <div
          className={classes.brush}
          style={{
            left: Math.min(drag.start.x, drag.x),
            width: Math.abs(drag.x - drag.start.x),
            top: drag.ruler.box.y,
            height: drag.ruler.box.height,
          }}
        />
      )}
      {picked && onPick && <PickMenu picked={picked} onPick={onPick} onClose={() => setPicked(undefined)} />}
    </>
  );
}
