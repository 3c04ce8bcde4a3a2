import { badRequest } from '../../../engine/protocol/errors.ts';
import { isJsonObject, stringifyJson } from '../../../engine/protocol/json.ts';
import { setSource, sourceAt } from '../request/edits.ts';
import { parseRequest, requestOf } from '../request/parse.ts';
import { printJson } from '../request/print.ts';
import type { Work } from '../tabs/tab.ts';

const VERSION = 1;

/** Plain JSON. It cannot hold comments, so a request that has some is written a second time, as `text`. */
export function writeRequestFile({ name, dataset, text, settings }: Work): string {
  const { body, error } = parseRequest(text);
  if (error) throw error;
  const commented = body === text.trim() ? undefined : text;
  const file = printJson({ aggscope: VERSION, name, dataset, request: {}, chart: settings, text: commented });
  return `${setSource(file, ['request'], body.replaceAll(/\s+$/gm, ''))}\n`;
}

/** Reads what `writeRequestFile` wrote, or a bare request. `fallback` gives what the file does not. */
export function readRequestFile(content: string, fallback: Pick<Work, 'name' | 'dataset'>): Work {
  const { aggscope, name, dataset, request, chart, text } = requestOf(content);
  if (aggscope === undefined) return { ...fallback, text: content, settings: {} };
  if (aggscope !== VERSION) throw badRequest('A newer Aggscope wrote this file.');
  if (!isJsonObject(request)) throw badRequest('The file holds no [request].');
  // If someone has edited `request` by hand, `text` is out of date.
  const isCurrent =
    typeof text === 'string' && stringifyJson(parseRequest(text).request) === stringifyJson(request);
  return {
    name: typeof name === 'string' ? name : fallback.name,
    dataset: typeof dataset === 'string' ? dataset : fallback.dataset,
    text: isCurrent ? text : sourceAt(content, ['request'])!,
    settings: isJsonObject(chart) ? chart : {},
  };
}
