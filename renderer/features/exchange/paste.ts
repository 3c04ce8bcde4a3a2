import { split } from 'shlex';
import { badRequest } from '../../../engine/protocol/errors.ts';
import { repairJson } from '../editor/repair.ts';
import { setSearch } from '../filters/search.ts';
import { setValue } from '../request/edits.ts';
import { parseRequest } from '../request/parse.ts';
import { formatText } from '../request/print.ts';

/** What is kept of a pasted command. Its host and its credentials are not. */
export interface Pasted {
  readonly index?: string;
  readonly text: string;
  /** One sentence for each thing that could change the answer and was left out. */
  readonly notes: readonly string[];
}

interface Call {
  readonly url: string;
  readonly body: string;
  readonly note?: string;
}

const CURL = /^\s*(?:\$\s+)?curl(?:\.exe)?\s/;
const CONSOLE_LINE = /^[ \t]*(?:GET|POST)[ \t]+(\S*_(?:search|count)\S*).*$/im;
const NEXT_CONSOLE_LINE = /^[ \t]*(?:GET|POST|PUT|DELETE|HEAD)[ \t]+\S+[ \t]*$/im;
const BODY_OPTION = /^(?:-d|--(?:data(?:-raw|-binary|-ascii)?|json)(?:=|$))/;
const HEREDOC = /<<-?\s*['"]?(\w+)['"]?.*\n([^]*?)\n\s*\1\s*$/;

/** Parameters that change only how an answer is written or routed. */
const HARMLESS = [
  'pretty',
  'human',
  'format',
  'filter_path',
  'request_cache',
  'preference',
  'ignore_unavailable',
  'error_trace',
];

/** Reads a curl command or a Console request. Nothing, for any other text. */
export function readPasted(pasted: string): Pasted | undefined {
  const source = pasted.replaceAll('\r\n', '\n');
  const call = CURL.test(source) ? readCurl(source) : readConsole(source);
  if (!call) return undefined;
  const [path, query] = call.url.split(/\?(.*)/s);
  const index = /(?:^|\/)([^/]+)\/_(?:search|count)\b/.exec(path.replace(/^\w+:\/\/[^/]+/, ''))?.[1];
  const notes = call.note ? [call.note] : [];
  let text = layOut(repairJson(call.body.trim()).text || '{}');
  for (const [name, value] of new URLSearchParams(query)) {
    if (HARMLESS.includes(name)) continue;
    const edited = parseRequest(text).error ? undefined : withParameter(text, name, value);
    if (edited === undefined) notes.push(`The address’s parameter “${name}” was left out.`);
    text = edited ?? text;
  }
  return { index, text, notes };
}

function withParameter(text: string, name: string, value: string): string | undefined {
  if (name === 'q') return setSearch(setValue(text, ['query'], undefined), value);
  if (!['size', 'from', 'track_total_hits', 'terminate_after'].includes(name)) return undefined;
  return setValue(text, [name], /^\d+$/.test(value) ? Number(value) : value !== 'false');
}

/** A body on one line is spread out. Any other keeps its author's layout. */
function layOut(body: string): string {
  return body.includes('\n') ? body : formatText(body);
}

function readConsole(source: string): Call | undefined {
  const line = CONSOLE_LINE.exec(source);
  const comments = source.slice(0, line?.index);
  if (!line || comments.replaceAll(/(?:#|\/\/).*|\/\*[^]*?\*\//g, '').trim()) return undefined;
  const [body, ...others] = source.slice(line.index + line[0].length).split(NEXT_CONSOLE_LINE);
  const note = others.length > 0 ? 'Only the first request was taken.' : undefined;
  return { url: line[1], body: comments + body.trimStart(), note };
}

function readCurl(source: string): Call {
  const heredoc = HEREDOC.exec(source);
  // A line is continued by \ in a Unix shell, by ^ in cmd and by ` in PowerShell.
  const command = source.slice(0, heredoc?.index).replaceAll(/ [\\^`][ \t]*\n/g, ' ');
  // A blog's typography turns the quotes around the body, and so hides it from a shell.
  const words = split(command.replace(/[‘’′](\s*\{[^]*\}\s*)[‘’′]/, "'$1'"));
  const at = words.findIndex((word) => BODY_OPTION.test(word));
  const body = heredoc?.[2] ?? (at < 0 ? '' : words[at].replace(BODY_OPTION, '') || (words.at(at + 1) ?? ''));
  if (body.startsWith('@'))
    throw badRequest(`The command reads its request from ${body.slice(1)}. Paste that file’s text instead.`);
  const url = words.find((word) => /^[^{]*(\$\{\w+\})?[^{]*\/_(search|count)\b/.test(word));
  if (!url) throw badRequest('The command is not a search: its address has no /_search.');
  return { url, body };
}
