import type { ActionOptions } from '../ingest/bulk.ts';
import { DocumentWriter } from '../ingest/document.ts';
import { parseText, type SourceText } from '../ingest/source-text.ts';
import { GrowingMapping } from '../mapping/growing.ts';
import { EngineError, invalidAction } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import { SegmentBuilder } from '../segment/builder.ts';
import { routingOf, seqNoOf, seqNoOfGeneratedId, versionOf } from '../segment/identity.ts';
import { liveBlob, SEQ_NO, VERSION } from '../segment/names.ts';
import type { ListedIndex } from './catalogue.ts';
import { documentKey, type IndexChange, type ShardChange } from './change.ts';
import type { TombstoneMinute } from './manifest.ts';
import { RealtimeIndex } from './realtime.ts';
import { findTombstone, keptTombstones, type Deletion } from './tombstones.ts';
import { liveWithout } from './writable.ts';

export const PRIMARY_TERM = 1;
const LONGEST_ID = 512;

/** What one write did. Its sequence number counts from its shard's first, unless it has no `shard`. */
export interface Written {
  readonly result: 'created' | 'updated' | 'deleted' | 'not_found' | 'noop';
  /** Absent when it is to be generated. */
  readonly id?: string;
  readonly version: number;
  readonly seqNo: number;
  readonly shard?: number;
  /** The source after an update, as JSON, if the request asked for it. */
  readonly source?: string;
}

/** The latest write to an id: in the index, or earlier in the batch. */
export interface Latest {
  readonly version: number;
  /** Absent when there is no document. `row` is its place in the draft, if it is not yet stored. */
  readonly document?: {
    readonly seqNo: number;
    readonly row?: number;
    readonly routing: () => string | undefined;
    readonly source: () => JsonObject | undefined;
  };
}

const NEVER_WRITTEN: Latest = { version: 0 };

class ShardDraft {
  readonly builder = new SegmentBuilder();
  readonly writer: DocumentWriter;
  readonly latest = new Map<string, Latest>();
  readonly absent: string[] = [];
  readonly replaced: number[] = [];
  readonly deadRows: number[] = [];
  writes = 0;

  constructor(mapping: GrowingMapping) {
    this.writer = new DocumentWriter(mapping, this.builder);
  }

  supersede(id: string, { document }: Latest, next: Latest): void {
    if (document?.row !== undefined) this.deadRows.push(document.row);
    else if (document) this.replaced.push(document.seqNo);
    else if (!this.latest.has(id)) this.absent.push(id);
    this.latest.set(id, next);
  }

  finish(shard: number): ShardChange {
    const { builder, deadRows, writes } = this;
    const segment = builder.finish();
    if (deadRows.length > 0)
      segment.blobs.set(liveBlob(deadRows.length), liveWithout(undefined, segment.rows, deadRows));
    const [absent, replaced] = [JSON.stringify(this.absent), Float64Array.from(this.replaced)];
    return { shard, segment, deleted: deadRows.length, writes, absent, replaced };
  }
}

export const conflict = (id: string, cause: string) =>
  new EngineError(409, 'version_conflict_engine_exception', `[${id}]: version conflict, ${cause}`);

/** The version that a write gets, if its conditions hold. */
export function nextVersion(id: string, { version, document }: Latest, options: ActionOptions): number {
  const {
    if_seq_no: seqNo,
    if_primary_term: term,
    version: given,
    version_type: type = 'internal',
  } = options;
  if ((seqNo === undefined) !== (term === undefined))
    throw invalidAction('[if_seq_no] and [if_primary_term] go together');
  if ((type === 'internal') !== (given === undefined)) {
    throw invalidAction(
      '[version] goes with an external [version_type]; otherwise use [if_seq_no] and [if_primary_term]',
    );
  }
  if (
    seqNo !== undefined &&
    (document?.seqNo !== seqNo || document.row !== undefined || term !== PRIMARY_TERM)
  ) {
    const found = !document
      ? 'no document was found'
      : document.row === undefined
        ? `the document has seqNo [${document.seqNo}]`
        : 'this request changed it';
    throw conflict(id, `required seqNo [${seqNo}] and primary term [${term}], but ${found}`);
  }
  if (given === undefined) return version + 1;
  if (given > version || (given === version && (type === 'external_gte' || (!document && version === 0))))
    return given;
  throw conflict(id, `current version [${version}] is higher or equal to the one provided [${given}]`);
}

/** Works out a batch of writes to one index, in order. A write that fails throws, and leaves no trace. */
export class IndexDraft {
  readonly index: RealtimeIndex;
  readonly #mapping: GrowingMapping;
  readonly #shards = new Map<number, ShardDraft>();
  readonly #deletions = new Map<string, Deletion>();
  readonly #tombstoneMinutes: readonly TombstoneMinute[];

  /** A parent in a join stores its own id, which therefore cannot wait for the commit. */
  readonly #needsIds: boolean;
  /** Stands in for generated ids, so that a batch's documents without ids stay together in one shard. */
  readonly #anyId = crypto.randomUUID();

  constructor(listed: ListedIndex) {
    this.index = new RealtimeIndex(listed);
    const { manifest, reader } = this.index;
    const block = ['write', 'read_only', 'read_only_allow_delete'].find(
      (name) => reader.settings[`blocks.${name}`],
    );
    if (block)
      throw new EngineError(
        403,
        'cluster_block_exception',
        `index [${listed.name}] is blocked by [index.blocks.${block}]`,
      );
    this.#mapping = new GrowingMapping(reader.mapping);
    this.#tombstoneMinutes = keptTombstones(manifest);
    this.#needsIds = reader.mapping.fields.values().some(({ type }) => type === 'join');
  }

  latest(id: string, routing: string | undefined): Latest {
    const shard = this.index.shardOf(id, routing);
    const drafted = this.#shards.get(shard)?.latest.get(id);
    if (drafted) return drafted;
    const found = this.index.lookup.byId(id, shard);
    if (!found) {
      if (this.#tombstoneMinutes.length === 0) return NEVER_WRITTEN;
      const { blobs } = this.index.reader.files;
      return findTombstone(blobs, this.#tombstoneMinutes, documentKey(shard, id)) ?? NEVER_WRITTEN;
    }
    const { segment, row } = found;
    const document = {
      seqNo: seqNoOf(segment, row),
      routing: () => routingOf(segment, row),
      source: () => this.index.source(found),
    };
    return { version: versionOf(segment, row), document };
  }

  put(source: SourceText, options: ActionOptions, onlyNew: boolean): Written {
    const { _id: id = this.#needsIds ? crypto.randomUUID() : undefined, routing } = options;
    if (id !== undefined) this.#checkId(id);
    const shard = this.index.shardOf(id ?? this.#anyId, routing);
    const latest = id === undefined ? NEVER_WRITTEN : this.latest(id, routing);
    if (onlyNew && latest.document)
      throw conflict(id!, `document already exists (current version [${latest.version}])`);
    const version = nextVersion(id ?? '', latest, options);

    const draft = this.#shard(shard);
    const { rows: row } = draft.builder;
    draft.writer.write(source, id, routing);
    const seqNo = draft.writes++;
    if (seqNo !== row) draft.builder.numbers(SEQ_NO).add(row, seqNo);
    if (version !== 1) draft.builder.numbers(VERSION).add(row, version);
    if (id !== undefined) {
      draft.supersede(id, latest, {
        version,
        document: { seqNo, row, routing: () => routing, source: () => parseText(source) as JsonObject },
      });
    }
    return { result: latest.document ? 'updated' : 'created', id, version, seqNo, shard };
  }

  delete(id: string, options: ActionOptions): Written {
    const shard = this.index.shardOf(id, options.routing);
    const latest = this.latest(id, options.routing);
    const version = nextVersion(id, latest, options);
    const draft = this.#shard(shard);
    draft.supersede(id, latest, { version });
    this.#deletions.set(documentKey(shard, id), { version, isExternal: options.version !== undefined });
    return { result: latest.document ? 'deleted' : 'not_found', id, version, seqNo: draft.writes++, shard };
  }

  finish(): IndexChange {
    const { listed, manifest } = this.index;
    return {
      index: listed,
      basis: { definition: manifest.definition, nextSeqNo: manifest.nextSeqNo },
      outline: this.#mapping.grown ? this.#mapping.outline : undefined,
      shards: [...this.#shards]
        .filter(([, { writes }]) => writes > 0)
        .map(([shard, draft]) => draft.finish(shard)),
      deletions: this.#deletions,
    };
  }

  #checkId(id: string): void {
    const refuse = (rule: string) => invalidAction(`the id [${id.slice(0, 80)}] ${rule}`);
    if (id === '') throw refuse('is empty');
    if (id.length * 3 > LONGEST_ID && Buffer.byteLength(id) > LONGEST_ID)
      throw refuse(`is longer than ${LONGEST_ID} bytes`);
    if (!id.isWellFormed()) throw refuse('holds half a character');
    if ((seqNoOfGeneratedId(this.index.listed.uuid, id) ?? -1) >= this.index.manifest.nextSeqNo) {
      throw refuse('is one that this index has yet to generate');
    }
  }

  #shard(shard: number): ShardDraft {
    if (!this.#shards.has(shard)) this.#shards.set(shard, new ShardDraft(this.#mapping));
    return this.#shards.get(shard)!;
  }
}
