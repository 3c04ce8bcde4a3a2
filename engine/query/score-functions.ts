/** The functions of a `function_score`. */

import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { decode, startOf, type Column } from '../columns/column.ts';
import { termAt } from '../columns/dictionary.ts';
import { parseDuration } from '../mapping/dates/duration.ts';
import type { Field, NumberCodec } from '../mapping/field.ts';
import { arcDistance, parseDistance } from '../mapping/geo/distance.ts';
import { parseGeoPoint } from '../mapping/geo/point.ts';
import { readNumber } from '../mapping/types/numbers.ts';
import { at, badRequest, type RequestPath } from '../protocol/errors.ts';
import type { Json } from '../protocol/json.ts';
import { anyJson, isScalar, number, scalar } from '../protocol/options.ts';
import { compileScript, scriptOption } from '../script/compile.ts';
import { CURVES } from '../script/library/score-functions.ts';
import type { Segment } from '../segment/segment.ts';
import { fieldOption, NUMERIC } from '../values/open.ts';
import { scriptDocuments } from '../values/script-documents.ts';
import { foldScore } from './inner-scores.ts';
import { anyCase, onlyEntry, type QueryContext } from './query.ts';

export interface ScoreFunction {
  readonly needsScores?: boolean;
  /** The result writes the function's value for each of `docs`, which scored `scores` on the query. */
  open(segment: Segment): (values: Float64Array, docs: Int32Array, scores: Float32Array) => void;
}

const MODIFIERS = {
  none: (value: number) => value,
  log: Math.log10,
  log1p: (value: number) => Math.log10(value + 1),
  log2p: (value: number) => Math.log10(value + 2),
  ln: Math.log,
  ln1p: Math.log1p,
  ln2p: (value: number) => Math.log1p(value + 1),
  square: (value: number) => value * value,
  sqrt: Math.sqrt,
  reciprocal: (value: number) => 1 / value,
};

const decayOptions = (curve: string) =>
  z
    .object({
      multi_value_mode: anyCase(['min', 'max', 'avg', 'sum'])
        .default('min')
        .describe('Which of several distances counts.'),
    })
    .catchall(
      z.strictObject({
        origin: anyJson().optional().describe('Where the score is 1. For a date, now by default.'),
        scale: scalar().describe('How far beyond the offset the score has fallen to `decay`.'),
        offset: scalar().default(0).describe('How far from the origin the score stays 1.'),
        decay: number(z.number().gt(0).lt(1)).default(0.5).describe('The score at `scale`.'),
      }),
    )
    .optional()
    .describe(`Falls with a field’s distance from an origin, ${curve}.`);

export const functionOptions = () =>
  z.strictObject({
    weight: number(z.number().min(0))
      .optional()
      .describe('Multiplies the function’s value; alone, it is the value.'),
    field_value_factor: z
      .strictObject({
        field: fieldOption(),
        factor: number().default(1).describe('Multiplies the field’s value.'),
        modifier: anyCase(Object.keys(MODIFIERS) as (keyof typeof MODIFIERS)[])
          .default('none')
          .describe('Applied to the product.'),
        missing: number().optional().describe('The value of documents that have none.'),
      })
      .optional()
      .describe('Scores by a field’s value.'),
    random_score: z
      .strictObject({
        seed: scalar().optional().describe('Makes the scores repeatable.'),
        field: fieldOption().optional(),
      })
      .optional()
      .describe('Scores at random, from 0 up to 1.'),
    script_score: z.strictObject({ script: scriptOption() }).optional().describe('Scores by a script.'),
    gauss: decayOptions('along a bell'),
    exp: decayOptions('by the same share at each step'),
    linear: decayOptions('in a straight line'),
  });

export type FunctionOptions = z.output<ReturnType<typeof functionOptions>>;
type Given<Name extends keyof FunctionOptions> = NonNullable<FunctionOptions[Name]>;

/** A function of the values that a row has, which lie in the column from `start` up to `end`. */
function byValues(
  field: Field | undefined,
  valueOf: (column: Column, start: number, end: number) => number,
  missing: () => number,
): ScoreFunction {
  return {
    open(segment) {
      const column = field && segment.column(field);
      return (values, docs) => {
        for (let next = 0; next < docs.length; next++) {
          const start = column ? startOf(column, docs[next]) : 0;
          const end = column ? startOf(column, docs[next] + 1) : 0;
          values[next] = start < end ? valueOf(column!, start, end) : missing();
        }
      };
    },
  };
}

function fieldValueFactor(
  { field: name, factor, modifier, missing }: Given<'field_value_factor'>,
  context: QueryContext,
  path: RequestPath,
): ScoreFunction {
  const field = context.field(name);
  if (field ? !NUMERIC.includes(field.family) : missing === undefined)
    throw badRequest(`[${name}] is not a field of numbers`);
  const modify = (value: number) => MODIFIERS[modifier](value * Math.fround(factor));
  return byValues(
    field,
    (column, start) => modify(decode(column, column.codes[start])),
    () => {
      if (missing === undefined)
        throw badRequest(`a document has no [${name}]; give a [missing] value`, path);
      return modify(missing);
    },
  );
}

/** Spreads a hash evenly from 0 up to 1. */
function asShare(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) / 2 ** 24;
}

function randomScore({ seed, field: name }: Given<'random_score'>, context: QueryContext): ScoreFunction {
  const field = context.field(name ?? '_seq_no');
  if (!field && name !== undefined) throw badRequest(`[${name}] is not mapped`);
  return {
    open(segment) {
      const salt = crc32(`${seed ?? context.now} ${segment.entry.shard}`);
      const hashOf = (column: Column, position: number) => {
        const code = column.codes[position];
        return crc32(
          field!.codec.storage === 'term'
            ? termAt(segment.dictionary(field!), code)
            : String(decode(column, code)),
          salt,
        );
      };
      return byValues(
        field,
        (column, start) => asShare(hashOf(column, start)),
        () => asShare(salt),
      ).open(segment);
    },
  };
}

function scriptScore(
  { script }: Given<'script_score'>,
  context: QueryContext,
  path: RequestPath,
): ScoreFunction {
  const compiled = compileScript(script, 'score', [...path, 'script']);
  return {
    needsScores: compiled.uses('_score'),
    open: (segment) => compiled.runner({ documents: scriptDocuments(segment, context.nestedPath) }).fill,
  };
}

/** How to read a length, and how far a value lies from the origin, for a field of each family. */
function measureOf(field: Field, origin: Json | undefined, now: number) {
  if (origin === undefined && field.family !== 'date') throw badRequest('[origin] is required');
  if (field.family === 'geo') {
    const { lat, lon } = parseGeoPoint(origin!);
    const distance = (column: Column, position: number) =>
      arcDistance(lat, lon, decode(column, column.codes[position]), column.minors?.[position] ?? 0);
    return { length: (text: string) => parseDistance(text), distance };
  }
  const given = origin ?? 'now';
  const isDate = field.family === 'date' && isScalar(given);
  const [centre] = isDate ? (field.codec as NumberCodec).bound(given, { now }) : readNumber(given);
  return {
    length: isDate ? parseDuration : (text: string) => readNumber(text)[0],
    distance: (column: Column, position: number) => Math.abs(decode(column, column.codes[position]) - centre),
  };
}

function decay(curve: keyof typeof CURVES) {
  return (
    { multi_value_mode: mode, ...fields }: Given<'gauss'>,
    context: QueryContext,
    path: RequestPath,
  ): ScoreFunction => {
    const [name] = onlyEntry(fields, 'field', path);
    const [field, options] = [context.field(name), fields[name]];
    if (!field || !['number', 'date', 'geo'].includes(field.family))
      throw badRequest(`[${name}] is not a field of numbers, dates or points`);
    const { length, distance } = measureOf(field, options.origin, context.now);
    const [scale, offset] = [length(String(options.scale)), length(String(options.offset))];
    if (!(scale > 0 && offset >= 0)) throw badRequest('[scale] must be more than 0, and [offset] at least 0');
    const valueOf = (column: Column, start: number, end: number) => {
      let folded = 0;
      for (let next = start; next < end; next++)
        folded = foldScore(mode, folded, next - start, Math.max(0, distance(column, next) - offset));
      return CURVES[curve](folded / (mode === 'avg' ? end - start : 1) / scale, options.decay);
    };
    return byValues(field, valueOf, () => 1);
  };
}

const FUNCTIONS = {
  field_value_factor: fieldValueFactor,
  random_score: randomScore,
  script_score: scriptScore,
  gauss: decay('Gauss'),
  exp: decay('Exp'),
  linear: decay('Linear'),
};

/** The one function that the options name, before its weight. Undefined when they name none. */
export function compileFunction(
  options: FunctionOptions,
  context: QueryContext,
  outer: RequestPath,
): ScoreFunction | undefined {
  const names = (Object.keys(FUNCTIONS) as (keyof typeof FUNCTIONS)[]).filter((name) => options[name]);
  if (names.length > 1)
    throw badRequest(`give each of [${names.join(', ')}] its own entry in [functions]`, outer);
  if (names.length === 0)
    return options.weight === undefined ? undefined : { open: () => (values) => values.fill(1) };
  const path = [...outer, names[0]];
  return at(path, () => FUNCTIONS[names[0]](options[names[0]] as never, context, path));
}
