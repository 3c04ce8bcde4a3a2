import type { RequestPath } from '../../../engine/protocol/errors.ts';
import { getOwn, isJsonObject, type Json, type JsonObject } from '../../../engine/protocol/json.ts';
import { removeValue, renameKey, setValue } from './edits.ts';
import { requestOf, valueAt } from './parse.ts';

/** Makes the text hold `value` at `path`, and touches only the parts that differ. */
export function patchValue(text: string, path: RequestPath, value: Json | undefined): string {
  return patch(text, path, valueAt(requestOf(text), path), value);
}

function patch(text: string, path: RequestPath, before: Json | undefined, after: Json | undefined): string {
  if (before === after) return text;
  if (isJsonObject(before) && isJsonObject(after)) return patchObject(text, path, before, after);
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return after.reduce<string>((next, item, at) => patch(next, [...path, at], before[at], item), text);
  }
  return setValue(text, path, after);
}

/** A key that goes while another comes is renamed, so that it keeps its place and its comments. */
function patchObject(text: string, path: RequestPath, before: JsonObject, after: JsonObject): string {
  const gone = Object.keys(before).filter((key) => getOwn(after, key) === undefined);
  let next = text;
  for (const [key, value] of Object.entries(after)) {
    if (value === undefined) continue;
    const oldKey = Object.hasOwn(before, key) ? key : (gone.shift() ?? key);
    if (oldKey !== key) next = renameKey(next, [...path, oldKey], key);
    next = patch(next, [...path, key], getOwn(before, oldKey), value);
  }
  return gone.reduce((left, key) => removeValue(left, [...path, key]), next);
}
