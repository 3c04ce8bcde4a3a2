/** An axis of values, which ends on round numbers. */
export interface Scale {
  readonly min: number;
  readonly max: number;
  readonly ticks: readonly number[];
  /** The distance between ticks. Absent on a logarithmic scale. */
  readonly step?: number;
}

export type Extent = readonly [least: number, most: number];

export function extentOf(values: Iterable<number | null>): Extent {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (value === null) continue;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return least <= most ? [least, most] : [0, 0];
}

/** The least round number that is at least `rough`. */
export function roundStep(rough: number, whole = false): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  const steps = [1, 2, 2.5, 5, 10]
    .map((factor) => factor * power)
    .filter((step) => !whole || Number.isInteger(step));
  return steps.find((step) => step >= rough * (1 - 1e-9)) ?? Math.max(10 * power, 1);
}

/** The multiples of `step` from the `first` to the `last`, without the noise of binary fractions. */
export function multiples(first: number, last: number, step: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => Number(((first + at) * step).toPrecision(15)));
}

function scaleOf(first: number, last: number, step: number): Scale {
  const ticks = multiples(first, last, step);
  return { min: ticks[0], max: ticks[ticks.length - 1], ticks, step };
}

/** A scale of about `count` steps that holds `extent`. */
export function linearScale([least, most]: Extent, count: number, whole: boolean): Scale {
  const size = Math.max(Math.abs(least), Math.abs(most));
  if (size === 0) return scaleOf(0, 1, 1);
  // A double cannot tell finer steps apart.
  if (most - least < size * 1e-12) return linearScale([Math.min(least, 0), Math.max(most, 0)], count, whole);
  const step = roundStep(most / count - least / count, whole);
  return scaleOf(Math.floor(least / step + 1e-9), Math.ceil(most / step - 1e-9), step);
}

/** Ends a scale just past its values, where the next round number would leave most of a step empty. */
export function tightened(scale: Scale, [least, most]: Extent): Scale {
  const { step = 0 } = scale;
  const slack = (most - least) * 0.03;
  const min = scale.min !== 0 && least - scale.min > step / 2 ? least - slack : scale.min;
  const max = scale.max !== 0 && scale.max - most > step / 2 ? most + slack : scale.max;
  const ticks = scale.ticks.filter((tick) => tick >= min && tick <= max);
  return ticks.length < 2 || slack === 0 ? scale : { ...scale, min, max, ticks };
}

/** Two scales that share their grid lines and their zero. */
export function alignedScales(extents: readonly Extent[], count: number, whole: readonly boolean[]): Scale[] {
  const [first, second] = extents.map(([least, most], at) =>
    linearScale([Math.min(least, 0), Math.max(most, 0)], count, whole[at]),
  );
  const step = first.step ?? 1;
  const [least, most] = extents[1];
  const below = Math.max(Math.round(-first.min / step), second.min < 0 ? 1 : 0);
  const above = Math.max(Math.round(first.max / step), second.max > 0 ? 1 : 0);
  const rough = Math.max(below && -least / below, above && most / above);
  return [scaleOf(-below, above, step), scaleOf(-below, above, rough > 0 ? roundStep(rough, whole[1]) : 1)];
}

/** Powers of ten around a positive extent. The lowest is under every value, so that each bar has a length. */
export function logScale([least, most]: Extent, count: number): Scale {
  const first = least > 0 ? Math.ceil(Math.log10(least)) - 1 : 0;
  const last = Math.max(most > 0 ? Math.ceil(Math.log10(most)) : 1, first + 1);
  const stride = Math.ceil((last - first) / (count + 2));
  const powers = multiples(0, Math.ceil((last - first) / stride), stride);
  const ticks = powers.map((power) => Number(`1e${first + power}`));
  return { min: ticks[0], max: ticks[ticks.length - 1], ticks };
}

/** How far along the scale a value is, from 0 to 1. */
export function shareOf({ min, max, step }: Scale, value: number): number {
  if (step !== undefined) return (value - min) / (max - min);
  return Math.log(Math.max(value, min) / min) / Math.log(max / min);
}
