import { parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type { EngineError, RequestPath } from '../../../engine/protocol/errors.ts';
import { nodeAt } from '../request/parse.ts';

export interface Problem {
  readonly start: number;
  readonly end: number;
  readonly message: string;
}

/** The first fault in the JSON. Those after it are mostly its echoes. */
export function syntaxProblem(text: string): Problem | undefined {
  const faults: ParseError[] = [];
  parseTree(text, faults, { allowEmptyContent: true });
  if (faults.length === 0) return undefined;
  const [{ offset, length, error }] = faults;
  const message = printParseErrorCode(error).replaceAll(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return { start: offset, end: offset + Math.max(length, 1), message };
}

/** Underlines a plain value, or the key of anything larger. What is missing is shown on what should hold it. */
export function problemAt(text: string, path: RequestPath, message: string): Problem | undefined {
  if (path.length === 0) return undefined;
  const node = nodeAt(text, path);
  if (!node) return problemAt(text, path.slice(0, -1), message);
  const key = node.parent?.type === 'property' ? node.parent.children?.[0] : undefined;
  const { offset, length } = node.children ? (key ?? node) : node;
  return { start: offset, end: offset + length, message };
}

export function engineProblem(text: string, { path, message }: EngineError): Problem | undefined {
  if (!path) return undefined;
  const unknown = /unknown [\w ]+ \[([^\]]+)\]/.exec(message)?.[1];
  const property = unknown === undefined ? undefined : nodeAt(text, [...path, unknown])?.parent;
  const key = property?.children?.[0];
  const reason = message.replace(`[${path.join('.')}] `, '');
  return key
    ? { start: key.offset, end: key.offset + key.length, message: reason }
    : problemAt(text, path, reason);
}
