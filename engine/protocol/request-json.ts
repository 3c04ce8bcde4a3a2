import { parseJson, type Json } from './json.ts';
import { checkLimit } from './limits.ts';

function checkDepth(json: Json | undefined, depth: number): void {
  if (typeof json !== 'object' || json === null) return;
  checkLimit('requestDepth', depth);
  for (const inner of Object.values(json)) checkDepth(inner, depth + 1);
}

/** Parses part of a request, and refuses what is too deep for the code that walks it. Blank text is an empty object. */
export function requestJson(text: string): Json {
  const json = text.trim() === '' ? {} : parseJson(text);
  checkDepth(json, 1);
  return json;
}
