import { kernel } from '../columns/kernel.ts';
import type { Owners } from '../values/batch.ts';
import type { Places } from './criterion.ts';

/**
 * The first position from `from` on, by `step`, whose document may be kept. A place is multiplied by its sign, so
 * that less is better. It must lie between `floor`, where the page before ended, and both `ceiling` and its owner's
 * bar. One that equals the bar is out if `tiesLose`, or if its place in `seconds` is past `secondBar`.
 */
export const nextContender = kernel(
  (
    majors: Places['majors'],
    sign: number,
    floor: number,
    floorLoses: boolean,
    ceiling: number,
    owners: Owners,
    bars: Float64Array,
    tiesLose: boolean,
    seconds: Places['majors'] | undefined,
    secondSign: number,
    secondBar: number,
    from: number,
    step: number,
  ) => {
    let at = from;
    for (; at >= 0 && at < majors.length; at += step) {
      const place = sign * majors[at];
      if (place > ceiling) continue;
      const bar = bars[owners[at]];
      if ((tiesLose ? place >= bar : place > bar) || (floorLoses ? place <= floor : place < floor)) continue;
      if (seconds === undefined || place !== bar || !(secondSign * seconds[at] > secondBar)) break;
    }
    return at;
  },
);
