import { isJsonObject, type Json, type JsonObject } from '../json.ts';
import { isOff, without, type Place } from './place.ts';

const SETTINGS = ['alpha', 'beta', 'gamma', 'period', 'type', 'pad'];

/** The call that computes a model, with the defaults that `moving_avg` had. */
function modelScript(model: Json, settings: JsonObject): string | undefined {
  const numbers = [settings.alpha ?? 0.3, settings.beta ?? 0.1, settings.gamma ?? 0.3, settings.period ?? 1];
  const [alpha, beta, gamma, period] = numbers.map(Number);
  const wellFormed = Object.keys(settings).every((key) => SETTINGS.includes(key));
  if (!wellFormed || ![alpha, beta, gamma, period].every(Number.isFinite)) return undefined;
  switch (model) {
    case 'simple':
      return 'MovingFunctions.unweightedAvg(values)';
    case 'linear':
      return 'MovingFunctions.linearWeightedAvg(values)';
    case 'ewma':
      return `MovingFunctions.ewma(values, ${alpha})`;
    case 'holt':
      return `MovingFunctions.holt(values, ${alpha}, ${beta})`;
    case 'holt_winters': {
      const call = `holtWinters(values, ${alpha}, ${beta}, ${gamma}, ${period}, ${settings.type === 'mult'})`;
      return `values.length < ${2 * period} ? Double.NaN : MovingFunctions.${call}`;
    }
    default:
      return undefined;
  }
}

/**
 * The options of the `moving_fn` that a `moving_avg` amounts to. `predict` and `minimize: true` have no
 * counterpart, so they stay for the engine to refuse by name.
 */
export function asMovingFunction(options: JsonObject, place: Place): JsonObject | undefined {
  const { model = 'simple', settings = {}, window = 5, ...rest } = options;
  const script = isJsonObject(settings) ? modelScript(model, settings) : undefined;
  if (!script) return undefined;
  place.note(`[moving_avg] is now [moving_fn] with the script: ${script}`);
  return { ...without(rest, ...['minimize', 'predict'].filter((key) => isOff(rest[key]))), window, script };
}

/**
 * Where its window is too short, `moving_avg` left its key out and `moving_fn` gives null. This removes those
 * keys from `holder`, a part of an answer, for the aggregation that `names` lead to.
 */
export function removeEmptyAverages(holder: Json | undefined, [name, ...below]: readonly string[]): void {
  if (!isJsonObject(holder)) return;
  // Under `typed_keys`, a name follows its kind and a hash sign.
  const key = Object.keys(holder).find((held) => held === name || held.replace(/^\w+#/, '') === name);
  const answer = key === undefined ? undefined : holder[key];
  if (key === undefined || !isJsonObject(answer)) return;
  if (below.length === 0) {
    if (answer.value === null || Number.isNaN(answer.value)) delete holder[key];
    return;
  }
  const buckets = typeof answer.buckets === 'object' ? Object.values(answer.buckets ?? {}) : [answer];
  for (const bucket of buckets) removeEmptyAverages(bucket, below);
}
