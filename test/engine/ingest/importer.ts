import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { followImport } from '../../../engine/protocol/import-events.ts';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { useEngine } from '../harness.ts';

/** An engine that imports files which the test writes. */
export function useImporter(engineOptions = {}) {
  const started = useEngine(engineOptions);
  const { engine, dataDir, must, search } = started;
  const unique = () => crypto.randomUUID();

  async function register(content, name = 'data.csv') {
    const path = join(dataDir, `input-${unique()}`);
    writeFileSync(path, content);
    return (await engine.registerFile(path, name)).handle;
  }

  const post = (body, signal?) =>
    engine.fetch(
      new Request('http://localhost/_app/imports', { method: 'POST', body: stringifyJson(body), signal }),
    );

  /** Imports one content or several. A failure is thrown. */
  async function run(
    content,
    { index = `index-${unique()}`, mode = 'create', name = 'data.csv', ...options } = {},
  ) {
    const files = await Promise.all([content].flat().map((one) => register(one, name)));
    const response = await post({ files, index, mode, options });
    if (!response.ok) throw new Error((await response.json()).error.reason);
    return { index, report: await followImport(response) };
  }

  /** As `run`, with the documents and the type of each field. */
  async function read(content, options = {}) {
    const { index, report } = await run(content, options);
    const { hits } = await search(index, { size: 1000 });
    const { fields } = await must('GET', `/_app/datasets/${index}`);
    const types = Object.fromEntries(fields.map(({ name, type }) => [name, type]));
    return { index, report, types, docs: hits.hits.map((hit) => hit._source) };
  }

  const preview = async (content, options = {}) =>
    must('POST', '/_app/preview', { file: await register(content), options });

  return { ...started, register, post, run, read, preview };
}
