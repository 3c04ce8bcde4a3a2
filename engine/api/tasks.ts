import { garbageTasks } from '../indices/garbage.ts';
import { refresh } from '../indices/lifecycle.ts';
import { mergeTasks } from '../indices/merges.ts';
import { stagingTasks } from '../indices/staging.ts';
import { helpScan } from '../search/scan.ts';
import { mergeSegments } from '../segment/merge.ts';
import { IndexReader } from '../segment/reader.ts';
import type { IndexSnapshot } from '../segment/snapshot.ts';
import { aliasReads, aliasWrites } from './endpoints/aliases.ts';
import { byQueryBeginnings, commitPortion, preparePortion } from './endpoints/by-query.ts';
import { cat } from './endpoints/cat.ts';
import { datasetEndpoints } from './endpoints/datasets.ts';
import { documentReads } from './endpoints/documents.ts';
import { fieldReads } from './endpoints/fields.ts';
import { indexReads, indexWrites } from './endpoints/indices.ts';
import { pointTasks } from './endpoints/points-in-time.ts';
import { savedEndpoints } from './endpoints/saved.ts';
import { scriptEndpoints } from './endpoints/scripts.ts';
import { scrollTasks } from './endpoints/scroll.ts';
import { searchEndpoints } from './endpoints/search.ts';
import { statusReads } from './endpoints/status.ts';
import { writeCommits, writePreparations } from './endpoints/writes.ts';
import { firstReaderTasks, firstWriterTasks } from './first-tasks.ts';

/** What the reader threads run. The host imports only the types of this file, so that it starts quickly. */
export const readerTasks = {
  ...firstReaderTasks,
  /** Run everywhere, it waits for whatever each reader is doing. */
  arrive: (_nothing: undefined) => {},
  mergeSegments: (sources: IndexSnapshot) => mergeSegments(new IndexReader(sources).segments),
  cat,
  preparePortion,
  ...byQueryBeginnings,
  ...writePreparations,
  ...documentReads,
  ...aliasReads,
  ...fieldReads,
  ...statusReads,
  ...searchEndpoints,
  ...scrollTasks,
  ...pointTasks,
  ...indexReads,
  ...datasetEndpoints,
  ...savedEndpoints,
  ...scriptEndpoints,
};

/** What one reader may ask the idle ones to help with. */
export const readerChores = { scan: helpScan };

export const writerTasks = {
  ...firstWriterTasks,
  ...writeCommits,
  refreshIndex: refresh,
  commitPortion,
  ...mergeTasks,
  ...stagingTasks,
  ...garbageTasks,
  ...indexWrites,
  ...aliasWrites,
};

export type ReaderTasks = typeof readerTasks;
export type WriterTasks = typeof writerTasks;
