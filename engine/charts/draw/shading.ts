import type { Measure } from '../answer/model.ts';
import { writerOf } from '../chart.ts';
import type { Page } from './page.ts';
import { extentOf } from './scale.ts';
import { blend } from './theme.ts';

/** Turns a measure's values into colours. */
export interface Shading {
  readonly colorOf: (value: number) => string;
  readonly write: (value: number) => string;
}

/**
 * Shades `values`, and puts the key to the shades on the page. Values of both signs get a hue for each.
 * The palest `skipped` share of the ramp is left out, for marks that must stand out from a map.
 */
export function shadingOf(page: Page, measure: Measure, values: readonly number[], skipped = 0): Shading {
  const { theme, chart } = page;
  const { brief } = writerOf(chart, measure);
  const [least, most] = extentOf(values);
  const signed = least < 0 && most > 0;
  const reach = Math.max(-least, most);
  const [from, to] = signed ? [-reach, reach] : [least, most];
  const log = chart.settings.log && least >= 0;
  const floor = extentOf(values.filter((value) => value > 0))[0] || 1;
  const warp = (value: number) => (log ? Math.log1p(value / floor) : value);
  const colorAt = (share: number) =>
    signed ? blend(theme.diverging, share) : blend(theme.ramp, skipped + share * (1 - skipped));
  page.ramp(log ? `${measure.title} (log scale)` : measure.title, colorAt, brief(from), brief(to));
  return {
    colorOf: (value) => colorAt(to > from ? (warp(value) - warp(from)) / (warp(to) - warp(from)) : 0.6),
    write: (value) => brief(value),
  };
}
