import { readChunk } from '../../../engine/ingest/file/chunk.ts';
import { sniff } from '../../../engine/ingest/file/layout.ts';
import { Ledger } from '../../../engine/ingest/load/ledger.ts';
import { documentsOf } from '../../../engine/ingest/load/preview.ts';
import { makeReport } from '../../../engine/ingest/load/report.ts';
import { cutIntoChunks, load, reloadStale } from '../../../engine/ingest/load/schedule.ts';
import { finalOutline, givenOutline } from '../../../engine/ingest/load/schema.ts';
import { EMPTY_OUTLINE } from '../../../engine/mapping/outline.ts';
import { compileDefinition } from '../../../engine/segment/index-files.ts';

/** Imports into memory on this thread, in chunks and through a window as small as a test likes. */
export async function importInChunks(
  content,
  options = {},
  { chunkBytes = 2 ** 20, windowBytes = 4096 } = {},
) {
  const source = Buffer.from(content);
  const text = { name: 'data', source, start: 0, bytes: source.length };
  const inputs = [{ text, layout: await sniff(text, options) }];
  const given = givenOutline(inputs, EMPTY_OUTLINE, options);
  const definition = { settings: {}, outline: given };
  const ledger = new Ledger(inputs);
  const segments = [];
  const crew = {
    threads: 2,
    read: (chunk, knowledge) => readChunk({ ...chunk, ...knowledge, options, definition, windowBytes }),
    put: async (position, segment) => void (segments[position] = segment),
    advance() {},
  };
  await load(ledger, cutIntoChunks(inputs, 1, { least: chunkBytes, most: chunkBytes }), crew);
  await reloadStale(ledger, crew);
  const outline = finalOutline(ledger, given);
  const mapping = compileDefinition({ settings: {}, outline });
  return {
    docs: segments.flatMap((segment) => documentsOf(segment, mapping, Infinity)),
    types: Object.fromEntries(outline.fields.map(([name, { type }]) => [name, type])),
    report: makeReport(ledger, options, []),
  };
}
