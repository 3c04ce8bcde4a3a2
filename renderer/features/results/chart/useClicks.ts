import { useEffect, useEffectEvent } from 'react';
import type { Step } from '../../../../engine/charts/answer/model.ts';
import type { Drawing, Ruler } from '../../../../engine/charts/draw/page.ts';
import type { Drawn } from './useDrawing.ts';

export function rulerAt({ rulers }: Drawing, x: number, y: number): Ruler | undefined {
  return rulers.find(
    ({ box }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height,
  );
}

/** Reports the bucket that is clicked: a mark's, a legend entry's, or else the nearest along the axis. */
export function useClicks(drawn: Drawn | undefined, onClick: (steps: readonly Step[]) => void): void {
  const report = useEffectEvent(onClick);
  useEffect(() => {
    if (!drawn) return undefined;
    const { instance, drawing } = drawn;
    const onLegend = (event: unknown) => {
      // Hiding a series would leave a hole in its stack, so the legend filters instead.
      instance.dispatchAction({ type: 'legendAllSelect' });
      const step = drawing.legend.find(({ id }) => id === (event as { name: string }).name)?.step;
      if (step) report([step]);
    };
    const onMark = ({ data }: { data: unknown }) => {
      const ref = (data as { ref?: number } | undefined)?.ref;
      if (ref !== undefined) report(drawing.targets[ref].steps);
    };
    const onBlank = ({
      target,
      offsetX,
      offsetY,
    }: {
      target?: unknown;
      offsetX: number;
      offsetY: number;
    }) => {
      const ruler = target ? undefined : rulerAt(drawing, offsetX, offsetY);
      const key = ruler?.keyAt(offsetX, offsetY);
      if (ruler && key) report([...ruler.steps, { dimension: ruler.dimension, key }]);
    };
    instance.on('legendselectchanged', onLegend).on('click', onMark);
    instance.getZr().on('click', onBlank);
    return () => {
      if (instance.isDisposed()) return;
      instance.off('legendselectchanged', onLegend).off('click', onMark);
      instance.getZr().off('click', onBlank);
    };
  }, [drawn]);
}
