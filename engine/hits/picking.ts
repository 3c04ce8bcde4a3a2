import { z } from 'zod';
import type { Column } from '../columns/column.ts';
import { kernel } from '../columns/kernel.ts';
import { consecutive, Scratch } from '../columns/runs.ts';
import type { Pair } from '../mapping/field.ts';
import { badRequest, type RequestPath } from '../protocol/errors.ts';
import type { JsonObject } from '../protocol/json.ts';
import { integer, jsonObject, parseOptions } from '../protocol/options.ts';
import { compileQuery } from '../query/compile.ts';
import { childReader } from '../query/nesting.ts';
import { anyCase, queryOption } from '../query/query.ts';
import type { Segment } from '../segment/segment.ts';
import { whilePinned } from '../threads/cache.ts';
import { Narrower, type Batch, type Owners } from '../values/batch.ts';
import { EntryReader, NumberDecoder, type Entries } from '../values/entries.ts';
import type { ValuesContext } from '../values/values.ts';
import type { Places } from './criterion.ts';

export type Mode = 'min' | 'max' | 'sum' | 'avg' | 'median';

/** The options that say which of a document's values it is sorted by. */
export const pickingOptions = () =>
  z.object({
    order: anyCase(['asc', 'desc']).optional(),
    mode: anyCase(['min', 'max', 'sum', 'avg', 'median']).optional(),
    nested: jsonObject().optional(),
  });

const nestedOptions = () =>
  z.strictObject({
    path: z.string(),
    filter: queryOption().optional(),
    max_children: integer(1).optional(),
    nested: jsonObject().optional(),
  });

type Descent = (batch: Batch) => Batch | undefined;

/** Leads from the hits to the nested rows that a sort's `nested` option names. */
export function nestedDescent(
  json: JsonObject | undefined,
  path: RequestPath,
  context: ValuesContext,
): { nestedPath: string; descend: Descent } {
  if (!json) return { nestedPath: context.nestedPath, descend: (batch) => batch };
  const options = parseOptions(nestedOptions(), json, [...path, 'nested']);
  if (options.max_children !== undefined)
    throw badRequest('[max_children] is not supported', [...path, 'nested']);
  const inside = { ...context, nestedPath: options.path };
  const childrenOf = childReader(context.nestedPath, options.path);
  const matcherOf = whilePinned(
    compileQuery(options.filter ?? { match_all: {} }, [...path, 'nested', 'filter'], inside).open,
  );
  const deeper = nestedDescent(options.nested, [...path, 'nested'], inside);
  const narrower = new Narrower();
  const descend: Descent = (batch) => {
    const children = childrenOf(batch);
    const docs = children && matcherOf(batch.segment).select(children.docs);
    return docs?.length ? deeper.descend(narrower.narrow(children!, docs)) : undefined;
  };
  return { nestedPath: deeper.nestedPath, descend };
}

export interface Picking {
  readonly mode: Mode;
  /** Rounds a mean or a median, as Elasticsearch does for integers. */
  readonly whole: boolean;
  readonly missing: Pair;
  readonly descend: Descent;
  /** Turns the entries into the numbers to sort by, if those are not their own. */
  readonly convert?: (entries: Entries, numbers: Float64Array) => Float64Array;
}

/** Gives each document one place from the values that it has in a column. */
export function picker(
  segment: Segment,
  column: Column | undefined,
  picking: Picking,
): (docs: Int32Array) => Places {
  const { mode, missing, descend, convert } = picking;
  const [reader, decoder] = [new EntryReader(), new NumberDecoder()];
  const [majorScratch, minorScratch] = [new Scratch(Float64Array), new Scratch(Float64Array)];
  const paired = (column?.paired && !convert) || missing[1] !== 0;
  return (docs) => {
    // Each document owns its own values, by its place in the batch.
    const batch = column && descend({ segment, docs, owners: consecutive(0, docs.length), uniform: false });
    const entries = batch && reader.read(batch, column);
    const own = entries && decoder.decode(entries);
    const numbers = own && convert ? convert(entries, own) : own;
    if (numbers && entries!.docs === docs && !paired) return { majors: numbers };
    const majors = majorScratch.take(docs.length).fill(missing[0]);
    const minors = paired ? minorScratch.take(docs.length).fill(missing[1]) : undefined;
    if (numbers && !paired && !column!.multi && batch!.docs === docs)
      scatter(numbers, entries!.owners, majors);
    else if (numbers && (mode === 'min' || mode === 'max'))
      pickExtremes(entries!, numbers, mode === 'min' ? 1 : -1, majors, minors);
    else if (numbers) pickMiddles(entries!, numbers, picking, majors, minors);
    return { majors, minors };
  };
}

const scatter = kernel((numbers: Float64Array, owners: Owners, majors: Float64Array) => {
  for (let at = 0; at < numbers.length; at++) majors[owners[at]] = numbers[at];
});

function pickExtremes(
  entries: Entries,
  numbers: Float64Array,
  sign: number,
  majors: Float64Array,
  minors?: Float64Array,
) {
  const { owners, positions, minors: halves } = entries;
  const seen = new Uint8Array(majors.length);
  for (let at = 0; at < numbers.length; at++) {
    const owner = owners[at];
    const minor = minors && halves ? halves[positions[at]] : 0;
    if (seen[owner] && sign * (numbers[at] - majors[owner] || (minors ? minor - minors[owner] : 0)) >= 0)
      continue;
    seen[owner] = 1;
    majors[owner] = numbers[at];
    if (minors) minors[owner] = minor;
  }
}

function pickMiddles(
  { owners }: Entries,
  numbers: Float64Array,
  { mode, whole }: Picking,
  majors: Float64Array,
  minors?: Float64Array,
) {
  for (const [owner, places] of Map.groupBy(owners.keys(), (at) => owners[at])) {
    const values = places.map((at) => numbers[at]).sort((a, b) => a - b);
    const sum = values.reduce((a, b) => a + b);
    const middle =
      mode === 'avg'
        ? sum / values.length
        : (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
    majors[owner] = mode === 'sum' ? sum : whole ? Math.round(middle) : middle;
    if (minors) minors[owner] = 0;
  }
}
