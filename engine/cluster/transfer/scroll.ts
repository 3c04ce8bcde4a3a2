import { EngineError } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { checkComplete, type Completeness } from '../completeness.ts';
import { askBytes, pathTo, type Located } from '../endpoint.ts';
import { RawJson } from '../raw-json.ts';

export interface RawDocument {
  index: string;
  id: string;
  routing?: string;
  /** JSON text, as the server sent it. */
  source?: Buffer;
}

export interface Page {
  /** How many documents the whole scroll holds. */
  readonly total: number;
  readonly documents: readonly RawDocument[];
}

const KEEP_ALIVE = '10m';
/** Taking a page apart holds the host's thread for about ten milliseconds. */
const PAGE_DOCUMENTS = 4000;

function readPage(bytes: Buffer) {
  const json = new RawJson(bytes);
  const page: Completeness & { scrollId?: string; total: number; documents: RawDocument[] } = {
    total: 0,
    documents: [],
  };
  const readHit = () => {
    const hit: RawDocument = { index: '', id: '' };
    json.members((key) => {
      if (key === '_source') hit.source = json.take();
      else if (key === '_id') hit.id = json.parse();
      else if (key === '_index') hit.index = json.parse();
      else if (key === '_routing') hit.routing = json.parse();
    });
    page.documents.push(hit);
  };
  json.members((key) => {
    if (key === '_scroll_id') page.scrollId = json.parse();
    else if (key === 'timed_out' || key === '_shards') Object.assign(page, { [key]: json.parse() });
    else if (key === 'hits') {
      json.members((part) => {
        if (part === 'total') page.total = json.parse<{ value: number }>().value;
        else if (part === 'hits') json.items(readHit);
      });
    }
  });
  return page;
}

/** Every document that `search` finds, from one snapshot. A lost page is an error: a scroll cannot repeat one. */
export async function* scroll(
  place: Located,
  search: JsonObject,
  signal?: AbortSignal,
): AsyncGenerator<Page> {
  const { endpoint } = place;
  const post = async (path: string, body: JsonObject) =>
    readPage(await askBytes(endpoint, { method: 'POST', path, body, signal }));
  const opening = { size: PAGE_DOCUMENTS, sort: ['_doc'], track_total_hits: true, ...search };
  let page = await post(pathTo(place, `/_search?scroll=${KEEP_ALIVE}`), opening);
  const { total } = page;
  let seen = 0;
  try {
    for (;;) {
      checkComplete(endpoint, page);
      seen += page.documents.length;
      yield { total, documents: page.documents };
      if (seen >= total) return;
      if (page.documents.length === 0) {
        const reason = `${endpoint.name} sent only ${seen} of its ${total} documents`;
        throw new EngineError(502, 'partial_results_exception', reason);
      }
      page = await post('/_search/scroll', { scroll: KEEP_ALIVE, scroll_id: page.scrollId });
    }
  } finally {
    const body = { scroll_id: page.scrollId };
    // A scroll that stays open expires by itself.
    await endpoint
      .send({ method: 'DELETE', path: '/_search/scroll', body, signal: AbortSignal.timeout(2000) })
      .catch(() => {});
  }
}
