import { findNodeAtLocation, parseTree, stripComments, type Node } from 'jsonc-parser';
import { badRequest, EngineError, type RequestPath } from '../../../engine/protocol/errors.ts';
import {
  getOwn,
  isJsonObject,
  parseJson,
  type Json,
  type JsonObject,
} from '../../../engine/protocol/json.ts';

export type ParsedRequest =
  | { readonly request: JsonObject; readonly body: string; readonly error?: undefined }
  | { readonly request?: undefined; readonly body?: undefined; readonly error: EngineError };

/** Reads a tab's text. `body` is what is sent: the text as it was typed, without its comments. */
export function parseRequest(text: string): ParsedRequest {
  try {
    const body = stripComments(text).trim() || '{}';
    const request = body === '{}' ? {} : parseJson(stripComments(text, ' '));
    return isJsonObject(request) ? { request, body } : { error: badRequest('a request is a JSON object') };
  } catch (error) {
    return { error: EngineError.from(error) };
  }
}

/** The part of a value that `path` leads to. */
export function valueAt(value: Json | undefined, path: RequestPath): Json | undefined {
  return path.reduce((parent, key) => {
    if (Array.isArray(parent)) return typeof key === 'number' ? parent[key] : undefined;
    return isJsonObject(parent) ? getOwn(parent, String(key)) : undefined;
  }, value);
}

/** The place in the text that `path` leads to. */
export function nodeAt(text: string, path: RequestPath): Node | undefined {
  const root = parseTree(text);
  return root && findNodeAtLocation(root, [...path]);
}

/** The request, for an edit that cannot be made on text that does not parse. */
export function requestOf(text: string): JsonObject {
  const { request, error } = parseRequest(text);
  if (error) throw error;
  return request;
}

/** The first key of a clause such as `{"term": {...}}`, and what it holds. */
export function headOf(value: Json | undefined): [key: string, body: Json | undefined] {
  return (isJsonObject(value) && Object.entries(value)[0]) || ['', undefined];
}
