import type { JsonObject } from '../../protocol/json.ts';
import { renderAnswers } from '../framework/answer.ts';
import { defineAggregation } from '../framework/kind.ts';
import { twoTailed } from '../metric/t-test.ts';
import { overBuckets, seriesOptions, valuesOf } from './inputs/series.ts';

/** A change needs this many values on each side, and a series two more than twice that. */
const LEAST_SIDE = 10;
const LEAST_VALUES = 2 * LEAST_SIDE + 2;
const SIGNIFICANT = 0.01;

interface Change {
  readonly type: string;
  readonly at: number;
  readonly chance: number;
  /** What is left unexplained, plus a price for each parameter: the Bayesian information criterion. */
  readonly cost: number;
  readonly more?: JsonObject;
}

/** Least-squares fits of any stretch of a series, each in constant time. */
function fitter(values: readonly number[]) {
  const centre = values.reduce((a, b) => a + b) / values.length;
  const running = [[0, 0, 0]];
  for (const [x, value] of values.entries()) {
    const [y, [sum, squares, products]] = [value - centre, running[x]];
    running.push([sum + y, squares + y * y, products + x * y]);
  }
  // Rounding noise must not count as a better fit.
  const floor = 1e-12 * running[values.length][1] + Number.MIN_VALUE;
  return (from: number, to: number) => {
    const [sum, squares, products] = running[to].map((total, at) => total - running[from][at]);
    const count = to - from;
    const [spanScatter, covariance] = [
      (count * (count * count - 1)) / 12,
      products - (sum * (from + to - 1)) / 2,
    ];
    const flat = Math.max(floor, squares - (sum * sum) / count);
    const slope = covariance / spanScatter;
    return {
      count,
      mean: centre + sum / count,
      slope,
      flat,
      sloped: Math.max(floor, flat - slope * covariance),
    };
  };
}

/** Every account of the series but that it is stationary, each with its chance of fitting so well by luck. */
function* candidates(values: readonly number[]): Generator<Change> {
  const { length } = values;
  const fit = fitter(values);
  const whole = fit(0, length);
  const account = (
    type: string,
    at: number,
    before: number,
    left: number,
    parameters: number,
    tries: number,
    more?: JsonObject,
  ): Change => {
    const freedom = length - parameters;
    const chance = Math.min(
      1,
      tries * twoTailed(Math.sqrt(Math.max(0, before - left) / (left / freedom)), freedom),
    );
    return {
      type,
      at,
      chance,
      more,
      cost: length * Math.log(left / length) + (parameters + Number(tries > 1)) * Math.log(length),
    };
  };
  const trend = whole.slope > 0 ? 'increasing' : 'decreasing';
  yield account('non_stationary', -1, whole.flat, whole.sloped, 2, 1, {
    r_value: 1 - whole.sloped / whole.flat,
    trend,
  });
  for (const [at, value] of values.entries()) {
    const residual = value - whole.mean - whole.slope * (at - (length - 1) / 2);
    const left = Math.max(whole.sloped - (residual ** 2 * length) / (length - 1), 1e-12 * whole.sloped);
    yield account(residual > 0 ? 'spike' : 'dip', at, whole.sloped, left, 3, length);
  }
  for (let at = LEAST_SIDE; at <= length - LEAST_SIDE; at++) {
    const [a, b] = [fit(0, at), fit(at, length)];
    yield account('step_change', at, whole.flat, a.flat + b.flat, 2, length);
    yield account('trend_change', at, whole.sloped, a.sloped + b.sloped, 4, length, {
      r_value: 1 - (a.sloped + b.sloped) / whole.flat,
    });
    const cost = a.count * Math.log(a.flat / a.count) + b.count * Math.log(b.flat / b.count);
    const gain = length * Math.log(whole.flat / length) - cost;
    // The likelihood ratio of two more parameters is chi-squared with two degrees of freedom.
    yield {
      type: 'distribution_change',
      at,
      chance: Math.min(1, length * Math.exp(-gain / 2)),
      cost: cost + 5 * Math.log(length),
    };
  }
}

function bestChange(values: readonly number[]): Change | undefined {
  if (values.every((value) => value === values[0])) return undefined;
  const likely = candidates(values).filter(({ chance }) => chance < SIGNIFICANT);
  return likely.reduce<Change | undefined>(
    (best, change) => (best && best.cost <= change.cost ? best : change),
    undefined,
  );
}

export const changePoint = defineAggregation({
  summary: 'The most telling spike, dip, step, or change of trend or spread in a series.',
  role: 'sibling-pipeline',
  shape: 'change-point',
  example: { buckets_path: 'by_hour>_count' },
  options: () => seriesOptions().omit({ format: true }),
  pipeline: (options, context) =>
    overBuckets(options, context, (points) => {
      if (points.length < LEAST_VALUES) {
        const reason = `not enough buckets to calculate change_point. Requires at least [${LEAST_VALUES}]; found [${points.length}]`;
        return { body: { type: { indeterminable: { reason } } } };
      }
      const change = bestChange(valuesOf(points));
      if (!change) return { body: { type: { stationary: {} } } };
      const { type, at, chance, more } = change;
      if (at < 0) return { body: { type: { [type]: { p_value: chance, ...more } } } };
      const { body, answers } = points[at].bucket;
      const bucket = renderAnswers(answers, false, {
        key: body.key_as_string ?? body.key,
        doc_count: body.doc_count,
      });
      return { body: { bucket, type: { [type]: { p_value: chance, ...more, change_point: at } } } };
    }),
});
