import type { DatasetField } from '../../protocol/datasets.ts';
import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../../protocol/json.ts';
import { scalarOf } from '../answer/keys.ts';
import type { Scalar } from '../answer/model.ts';
import { listOf, numberOf, objectOf } from '../answer/tree.ts';
import { delimitedLine, headerLine } from './files.ts';

export type DocumentFormat = 'csv' | 'ndjson';

/** Calls the handler, and parses its answer. */
export type Call = (method: 'POST' | 'DELETE', path: string, body: JsonObject) => Promise<JsonObject>;

/** The next stretch of an export's text, and how far that brings it. */
export interface ExportedPage {
  readonly text: string;
  readonly done: number;
  readonly total: number;
  /** Keys that have no column, because they are not mapped and first came after the header was written. */
  readonly dropped: ReadonlySet<string>;
}

const PAGE_SIZE = 5000;
const KEEP_ALIVE = '5m';

/** The parts of a search that say which documents it matches, in what order, and which of their keys to give. */
const SELECTING = ['query', 'post_filter', 'min_score', 'runtime_mappings', 'sort', '_source'];

async function* scroll(
  call: Call,
  index: string,
  request: JsonObject,
): AsyncGenerator<{ sources: JsonObject[]; total: number }> {
  const body = {
    sort: ['_doc'],
    ...Object.fromEntries(Object.entries(request).filter(([key]) => SELECTING.includes(key))),
    size: PAGE_SIZE,
  };
  let page = await call('POST', `/${encodeURIComponent(index)}/_search?scroll=${KEEP_ALIVE}`, body);
  const total = numberOf(objectOf(objectOf(page.hits).total).value) ?? 0;
  try {
    for (;;) {
      if (page.timed_out || objectOf(page._shards).failed)
        throw new Error('part of the index did not answer, so documents would be missing');
      const sources = listOf(objectOf(page.hits).hits).map((hit) => objectOf(objectOf(hit)._source));
      yield { sources, total };
      if (sources.length === 0) return;
      page = await call('POST', '/_search/scroll', { scroll: KEEP_ALIVE, scroll_id: page._scroll_id });
    }
  } finally {
    // A scroll that is not cleared expires.
    await call('DELETE', '/_search/scroll', { scroll_id: page._scroll_id }).catch(() => {});
  }
}

/** Visits each value by its dotted path. A list, and the object of a field such as a place, is one value. */
function visit(
  source: JsonObject,
  whole: ReadonlySet<string>,
  found: (path: string, value: Json | undefined) => void,
  prefix = '',
): void {
  for (const key of Object.keys(source)) {
    const [path, value] = [prefix + key, source[key]];
    if (isJsonObject(value) && !whole.has(path)) visit(value, whole, found, `${path}.`);
    else found(path, value);
  }
}

/** A column for each mapped field and each other key of the first documents. Fields of a list of objects share its column. */
function columnsOf(fields: readonly string[], sources: readonly JsonObject[], filtered: boolean): string[] {
  const seen = new Set<string>();
  const whole = new Set(fields);
  for (const source of sources) visit(source, whole, (path) => seen.add(path));
  const within = (name: string) =>
    name.split('.').some((_, at, parts) => at > 0 && seen.has(parts.slice(0, at).join('.')));
  const mapped = fields.filter((name) => seen.has(name) || (!filtered && !within(name)));
  return [...new Set([...mapped, ...seen])];
}

/** Every document that a request matches, as text, a page at a time, so that memory holds only one page. */
export async function* exportDocuments(
  call: Call,
  dataset: { readonly name: string; readonly fields: readonly DatasetField[] },
  request: JsonObject,
  format: DocumentFormat,
): AsyncGenerator<ExportedPage> {
  const fields = dataset.fields
    .filter(({ type }) => type !== 'object' && type !== 'alias')
    .map(({ name }) => name);
  const whole = new Set(fields);
  const dropped = new Set<string>();
  let places: Map<string, number> | undefined;
  let done = 0;
  const csvLine = (source: JsonObject, columns: ReadonlyMap<string, number>) => {
    const cells = Array.from({ length: columns.size }, (): Scalar => null);
    visit(source, whole, (path, value) => {
      const place = columns.get(path);
      if (place !== undefined) cells[place] = scalarOf(value);
      else if (value !== null) dropped.add(path);
    });
    return delimitedLine(cells);
  };
  for await (const { sources, total } of scroll(call, dataset.name, request)) {
    let text = '';
    if (format === 'csv' && !places) {
      const columns = columnsOf(fields, sources, request._source !== undefined);
      places = new Map(columns.map((name, at) => [name, at]));
      text = headerLine(columns);
    }
    for (const source of sources) text += places ? csvLine(source, places) : `${stringifyJson(source)}\n`;
    yield { text, done: (done += sources.length), total, dropped };
  }
}

export function droppedWarning(dropped: ReadonlySet<string>): string {
  return `Some unmapped keys have no column: ${[...dropped].slice(0, 10).join(', ')}. NDJSON keeps every key.`;
}
