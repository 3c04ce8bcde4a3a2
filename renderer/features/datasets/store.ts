import { create } from 'zustand';
import type { Dataset, DatasetField, DatasetSummary } from '../../../engine/protocol/datasets.ts';
import { getDataset, listDatasets } from '../../client/routes.ts';

interface Datasets {
  readonly list: readonly DatasetSummary[];
  /** The datasets that have been described since the last refresh. */
  readonly described: ReadonlyMap<string, Dataset>;
  /** Rises with each refresh. Whatever is read from a dataset is read again when it does. */
  readonly version: number;
}

export const useDatasets = create<Datasets>(() => ({ list: [], described: new Map(), version: 0 }));

/** Call it after anything that adds, changes or removes a dataset. */
export async function refreshDatasets(): Promise<void> {
  const list = await listDatasets();
  useDatasets.setState(({ version }) => ({ list, described: new Map(), version: version + 1 }));
}

/** Catches up with what the command line or another client has done, and disturbs nothing if that is nothing. */
export async function noticeChanges(): Promise<void> {
  const list = await listDatasets();
  if (JSON.stringify(list) !== JSON.stringify(useDatasets.getState().list)) await refreshDatasets();
}

export async function describeDataset(name: string): Promise<Dataset> {
  const known = useDatasets.getState().described.get(name);
  if (known) return known;
  const dataset = await getDataset(name);
  useDatasets.setState(({ described }) => ({ described: new Map(described).set(name, dataset) }));
  return dataset;
}

const NO_FIELDS: readonly DatasetField[] = [];

/** The fields of the active tab's dataset, which the sidebar loads. None until they arrive. */
export const useFields = (dataset: string) =>
  useDatasets(({ described }) => described.get(dataset)?.fields ?? NO_FIELDS);

export const fieldsOf = (dataset: string) =>
  useDatasets.getState().described.get(dataset)?.fields ?? NO_FIELDS;
