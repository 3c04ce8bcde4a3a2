/** The comment lines just above a key speak of it, and go where it goes. */
import type { RequestPath } from '../../../../engine/protocol/errors.ts';
import { nodeAt } from '../../request/parse.ts';

const keyOffset = (text: string, path: RequestPath) => nodeAt(text, path)!.parent!.offset;

/** A line that also ends a block comment is left alone: its `//` may be inside that comment. */
const isComment = (line: string) => /^\s*\/\//.test(line) && !line.includes('*/');

export function liftComments(text: string, path: RequestPath): { without: string; comments: string[] } {
  const offset = keyOffset(text, path);
  const lines = text.slice(0, offset).split('\n');
  const lead = lines.pop()!;
  const first = lead.trim() === '' ? lines.findLastIndex((line) => !isComment(line)) + 1 : lines.length;
  const comments = lines.splice(first).map((line) => line.trim());
  return { without: [...lines, lead].join('\n') + text.slice(offset), comments };
}

export function putComments(text: string, path: RequestPath, comments: readonly string[]): string {
  const offset = keyOffset(text, path);
  const [indent] = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))!;
  return text.slice(0, offset) + comments.map((line) => `${line}\n${indent}`).join('') + text.slice(offset);
}
