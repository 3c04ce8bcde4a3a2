import { isJsonObject, setOwn, type Json, type JsonObject } from './json.ts';

/** Whether `name` matches a pattern in which `*` is any text. */
export function matchesGlob(pattern: string, name: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === pattern;
  let at = name.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = at < 0 ? -1 : name.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && at <= name.length - last.length && name.endsWith(last);
}

/** The steps of a pattern that are still to match. */
type Steps = readonly string[];

function advance(steps: Steps, key: string): Steps[] {
  if (steps.length === 0) return [];
  if (steps[0] === '**') return steps.length === 1 ? [[]] : [steps, ...advance(steps.slice(1), key)];
  // A key may hold dots itself, as a dotted field or a flat setting does.
  const spanned = key.split('.').length;
  const lengths = spanned > 1 && spanned <= steps.length ? [1, spanned] : [1];
  return lengths
    .filter((length) => matchesGlob(steps.slice(0, length).join('.'), key))
    .map((length) => steps.slice(length));
}

function filter(value: Json | undefined, patterns: readonly Steps[], keeps: boolean): Json | undefined {
  if (patterns.some((steps) => steps.length === 0)) return keeps ? value : undefined;
  if (patterns.length === 0 || typeof value !== 'object' || value === null) return keeps ? undefined : value;
  if (Array.isArray(value)) {
    const items = value.map((item) => filter(item, patterns, keeps)).filter((item) => item !== undefined);
    return keeps && items.length === 0 ? undefined : items;
  }
  const kept: JsonObject = {};
  for (const [key, inner] of Object.entries(value)) {
    const next = new Map(
      patterns.flatMap((steps) => advance(steps, key)).map((steps) => [steps.join('.'), steps]),
    );
    const filtered = filter(inner, [...next.values()], keeps);
    if (filtered !== undefined) setOwn(kept, key, filtered);
  }
  return keeps && Object.keys(kept).length === 0 ? undefined : kept;
}

/** The part of an answer that `filter_path` names: dotted paths with `*` and `**`, and with `-` those to leave out. */
export function filterPaths(answer: Json, expression: string): Json {
  const paths = expression
    .split(',')
    .map((path) => path.trim())
    .filter(Boolean);
  const { left = [], kept = [] } = Object.groupBy(paths, (path) => (path.startsWith('-') ? 'left' : 'kept'));
  const rest = filter(
    answer,
    left.map((path) => path.slice(1).split('.')),
    false,
  );
  const filtered =
    kept.length > 0
      ? filter(
          rest,
          kept.map((path) => path.split('.')),
          true,
        )
      : rest;
  return filtered ?? (isJsonObject(answer) ? {} : []);
}
