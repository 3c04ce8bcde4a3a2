import { hasBit } from '../columns/bitset.ts';
import { NumberBuilder, TermBuilder, type BuiltColumn } from '../columns/builders.ts';
import { startOf, type Column } from '../columns/column.ts';
import { termCount } from '../columns/dictionary.ts';
import { decodeNumbers } from '../columns/numbers.ts';
import type { Mapping } from '../mapping/mapping.ts';
import { withBudget } from '../threads/budget.ts';
import { pinning } from '../threads/cache.ts';
import { checkpoint } from '../threads/cancel.ts';
import { sealSegment, type BuiltSegment } from './builder.ts';
import { seqNosOf } from './identity.ts';
import { childrenColumn, ID, LITERALS, pathOfColumn, ROUTING, IGNORED, SEQ_NO, SHAPE } from './names.ts';
import type { Segment } from './segment.ts';

const DROPPED = -1;
const OWN_TERMS = [ID, ROUTING, IGNORED, SHAPE, LITERALS];

/** For each segment, the new place of each row of one nested path. */
export interface RowMap {
  readonly targets: readonly Int32Array[];
  readonly rows: number;
}

/** Live documents keep their order. */
export function mapDocuments(segments: readonly Segment[]): RowMap {
  let rows = 0;
  const targets = segments.map((segment) => {
    const live = segment.live();
    return new Int32Array(segment.rows).map((_, row) => (!live || hasBit(live, row) ? rows++ : DROPPED));
  });
  return { targets, rows };
}

function mapChildren(segments: readonly Segment[], nestedPath: string, parents: RowMap): RowMap {
  let rows = 0;
  const targets = segments.map((segment, at) => {
    const children = segment.stored(childrenColumn(nestedPath));
    const own = new Int32Array(children?.values ?? 0).fill(DROPPED);
    if (children) eachKept(children, parents.targets[at], (_, child) => (own[child] = rows++));
    return own;
  });
  return { targets, rows };
}

function eachKept(
  column: Column,
  targets: Int32Array,
  visit: (target: number, position: number) => void,
): void {
  for (let row = 0, position = 0; row < column.rows; row++) {
    const end = startOf(column, row + 1);
    if (targets[row] !== DROPPED) for (; position < end; position++) visit(targets[row], position);
    position = end;
  }
}

function copyNumbers(column: Column, targets: Int32Array, builder: NumberBuilder): void {
  const [majors, minors] = [decodeNumbers(column), column.minors];
  eachKept(column, targets, (row, at) => builder.addPair(row, majors[at], minors ? minors[at] : 0));
}

function copyTerms(segment: Segment, name: string, targets: Int32Array, builder: TermBuilder): void {
  const [column, dictionary] = [segment.stored(name)!, segment.storedDictionary(name)];
  const { bytes, starts } = dictionary;
  const ids = new Int32Array(termCount(dictionary));
  for (let term = 0; term < ids.length; term++)
    ids[term] = builder.terms.intern(bytes, starts[term], starts[term + 1]);
  const { codes } = column;
  eachKept(column, targets, (row, at) => builder.addId(row, ids[codes[at]]));
}

function isTermColumn(name: string, mapping: Mapping): boolean {
  const field = name.startsWith('field/') ? mapping.fields.get(pathOfColumn(name)) : undefined;
  return field ? field.codec.storage === 'term' : OWN_TERMS.includes(name);
}

function mergeColumn(segments: readonly Segment[], name: string, { targets, rows }: RowMap): BuiltColumn {
  const builder = isTermColumn(name, segments[0].index.mapping) ? new TermBuilder() : new NumberBuilder();
  for (const [at, segment] of segments.entries()) {
    checkpoint();
    if (!segment.directory.has(name)) continue;
    pinning(() => {
      if (builder instanceof TermBuilder) copyTerms(segment, name, targets[at], builder);
      else copyNumbers(segment.stored(name)!, targets[at], builder);
    });
  }
  return builder.finish(rows);
}

/** Counted from the first segment's first number, and left out where that plus the row gives them. */
function mergeSeqNos(segments: readonly Segment[], { targets, rows }: RowMap): BuiltColumn {
  const builder = new NumberBuilder();
  for (const [at, segment] of segments.entries()) {
    const seqNoAt = seqNosOf(segment);
    for (let row = 0; row < segment.rows; row++) {
      const target = targets[at][row];
      const seqNo = seqNoAt(row) - segments[0].entry.firstSeqNo;
      if (target !== DROPPED && seqNo !== target) builder.add(target, seqNo);
    }
  }
  return builder.finish(rows);
}

/** One segment of the live documents of several, oldest first. Only one column at a time is in working memory. */
export function mergeSegments(segments: readonly Segment[]): BuiltSegment {
  const { mapping } = segments[0].index;
  const maps = new Map([['', mapDocuments(segments)]]);
  const mapOf = (nestedPath: string): RowMap => {
    if (!maps.has(nestedPath)) {
      maps.set(nestedPath, mapChildren(segments, nestedPath, mapOf(mapping.nestedPathOf(nestedPath))));
    }
    return maps.get(nestedPath)!;
  };
  const merge = (name: string) =>
    name === SEQ_NO
      ? mergeSeqNos(segments, mapOf(''))
      : mergeColumn(segments, name, mapOf(mapping.nestedPathOf(pathOfColumn(name))));
  const names = new Set([...segments.flatMap((segment) => [...segment.directory.keys()]), SEQ_NO]);
  const columns = names.values().map((name) => [name, withBudget(() => pinning(() => merge(name)))] as const);
  return sealSegment(mapOf('').rows, columns);
}
