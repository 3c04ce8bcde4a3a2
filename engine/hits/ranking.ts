import { z } from 'zod';
import type { Codes } from '../columns/column.ts';
import { kernel } from '../columns/kernel.ts';
import { Scratch } from '../columns/runs.ts';
import { badRequest } from '../protocol/errors.ts';
import { integer, jsonObject, oneOrMany } from '../protocol/options.ts';
import type { Segment } from '../segment/segment.ts';
import type { Batch } from '../values/batch.ts';
import { KeyResolver, type Keys } from '../values/keys.ts';
import { fieldOption, openValues } from '../values/open.ts';
import type { Term } from '../values/values.ts';
import type { HitsContext } from './context.ts';
import type { Criterion, SortValue } from './criterion.ts';
import { TopDocs, type RankedDoc, type TopDocsState } from './top-docs.ts';

export const collapseOption = () =>
  z
    .strictObject({
      field: fieldOption(),
      inner_hits: oneOrMany(jsonObject()).default([]).describe('Lists more hits of each group.'),
      max_concurrent_group_searches: integer(1).optional().describe('Has no effect.'),
    })
    .optional()
    .describe('Keeps only the first hit for each value of a field.');

/** A search's first hits on one thread. */
export interface Ranking<State = unknown> {
  collect(batch: Batch): void;
  /** Whether it is known that none of these rows would be kept. */
  excludes(segment: Segment, start: number, end: number): boolean;
  /** Whether it is better to collect from the last row to the first. */
  leadsAtEnd(): boolean;
  state(): State;
  merge(state: State): void;
  /** When collapsing, each has the value of its group, which is null for documents with none. */
  sorted(): (RankedDoc & { readonly group?: Term | null })[];
}

export function plainRanking(
  criteria: readonly Criterion[],
  size: number,
  { segments }: HitsContext,
  after?: readonly SortValue[],
): Ranking<TopDocsState> {
  const top = new TopDocs(criteria, size, segments, after);
  top.grow(1);
  return {
    collect: (batch) => top.collect(batch),
    excludes: (segment, start, end) => top.excludes(segment, start, end, 0),
    leadsAtEnd: () => top.leadsAtEnd(),
    state: () => top.state(),
    merge: (state) => top.merge(state, [0]),
    sorted: () => top.sorted(0),
  };
}

/** Writes the group of each of `docs` that has a key. False if one has several. */
const assignGroups = kernel((docs: Int32Array, valued: Int32Array, keys: Codes, owners: Int32Array) => {
  for (let at = 0, next = 0; next < valued.length; at++) {
    if (docs[at] !== valued[next]) continue;
    if (next + 1 < valued.length && valued[next + 1] === docs[at]) return false;
    owners[at] = keys[next++] + 1;
  }
  return true;
});

/** Groups that cannot lead are dropped once there are this many more than are wanted. */
const SLACK = 16;

/** The first hit of each group. A group is an owner: 0 for documents with no value, and otherwise its key plus one. */
export class CollapsedRanking implements Ranking<{ docs: TopDocsState; numbering?: readonly Term[] }> {
  readonly #field: string;
  readonly #size: number;
  readonly #keys: Keys<Term>;
  readonly #top: TopDocs;
  readonly #resolver = new KeyResolver();
  readonly #owners = new Scratch(Int32Array);

  constructor(
    field: string,
    criteria: readonly Criterion[],
    size: number,
    context: HitsContext,
    after?: readonly SortValue[],
  ) {
    const values = openValues({ field }, context, ['keyword', 'number']);
    if (!values.field && context.indices.length > 0) throw badRequest(`[${field}] is not mapped`);
    this.#field = field;
    this.#size = size;
    this.#keys = values.keys();
    this.#top = new TopDocs(criteria, Math.min(size, 1), context.segments, after);
  }

  collect(batch: Batch): void {
    const { docs } = batch;
    if (this.excludes(batch.segment, docs[0], docs[docs.length - 1] + 1)) return;
    const owners = this.#owners.take(docs.length).fill(0);
    const keyed = this.#keys.read(batch);
    const valued = keyed && this.#resolver.resolve(keyed);
    if (valued && !assignGroups(docs, valued.docs, valued.codes, owners))
      throw badRequest(`cannot collapse on [${this.#field}], in which a document has several values`);
    this.#top.grow(1 + (this.#keys.numbering?.().length ?? this.#keys.width));
    this.#top.collect({ ...batch, owners, uniform: false });
    // The first cut sets a limit, by which whole blocks can be skipped.
    const room = this.#top.isLimited ? 2 * this.#size + SLACK : this.#size - 1;
    if (this.#top.owners > room) this.#top.keepLeaders(this.#size);
  }

  excludes(segment: Segment, start: number, end: number): boolean {
    return this.#top.excludes(segment, start, end);
  }

  leadsAtEnd(): boolean {
    return this.#top.leadsAtEnd();
  }

  state() {
    return { docs: this.#top.state(), numbering: this.#keys.numbering?.() };
  }

  merge({ docs, numbering }: { docs: TopDocsState; numbering?: readonly Term[] }): void {
    const keys = numbering && this.#keys.adopt?.(numbering);
    for (const [owner, own] of docs)
      this.#top.merge(new Map([[0, own]]), [keys && owner > 0 ? keys[owner - 1] + 1 : owner]);
  }

  sorted() {
    const leaders = this.#top.keepLeaders(this.#size);
    return leaders.map((owner) => ({
      ...this.#top.sorted(owner)[0],
      group: owner === 0 ? null : this.#keys.value(owner - 1),
    }));
  }
}
