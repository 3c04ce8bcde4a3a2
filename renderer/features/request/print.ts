import { applyEdits, format } from 'jsonc-parser';
import { stringifyJson, type Json } from '../../../engine/protocol/json.ts';

/** The columns that the request pane shows at its first width, less a usual indent. */
const WIDTH = 34;

export const INDENT = '  ';

export type Literal = Exclude<Json, object>;

/** JSON as a person would lay it out: whatever is short stays on one line. */
export function printJson(
  value: Json,
  printLiteral: (value: Literal) => string = stringifyJson,
  width = WIDTH,
): string {
  if (typeof value !== 'object' || value === null) return printLiteral(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).flatMap(([key, item]) => {
    if (item === undefined) return [];
    const name = isList ? '' : `${JSON.stringify(key)}: `;
    return name + printJson(item, printLiteral, WIDTH - name.length);
  });
  const [open, close] = isList ? '[]' : '{}';
  if (entries.length === 0) return open + close;
  const line = isList ? `[${entries.join(', ')}]` : `{ ${entries.join(', ')} }`;
  if (line.length <= width && !line.includes('\n')) return line;
  return `${open}\n${INDENT}${indented(entries.join(',\n'), INDENT)}\n${close}`;
}

/** Indents every line but the first. */
export const indented = (source: string, indent: string) => source.replaceAll('\n', `\n${indent}`);

/** Puts each entry of a request's text on a line of its own, and keeps its comments. */
export const formatText = (text: string) =>
  applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: INDENT.length }));
