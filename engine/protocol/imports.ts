import type { JsonObject } from './json.ts';

/** What the open dialogs offer first. A file's content, not its name, decides how it is read. */
export const DATA_EXTENSIONS = 'csv tsv txt log json ndjson jsonl geojson parquet gz zst'.split(' ');

/** Stands for a file on disk, whose path no route accepts. `POST /_app/files?name=` makes one from an upload. */
export interface FileHandle {
  readonly handle: string;
  readonly name: string;
  readonly bytes: number;
}

/** How to read a file. Whatever is absent is worked out from the file. */
export interface ImportOptions {
  readonly format?: 'csv' | 'json' | 'parquet';
  /** A WHATWG encoding label. A byte order mark overrides it. */
  readonly encoding?: string;
  readonly separator?: string;
  /** The line that holds the column names, from 1; 0 when there is none. */
  readonly headerLine?: number;
  readonly decimalMark?: '.' | ',';
  readonly dateOrder?: 'dmy' | 'mdy';
  /** The zone of dates that name none. */
  readonly timeZone?: string;
  /** Leaves out a last row that holds the totals of the others. */
  readonly dropTotals?: boolean;
  /** Two columns that also become one `geo_point`, the field `PLACE_FIELD`. */
  readonly place?: { readonly latitude: string; readonly longitude: string };
  /** New names for columns, by their names in the file. */
  readonly rename?: Readonly<Record<string, string>>;
  /** `{"properties": ...}`. Fields that it does not name are inferred. */
  readonly mapping?: JsonObject;
}

export const PLACE_FIELD = 'geo_location';

/** The body of `POST /_app/preview`. */
export interface PreviewRequest {
  readonly file: string;
  readonly options?: ImportOptions;
}

export interface Preview {
  /** The options that were given, and those that were worked out. */
  readonly options: ImportOptions;
  readonly columns: readonly { readonly name: string; readonly original: string; readonly type: string }[];
  /** The first documents, as they will be stored. */
  readonly rows: readonly JsonObject[];
  /** The first line that will be skipped, if one lies in what the preview has read. */
  readonly firstSkipped?: SkippedLine;
  /** What the file leaves open. The import is refused until each option is given. */
  readonly questions: readonly { readonly option: keyof ImportOptions; readonly message: string }[];
  /** Choices that the user may want, such as a latitude and a longitude as one place. */
  readonly offers: readonly { readonly message: string; readonly options: ImportOptions }[];
}

/** The body of `POST /_app/imports`, which answers with one event a line. */
export interface ImportRequest {
  readonly files: readonly string[];
  readonly index: string;
  /** `create`, the default, refuses an index that exists. */
  readonly mode?: 'create' | 'append' | 'replace';
  readonly options?: ImportOptions;
}

export interface ImportProgress {
  readonly bytes: number;
  readonly totalBytes: number;
  readonly rows: number;
}

export interface ImportReport {
  readonly files: readonly string[];
  readonly read: number;
  readonly loaded: number;
  readonly skipped: number;
  /** The first of the skipped lines. */
  readonly skippedLines: readonly SkippedLine[];
  /** Columns that became strings because of one value. */
  readonly widened: readonly WidenedColumn[];
  /** Anything else worth a look, one sentence each. */
  readonly notes: readonly string[];
}

interface SkippedLine {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
}

export interface WidenedColumn {
  readonly field: string;
  /** The type that the values before it had. */
  readonly from: string;
  readonly value: string;
  readonly file: string;
  readonly line: number;
}

/** The mapping under which a widened column keeps its type, and the values that do not fit are left out of it. */
export function mappingThatKeeps({ field, from }: WidenedColumn): JsonObject {
  return { properties: { [field]: { type: from, ignore_malformed: true } } };
}
