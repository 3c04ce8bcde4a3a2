import { visit } from 'jsonc-parser';
import { getOwn, setOwn, type Json, type JsonObject } from '../protocol/json.ts';

/** The only key of an object that stands for a whole number that was written as a decimal. */
export const WRITTEN_DECIMAL = '\0decimal';

/** Under these keys a request holds the user's own data, whatever its names. */
const DATA = new Set(['meta', 'doc', 'upsert', 'document']);

function isParameter(path: readonly string[]): boolean {
  const params = path.findIndex(
    (key, at) => key === 'params' && /script$|^scripted_metric$/.test(path[at - 1]),
  );
  return params >= 0 && params < path.length - 1 && !path.slice(0, params).some((key) => DATA.has(key));
}

/**
 * To a script, the parameter `2.0` is a double and `2` an int, so `7 / params.n` depends on which was written. Parsed
 * JSON has forgotten that. This marks such parameters in `request`, which was parsed from `text`, and returns it.
 */
export function markWrittenDecimals(request: JsonObject, text: string): JsonObject {
  if (!text.includes('"params"') || !/\d\.0|\d[eE]/.test(text)) return request;
  visit(text, {
    onLiteralValue(value: unknown, offset, length, _line, _column, pathOf) {
      if (!Number.isInteger(value) || !/[.eE]/.test(text.slice(offset, offset + length))) return;
      const path = pathOf().map(String);
      const holder = path
        .slice(0, -1)
        .reduce<Json | undefined>((outer, key) => getOwn((outer ?? {}) as JsonObject, key), request);
      const key = path[path.length - 1];
      // With a repeated key, the parsed request may hold something else here.
      if (
        isParameter(path) &&
        typeof holder === 'object' &&
        getOwn((holder ?? {}) as JsonObject, key) === value
      ) {
        setOwn(holder as JsonObject, key, { [WRITTEN_DECIMAL]: value as number });
      }
    },
  });
  return request;
}
