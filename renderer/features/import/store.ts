import { create } from 'zustand';
import type {
  FileHandle,
  ImportOptions,
  ImportProgress,
  ImportRequest,
} from '../../../engine/protocol/imports.ts';

/** An import from the moment that its files are chosen until it has ended. */
export interface Draft {
  readonly chosen: readonly { readonly name: string; readonly bytes: number }[];
  /** Absent while a browser still uploads them. */
  readonly files?: readonly FileHandle[];
  /** The start of a large upload, which the preview shows in the meantime. */
  readonly head?: FileHandle;
  readonly index: string;
  readonly mode: NonNullable<ImportRequest['mode']>;
  /** Only what the user has chosen. The engine works out the rest, from the whole file. */
  readonly options: ImportOptions;
  /** Present while the import runs. */
  readonly progress?: ImportProgress;
  /** Why the last try failed. */
  readonly failure?: string;
}

interface Imports {
  readonly draft?: Draft;
  /** The dataset whose report is shown. */
  readonly reportOf?: string;
}

export const useImports = create<Imports>(() => ({}));

export function editDraft(changes: Partial<Draft>): void {
  useImports.setState(({ draft }) => ({ draft: draft && { ...draft, failure: undefined, ...changes } }));
}

export const showImportReport = (dataset: string | undefined) => useImports.setState({ reportOf: dataset });
