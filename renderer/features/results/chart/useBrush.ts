import { useState, type PointerEvent } from 'react';
import { isContinuous } from '../../../../engine/charts/answer/model.ts';
import type { Drawing, Ruler } from '../../../../engine/charts/draw/page.ts';
import { brushBetween, type Brush } from '../../../../engine/charts/picks/pick.ts';
import { rulerAt } from './useClicks.ts';

/** In pixels from the chart's left edge. */
interface Drag {
  readonly ruler: Ruler;
  readonly from: number;
  readonly to: number;
}

/** A pointer that moves less than this many pixels has clicked. */
const LEAST_DRAG = 5;

const isDragged = (drag?: Drag): drag is Drag =>
  drag !== undefined && Math.abs(drag.to - drag.from) >= LEAST_DRAG;

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): [x: number, y: number] {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** Follows a drag along a histogram. Returns the pointer's handlers, and the band to show while it lasts. */
export function useBrush(drawing: Drawing | undefined, zone: string, onBrush?: (brush: Brush) => void) {
  const [drag, setDrag] = useState<Drag>();

  function press(event: PointerEvent) {
    const [x, y] = pointOf(event);
    const ruler = drawing && onBrush && event.button === 0 ? rulerAt(drawing, x, y) : undefined;
    setDrag(ruler && isContinuous(ruler.dimension) ? { ruler, from: x, to: x } : undefined);
  }

  function move(event: PointerEvent) {
    if (!drag) return;
    const { x, width } = drag.ruler.box;
    const moved = { ...drag, to: Math.min(Math.max(pointOf(event)[0], x), x + width) };
    if (isDragged(moved)) event.currentTarget.setPointerCapture(event.pointerId);
    setDrag(event.buttons ? moved : undefined);
  }

  function release() {
    setDrag(undefined);
    if (!isDragged(drag)) return;
    const [first, last] = [drag.from, drag.to].map((x) => drag.ruler.keyAt(x, 0));
    const brush = first && last && brushBetween(drag.ruler.dimension, [first, last], zone);
    if (brush) onBrush?.(brush);
  }

  const band = isDragged(drag) && {
    left: Math.min(drag.from, drag.to),
    width: Math.abs(drag.to - drag.from),
    top: drag.ruler.box.y,
    height: drag.ruler.box.height,
  };
  return { press, move, release, band };
}
