import { isJsonObject, stringifyJson, type Json } from '../../engine/protocol/json.ts';

const FRACTION_TOLERANCE = 1e-9;
const SCORE_TOLERANCE = 1e-5;
const DEGREE_TOLERANCE = 1e-6;
const ROUNDING_NOISE = 1e-12;
const SCORES = new Set(['_score', 'max_score', 'score']);

type Value = Json | undefined;
type Path = readonly (string | number)[];

const isNumber = (value: Value) => typeof value === 'number' || typeof value === 'bigint';
const part = (value: Value, key: string) => (isJsonObject(value) ? value[key] : undefined);
const show = (value: Value) => (value === undefined ? 'nothing' : stringifyJson(value).slice(0, 200));
const isIgnored = (key: string, value: Value) => key === '_type' || (key === 'meta' && show(value) === '{}');

function isClose(expected: number | bigint, actual: number | bigint, key: string, tolerance: number) {
  if (typeof expected === 'bigint') return Number.isInteger(Number(actual)) && BigInt(actual) === expected;
  const gap = Math.abs(expected - Number(actual));
  if (key === 'lat' || key === 'lon') return gap <= DEGREE_TOLERANCE;
  return (
    gap <= Math.max(ROUNDING_NOISE, Math.abs(expected) * (SCORES.has(key) ? SCORE_TOLERANCE : tolerance))
  );
}

/** Whether two places of the expected list named `key` may hold each other's items. */
function maySwap(key: string, a: Value, b: Value): boolean {
  const tieOn = (rank: string) => differences(part(a, rank), part(b, rank), [rank]).length === 0;
  if (key === 'hits') return tieOn(part(a, 'sort') ? 'sort' : '_score');
  if (key === 'buckets') return part(a, 'bg_count') !== undefined && tieOn('score');
  return key === 'matched_queries' || (key === 'fields' && part(a, 'covariance') !== undefined);
}

function listDifferences(expected: Json[], actual: Json[], path: Path, tolerance: number): string[] {
  if (expected.length !== actual.length)
    return [`${path.join('.')}: expected ${expected.length} items, got ${actual.length}`];
  const unclaimed = new Set(actual.keys());
  return expected.flatMap((item, place) => {
    const against = (other: number) => differences(item, actual[other], [...path, place], tolerance);
    const match = unclaimed
      .values()
      .filter((other) => other === place || maySwap(String(path.at(-1)), item, expected[other]))
      .find((other) => against(other).length === 0);
    if (match !== undefined && unclaimed.delete(match)) return [];
    return [`${[...path, place].join('.')} has no match`, ...against(place)];
  });
}

/**
 * Every place where an answer departs from the expected one, by the rules in README.md.
 * A bigint in `expected` must be met exactly, and any other number within `tolerance`, which is relative.
 */
export function differences(
  expected: Value,
  actual: Value,
  path: Path = [],
  tolerance = FRACTION_TOLERANCE,
): string[] {
  if (Array.isArray(expected) && Array.isArray(actual))
    return listDifferences(expected, actual, path, tolerance);
  if (isJsonObject(expected) && isJsonObject(actual)) {
    const shown = Object.keys(actual).filter((key) => !isIgnored(key, actual[key]));
    return [...new Set([...Object.keys(expected), ...shown])].flatMap((key) =>
      differences(expected[key], actual[key], [...path, key], tolerance),
    );
  }
  const agree =
    isNumber(expected) && isNumber(actual)
      ? isClose(expected, actual, String(path.at(-1)), tolerance)
      : expected === actual;
  return agree ? [] : [`${path.join('.')}: expected ${show(expected)}, got ${show(actual)}`];
}
