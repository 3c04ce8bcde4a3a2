import type { Mapping } from '../mapping/mapping.ts';
import type { JsonObject } from '../protocol/json.ts';
import { indexFiles, type IndexFiles } from './index-files.ts';
import { Segment } from './segment.ts';
import type { IndexSnapshot } from './snapshot.ts';

/** An index as it was at one moment. Cheap to make: columns load when they are asked for. */
export class IndexReader {
  readonly snapshot: IndexSnapshot;
  readonly name: string;
  readonly settings: JsonObject;
  readonly mapping: Mapping;
  readonly segments: readonly Segment[];

  constructor(snapshot: IndexSnapshot) {
    this.snapshot = snapshot;
    this.name = snapshot.name;
    const { definition, mapping } = this.files.definition(snapshot.definition);
    this.settings = definition.settings;
    this.mapping = mapping;
    this.segments = snapshot.segments.map((entry) => new Segment(this, entry));
  }

  get files(): IndexFiles {
    return indexFiles(this.snapshot);
  }

  get shards(): number {
    return Number(this.settings.number_of_shards ?? 1);
  }

  /** How many documents are not deleted. */
  get documents(): number {
    return this.snapshot.segments.reduce((sum, { rows, deleted }) => sum + rows - deleted, 0);
  }
}
