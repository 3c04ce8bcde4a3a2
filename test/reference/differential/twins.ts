import { ndjson } from '../../engine/harness.ts';
import { OPENSEARCH_URL, scratchIndex } from '../../opensearch.ts';

async function sendToOpenSearch(method: string, path: string, body?: unknown) {
  const response = await fetch(OPENSEARCH_URL + path, {
    method,
    headers: { 'content-type': 'application/json' },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

/** The definition under which OpenSearch 3 scores as Elasticsearch does. */
function withElasticsearchScores({ settings, mappings }) {
  const scoreKeywords = (_key, value) =>
    value?.type === 'keyword' ? { ...value, use_similarity: true } : value;
  return {
    settings: { ...settings, number_of_replicas: 0, 'index.similarity.default.type': 'LegacyBM25' },
    mappings: JSON.parse(JSON.stringify(mappings, scoreKeywords)),
  };
}

/** One index, kept both in an engine and in the real OpenSearch. Each call gives our answer, then theirs. */
export async function createTwins(engine, definition) {
  const name = scratchIndex('differential');
  const send = (method: string, path: string, ours?: unknown, theirs = ours) =>
    Promise.all([
      engine.send(method, `/${name}${path}`, ours),
      sendToOpenSearch(method, `/${name}${path}`, theirs),
    ]);
  const created = await send('PUT', '', definition, withElasticsearchScores(definition));
  if (created.some(({ status }) => status !== 200)) throw new Error(JSON.stringify(created));
  return {
    search: (request) => send('POST', '/_search', request),
    /** The status of each action. */
    async write(lines) {
      const answers = await send('POST', '/_bulk?refresh=true', ndjson(lines));
      return answers.map(({ body }) => body.items.map((item) => Object.values(item)[0].status));
    },
    [Symbol.asyncDispose]: () => send('DELETE', ''),
  };
}
