import { z } from 'zod';
import { consecutive } from '../columns/runs.ts';
import { once } from '../protocol/once.ts';
import { flag } from '../protocol/options.ts';
import { compileQuery } from '../query/compile.ts';
import { descendantOffsets } from '../query/kinds/nested.ts';
import type { InnerHits, Query } from '../query/query.ts';
import { eachMatch, scorerOf } from '../query/scanning.ts';
import { idOf } from '../segment/identity.ts';
import type { Segment } from '../segment/segment.ts';
import { rootBatch, type Batch } from '../values/batch.ts';
import type { HitsContext } from './context.ts';
import { valuesGetter } from './fields.ts';
import { hitOptions } from './options.ts';

export const innerHitOptions = once(() =>
  hitOptions(3).extend({ name: z.string().optional(), ignore_unmapped: flag().optional() }),
);

/** The rows by which one hit matched. */
export interface InnerSearch {
  readonly request: InnerHits;
  readonly context: HitsContext;
  readonly visit: (visitor: (batch: Batch) => void) => void;
}

/** Selects a hit's children, or its parent. */
function relatives(
  { kind, target }: InnerHits,
  segment: Segment,
  row: number,
  { indices, now }: HitsContext,
): Query {
  const { mapping } = segment.index;
  const join = mapping.fields.values().find(({ type }) => type === 'join');
  const link = kind === 'parent' ? mapping.field(`${join?.name}#${target}`) : undefined;
  const query = link
    ? { ids: { values: valuesGetter(segment, link, false)(row) } }
    : { parent_id: { type: target, id: idOf(segment, row) } };
  return compileQuery(query, [], { indices: indices.filter((index) => index === segment.index), now }).open;
}

export function innerRows(
  request: InnerHits,
  segment: Segment,
  row: number,
  outer: HitsContext,
): InnerSearch {
  const isNested = request.kind === 'nested';
  const nestedPath = isNested ? request.target : '';
  const indices = outer.indices.filter((index) => index === segment.index);
  const { segments, now } = outer;
  const context = {
    indices,
    segments,
    now,
    nestedPath,
    scores: scorerOf(request.query),
    findings: () => request,
  };

  const visitNested = (visitor: (batch: Batch) => void) => {
    const offsets = descendantOffsets(segment, outer.nestedPath, nestedPath);
    if (offsets[row] === offsets[row + 1]) return;
    const docs = request.query(segment).select(consecutive(offsets[row], offsets[row + 1]));
    if (docs.length > 0) visitor(rootBatch(segment, docs));
  };
  const visitRelatives = (visitor: (batch: Batch) => void) => {
    const ofShard = indices[0].segments.filter(({ entry }) => entry.shard === segment.entry.shard);
    eachMatch(ofShard, [relatives(request, segment, row, outer), request.query], visitor);
  };
  return { request, context, visit: isNested ? visitNested : visitRelatives };
}
