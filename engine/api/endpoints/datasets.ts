import { statSync } from 'node:fs';
import { catalogue } from '../../indices/catalogue.ts';
import { diskUsage } from '../../indices/disk-usage.ts';
import { longestTerms } from '../../indices/longest-terms.ts';
import type { Mapping } from '../../mapping/mapping.ts';
import { isContainer, typeOf } from '../../mapping/outline.ts';
import type { Dataset, DatasetField, DatasetSummary } from '../../protocol/datasets.ts';
import { EngineError } from '../../protocol/errors.ts';
import type { ImportReport } from '../../protocol/imports.ts';
import { INDEX_BLOBS, REPORT } from '../../segment/names.ts';
import { IndexReader } from '../../segment/reader.ts';
import { jsonFromBlob } from '../../segment/snapshot.ts';
import { endpoint } from '../endpoint.ts';

const open = (name: string) => new IndexReader(catalogue().snapshots(catalogue().get(name).name)[0]);

function summarize({ name, documents, snapshot }: IndexReader): DatasetSummary {
  const bytes = ['', '-wal'].map(
    (suffix) => statSync(snapshot.path + suffix, { throwIfNoEntry: false })?.size ?? 0,
  );
  return { name, documents, bytes: bytes[0] + bytes[1] };
}

/** Text goes by its keyword twin, since a `term` query on the text itself would match words and not whole values. */
function aggregatingName(mapping: Mapping, name: string): string | undefined {
  const field = mapping.valuesField(name);
  if (field?.family === 'text') return field.multiFields.find(({ family }) => family === 'keyword')?.name;
  if (!field?.options.doc_values || field.family === 'other') return undefined;
  return mapping.field(name)?.family === 'text' ? field.name : name;
}

function describeFields(mapping: Mapping): DatasetField[] {
  return mapping.outline.fields
    .filter(([name, definition]) => !isContainer(definition) || mapping.isNested(name))
    .map(([name, definition]) => ({
      name,
      type: mapping.field(name)?.type ?? typeOf(definition),
      aggregatesAs: aggregatingName(mapping, name),
      nestedUnder: mapping.nestedPathOf(name) || undefined,
    }));
}

export const datasetEndpoints = {
  listDatasets: endpoint({}, () =>
    catalogue()
      .list()
      .map(({ name }): DatasetSummary => {
        try {
          return summarize(open(name));
        } catch (error) {
          // One that cannot be read is still listed, so that it can be opened to see why, and deleted.
          if (error instanceof EngineError) return { name, documents: 0, bytes: 0 };
          throw error;
        }
      }),
  ),

  getDiskUsage: endpoint({}, ({ parts }) => diskUsage(open(parts.name!))),

  getLongestTerms: endpoint({}, ({ parts }) => longestTerms(open(parts.name!))),

  getDataset: endpoint({}, ({ parts }): Dataset => {
    const index = open(parts.name!);
    const report = index.files.blobs.find(INDEX_BLOBS, REPORT);
    return {
      ...summarize(index),
      fields: describeFields(index.mapping),
      inferred: index.mapping.outline.inferred,
      report: report && (jsonFromBlob(report) as ImportReport),
    };
  }),
};
