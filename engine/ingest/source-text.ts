import { isAscii } from 'node:buffer';
import { viewOf } from '../columns/term-keys.ts';
import { parseJson, stringifyJson, type Json } from '../protocol/json.ts';
import type { Padded } from './json/scanner.ts';

export interface Body extends Padded {
  /** The whole as a string, where positions in it are those of the bytes. A slice costs a fraction of decoding. */
  readonly ascii: string | undefined;
}

/** Some JSON as it was sent: a stretch of a request's bytes. */
export interface SourceText {
  readonly text: Body;
  readonly start: number;
  readonly end: number;
}

const PADDING = Buffer.from(`\n${'\0'.repeat(8)}`);
const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

export function wholeText(body: Uint8Array): SourceText {
  const bytes = Buffer.concat([body, PADDING]);
  const text = {
    bytes,
    view: viewOf(bytes),
    length: body.length,
    ascii: isAscii(body) ? bytes.toString('latin1') : undefined,
  };
  return { text, start: BYTE_ORDER_MARK.equals(body.subarray(0, 3)) ? 3 : 0, end: body.length };
}

export const textOfJson = (json: Json) => wholeText(Buffer.from(stringifyJson(json)));

export const decodeBetween = ({ bytes, ascii }: Body, start: number, end: number) =>
  ascii === undefined ? bytes.toString('utf8', start, end) : ascii.slice(start, end);

export const decodeText = ({ text, start, end }: SourceText) => decodeBetween(text, start, end);

/** Where the line that holds `start` ends. */
export const lineEnd = ({ bytes, ascii }: Body, start: number) =>
  ascii?.indexOf('\n', start) ?? bytes.indexOf(10, start);

export const parseText = (source: SourceText) => parseJson(decodeText(source));

/** The first position from `start` that holds no white space, or `end`. */
export function skipSpace(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && (bytes[at] === 32 || bytes[at] === 13 || bytes[at] === 10 || bytes[at] === 9)) at++;
  return at;
}
