import { visit } from 'jsonc-parser';
import type { Body } from '../file/records.ts';
import type { Window } from '../file/window.ts';
import { envelopeOf, type Envelope } from './envelopes.ts';

export interface JsonLayout extends Body {
  readonly format: 'json';
  /** Whether each line is one record, so that a bad one ends with its line. */
  readonly lines: boolean;
  /** Whether the records are the items of an array inside an object, and so end with that array. */
  readonly wrapped: boolean;
  /** Unless `lines`: the bytes, as Latin-1, around the brace that opens a record, which are likely nowhere else. */
  readonly boundary: string;
  readonly envelope: Envelope | undefined;
  /** Whether the documents take the `_id` that their envelopes give them. */
  readonly keepsIds: boolean;
}

export const NDJSON: JsonLayout = {
  format: 'json',
  lines: true,
  wrapped: false,
  boundary: '',
  envelope: undefined,
  keepsIds: false,
  start: 0,
  line: 1,
  notes: [],
};

const HEAD_BYTES = 2 ** 20;
const OPENS_JSON = /^\s*(\{\s*["}]|\[\s*(\{\s*["}]|\]\s*$))/;
const WHOLE_LINE = /^\{.*\}[\s,]*$/s;
/** Comments, or the fence of a code block, above the JSON. */
const PREAMBLE = /^(?:[ \t]*(?:\/\/|#|```)[^\r\n]*(?:\r\n?|\n)){1,100}/;
/** No single JSON value holds this. */
const BETWEEN_RECORDS = /\}[ \t]*[\r\n]\s*\{/;
/** Where APIs put their records. */
const USUAL_WRAPPERS =
  /^(features|hits\.hits|data|results?|records|rows|value|docs|documents|entries|events|logs)$/i;
/** In a file that is one object, an array this long is what the file is about. */
const LONG_LIST_BYTES = 4096;

const firstLines = (head: string) => head.split(/\r\n?|\n/, 30).filter((line) => line.trim() !== '');

function headOf(window: Window): string {
  window.load(window.text.start, HEAD_BYTES);
  return window.bytes.toString('latin1', 0, window.length);
}

/** A log may start with a banner, or with the end of a line. */
export function looksLikeJson(window: Window): boolean {
  const head = headOf(window).replace(PREAMBLE, '');
  const lines = firstLines(head);
  const objects = lines.filter((line) => OPENS_JSON.test(line) && WHOLE_LINE.test(line));
  return OPENS_JSON.test(head) || (objects.length > 0 && objects.length * 2 >= lines.length);
}

/** Text that is nested too deeply for the parser is left for its chunk to report. */
function visitShallow(...args: Parameters<typeof visit>): void {
  try {
    visit(...args);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

/** In a file that is one object, the array that holds the records: its path, and where its items start. */
function findWrapper(head: string): { path: string; start: number } | undefined {
  const arrays: { path: string; start: number; length: number }[] = [];
  let topKeys = 0;
  visitShallow(head, {
    onObjectProperty: (_key, _offset, _length, _line, _column, path) =>
      void (topKeys += Number(path().length === 0)),
    onObjectBegin: (_offset, _length, _line, _column, path) => path().length < 3,
    onArrayBegin(offset, _length, _line, _column, path) {
      arrays.push({ path: path().join('.'), start: offset + 1, length: Infinity });
      return false;
    },
    onArrayEnd: (offset) => void (arrays.at(-1)!.length = offset - arrays.at(-1)!.start),
  });
  const lists = arrays.filter(({ start }) => /^\s*\{/.test(head.slice(start, start + 200)));
  const [longest] = lists.toSorted((a, b) => b.length - a.length);
  const usual = lists.find(({ path }) => USUAL_WRAPPERS.test(path));
  return usual ?? (topKeys === 1 || longest?.length > LONG_LIST_BYTES ? longest : undefined);
}

/** The object at the start of the text, if it ends there. */
function firstObject(text: string): string {
  for (let size = 2048; ; size *= 8) {
    let end = 0;
    visitShallow(text.slice(0, size), {
      onObjectBegin: () => false,
      onObjectEnd: (offset, length) => void (end ||= length && offset + 1),
    });
    if (end > 0 || size >= text.length) return text.slice(0, end);
  }
}

function boundaryAfter(text: string): string {
  const [, gap = ',', key = ''] = /^([\s,]*)\{(\s*"[^"]*")?/.exec(text) ?? [];
  const indentation = /[\r\n][ \t]*$/.exec(gap)?.[0];
  return indentation ? `${indentation}{` : `}${gap}{${key}`;
}

export function sniffJson(window: Window): JsonLayout {
  const whole = headOf(window);
  const head = whole.replace(PREAMBLE, '');
  const preamble = whole.length - head.length;
  const isOneObject = /^\s*\{/.test(head) && !BETWEEN_RECORDS.test(head);
  const wrapper = isOneObject ? findWrapper(head) : undefined;
  const start = wrapper?.start ?? 0;
  const wholeLine = firstLines(head).find((line) => WHOLE_LINE.test(line));
  const isArray = /^\s*\[\s*([{[\]]|$)/.test(head);
  const lines = !wrapper && !isArray && (wholeLine !== undefined || !OPENS_JSON.test(head));
  const body = lines ? (wholeLine ?? '') : head.slice(start).replace(/^[\s[]*/, '');
  const record = firstObject(body);
  const envelope = envelopeOf(record);
  const rest = `${window.text.name}: the documents are the items of [${wrapper?.path}], and the rest of the file was left out.`;
  return {
    format: 'json',
    lines,
    wrapped: wrapper !== undefined,
    boundary: boundaryAfter(body.slice(record.length, record.length + 1000)),
    envelope,
    keepsIds: envelope === 'hit' || envelope === 'action',
    start: window.text.start + preamble + start,
    line: whole.slice(0, preamble + start).split(/\r\n?|\n/).length,
    notes: [
      ...(preamble > 0 ? [`${window.text.name}: the comments at its top were left out.`] : []),
      ...(wrapper && !envelope ? [rest] : []),
    ],
  };
}

/** Where a record is likely to start, at `offset` or after it; `end` if none does before that. */
export function guessJsonStart(
  window: Window,
  { lines, boundary, envelope }: JsonLayout,
  offset: number,
  end: number,
): number {
  if (lines) {
    const start = window.lineStartFrom(offset);
    window.load(start, 256);
    const line = window.bytes.toString('latin1', 0, window.length);
    const followsAction = envelope === 'action' && !/^\s*\{\s*"(index|create|update|delete)"/.test(line);
    return followsAction ? window.lineStartFrom(start + 1) : start + /^\s*/.exec(line)![0].length;
  }
  const brace = boundary.indexOf('{');
  for (
    window.load(Math.max(0, offset - brace));
    ;
    window.advance(Math.max(0, window.length - boundary.length))
  ) {
    const found = window.bytes.subarray(0, window.length).indexOf(boundary, 0, 'latin1');
    if (found >= 0) return window.offset + found + brace;
    if (window.final || window.offset >= end) return end;
  }
}
