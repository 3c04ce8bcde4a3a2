import type { FileHandle, ImportOptions, ImportReport } from './imports.ts';

/** An item of the list that `GET /_app/datasets` returns. */
export interface DatasetSummary {
  /** The index's name, as it goes in `/{index}/_search`. An index on a cluster is `connection:index`. */
  readonly name: string;
  readonly documents: number;
  readonly bytes: number;
}

/** The answer to `GET /_app/datasets/{name}`. */
export interface Dataset extends DatasetSummary {
  /** In the order of the file's columns. */
  readonly fields: readonly DatasetField[];
  /** The fields that nobody mapped by hand. Such a string answers to `name.keyword` too. */
  readonly inferred?: readonly string[];
  /** How its last import went. */
  readonly report?: ImportReport;
}

export interface DatasetField {
  /** The dotted path. */
  readonly name: string;
  readonly type: string;
  /** The name under which whole values aggregate and sort. Absent when they do not. */
  readonly aggregatesAs?: string;
  /** The path of the nearest `nested` field above it. */
  readonly nestedUnder?: string;
}

/** The answer to `GET /_app/datasets/{name}/disk`, in bytes. */
export interface DiskUsage {
  readonly fields: Readonly<Record<string, number>>;
  /** What `_source` needs beyond the fields' own columns. */
  readonly source: number;
  /** Ids, versions and delete marks. */
  readonly other: number;
  /** Postings and index-wide ordinals, which are worked out on first use. */
  readonly derived: number;
}

/** An item of the list that `GET /_app/samples` returns. `POST /_app/samples/{name}` makes it a `SampleFile`. */
export interface Sample {
  readonly name: string;
  readonly title: string;
  readonly description: string;
}

export interface SampleFile extends FileHandle {
  /** How to import it so that it shows best. */
  readonly options: ImportOptions;
}
