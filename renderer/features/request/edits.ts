/**
 * Pure edits to a request's text. Each changes only the characters that it must, so comments, order,
 * layout and 64-bit numbers survive. jsonc-parser's own `modify` reformats lines and drops comments.
 */
import { stripComments, type Node } from 'jsonc-parser';
import type { RequestPath } from '../../../engine/protocol/errors.ts';
import type { Json } from '../../../engine/protocol/json.ts';
import { nodeAt } from './parse.ts';
import { INDENT, indented, printJson } from './print.ts';

/** Sets a value, making the objects and lists that lead to it. `undefined` removes it. */
export function setValue(text: string, path: RequestPath, value: Json | undefined): string {
  return value === undefined ? removeValue(text, path) : setSource(text, path, printJson(value));
}

/** The text of a value, with the comments inside it, ready for `setSource` or `insertSource`. */
export function sourceAt(text: string, path: RequestPath): string | undefined {
  const node = nodeAt(text, path);
  return node && text.slice(node.offset, endOf(node)).replaceAll(`\n${indentAt(text, node.offset)}`, '\n');
}

/** Typed JSON, ready for `setSource`. A comment on its last line would swallow the comma that follows it. */
export const typedSource = (typed: string) => (/\/\/[^"\n]*$/.test(typed) ? `${typed}\n` : typed.trim());

/** As `setValue`, for a value that is text already. */
export function setSource(text: string, path: RequestPath, source: string): string {
  const node = nodeAt(text, path);
  if (node) return splice(text, node.offset, endOf(node), indented(source, indentAt(text, node.offset)));
  if (path.length > 0) return insertSource(text, path, source);
  return text.trim() ? `${text.trimEnd()}\n${source}` : source;
}

/**
 * Adds a key to an object, or an item to a list. `position` counts the entries that go before it; it
 * defaults to the end of an object, and to the path's last number in a list.
 */
export function insertSource(text: string, path: RequestPath, source: string, position?: number): string {
  const [key, parentPath] = [path[path.length - 1], path.slice(0, -1)];
  const isItem = typeof key === 'number';
  const entry = isItem ? source : `${JSON.stringify(key)}: ${source}`;
  const parent = nodeAt(text, parentPath);
  if (parent?.type !== (isItem ? 'array' : 'object')) {
    const [open, close] = isItem ? '[]' : '{}';
    return setSource(text, parentPath, `${open}\n${INDENT}${indented(entry, INDENT)}\n${close}`);
  }
  const siblings = parent.children ?? [];
  const index = Math.min(position ?? (isItem ? key : Infinity), siblings.length);
  if (siblings.length === 0) return fill(text, parent, entry);
  return index === 0 ? prepend(text, parent, entry) : insertAfter(text, siblings[index - 1], entry);
}

/** Removes a key or an item, if it is there. Comments outside it stay. */
export function removeValue(text: string, path: RequestPath): string {
  const value = nodeAt(text, path);
  const entry = value?.parent?.type === 'property' ? value.parent : value;
  const parent = entry?.parent;
  if (!entry || !parent?.children) return text;
  const previous = parent.children[parent.children.indexOf(entry) - 1] as Node | undefined;
  const comma = commaAfter(text, entry);
  if (comma !== undefined) return cut(splice(text, comma, comma + 1, ''), entry.offset, endOf(entry));
  const without = cut(text, entry.offset, endOf(entry));
  const lastComma = previous && commaAfter(text, previous);
  if (lastComma !== undefined) return splice(without, lastComma, lastComma + 1, '');
  const inside = parent.offset + 1;
  return without.slice(0, inside) + without.slice(inside).replace(/^\s+(?=[\]}])/, '');
}

/** Removes the list or object at `path`, and then what held it, while they hold nothing, not even a comment. */
export function prune(text: string, path: RequestPath, depth: number): string {
  const isEmpty = path.length > depth && /^[[{]\s*[\]}]$/.test(sourceAt(text, path) ?? '');
  return isEmpty ? prune(removeValue(text, path), path.slice(0, -1), depth) : text;
}

export function renameKey(text: string, path: RequestPath, name: string): string {
  const property = nodeAt(text, path)?.parent;
  const key = property?.type === 'property' ? property.children?.[0] : undefined;
  return key ? splice(text, key.offset, endOf(key), JSON.stringify(name)) : text;
}

const endOf = (node: Node) => node.offset + node.length;

const splice = (text: string, start: number, end: number, added: string) =>
  text.slice(0, start) + added + text.slice(end);

/** The part of its line that comes before `offset`. */
const leadAt = (text: string, offset: number) => text.slice(text.lastIndexOf('\n', offset) + 1, offset);

const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(leadAt(text, offset))![0];

const startsLine = (text: string, { offset }: Node) => leadAt(text, offset).trim() === '';

function commaAfter(text: string, node: Node): number | undefined {
  const gap = /^(?:\s|\/\/[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/.exec(text.slice(endOf(node)));
  return gap ? endOf(node) + gap[0].length - 1 : undefined;
}

/** Removes a stretch of text, and its line if nothing else is on it. */
function cut(text: string, start: number, end: number): string {
  const [before, after] = [text.slice(0, start), text.slice(end).replace(/^[ \t]+/, '')];
  return (/^\r?\n/.test(after) ? before.replace(/(\r?\n)?[ \t]*$/, '') : before) + after;
}

function fill(text: string, parent: Node, entry: string): string {
  const indent = indentAt(text, parent.offset);
  const close = endOf(parent) - 1;
  const start = text.slice(0, close).trimEnd().length;
  return splice(text, start, close, `${indented(`\n${entry}`, indent + INDENT)}\n${indent}`);
}

function prepend(text: string, parent: Node, entry: string): string {
  const first = parent.children![0];
  const indent = indentAt(text, first.offset);
  if (!startsLine(text, first))
    return splice(text, first.offset, first.offset, `${indented(entry, indent)}, `);
  const at = pastComment(text, parent.offset + 1);
  return splice(text, at, at, indented(`\n${entry},`, indent));
}

function insertAfter(text: string, sibling: Node, entry: string): string {
  const end = endOf(sibling);
  const indent = indentAt(text, sibling.offset);
  if (!startsLine(text, sibling)) return splice(text, end, end, `, ${indented(entry, indent)}`);
  const comma = commaAfter(text, sibling);
  const at = pastComment(text, comma === undefined ? end : comma + 1);
  if (comma !== undefined) return splice(text, at, at, indented(`\n${entry},`, indent));
  return splice(splice(text, at, at, indented(`\n${entry}`, indent)), end, end, ',');
}

/** The end of the line, if only a comment stands between `offset` and it: that comment stays on its line. */
function pastComment(text: string, offset: number): number {
  const rest = /^[^\r\n]*/.exec(text.slice(offset))![0];
  const opensBlock = rest.lastIndexOf('/*') > rest.lastIndexOf('*/') && !rest.trimStart().startsWith('//');
  return !opensBlock && stripComments(rest).trim() === '' ? offset + rest.length : offset;
}
