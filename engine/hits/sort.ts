import { z } from 'zod';
import { Scratch } from '../columns/runs.ts';
import { arcDistance, metresPer, planeDistance } from '../mapping/geo/distance.ts';
import { parseGeoPoint } from '../mapping/geo/point.ts';
import { javaFloat } from '../mapping/number-format.ts';
import { at, badRequest, type RequestPath } from '../protocol/errors.ts';
import type { Json, JsonObject } from '../protocol/json.ts';
import { once } from '../protocol/once.ts';
import { anyJson, flag, parseOptions } from '../protocol/options.ts';
import { anyCase, onlyEntry } from '../query/query.ts';
import { compileScript, scriptOption, textOf } from '../script/compile.ts';
import type { Segment } from '../segment/segment.ts';
import { rootBatch } from '../values/batch.ts';
import type { Entries } from '../values/entries.ts';
import { mappedFields } from '../values/open.ts';
import { scriptDocuments } from '../values/script-documents.ts';
import type { HitsContext } from './context.ts';
import { NUMBERS, readDouble, showDouble, type Criterion, type Measure } from './criterion.ts';
import { nestedDescent, picker, pickingOptions } from './picking.ts';
import { byField, fieldSortOptions } from './sort-by-field.ts';

const signOf = (order: string | undefined, otherwise = 'asc') => ((order ?? otherwise) === 'asc' ? 1 : -1);

/** A 32-bit score with no more digits than it has. */
export const showScore = (score: number) => Number(javaFloat(score));

export function byScore(context: HitsContext, sign: 1 | -1 = -1): Criterion {
  const measure = (segment: Segment): Measure => {
    const places = (docs: Int32Array) => ({ majors: context.scores(rootBatch(segment, docs)) });
    const isEven = context.scoresEvenly?.(segment);
    const bounds = (docs: Int32Array) => {
      if (!isEven) return [-Infinity, context.bestScore?.(segment) ?? Infinity] as const;
      const [score] = places(docs.subarray(0, 1)).majors;
      return [score, score] as const;
    };
    return { ...NUMBERS, places, bounds };
  };
  return {
    sign,
    isScore: true,
    measure,
    show: (value) => showScore(value[0]),
    read: (given) => [Math.fround(Number(given)), 0],
  };
}

/** A document's number counts on from segment to segment, so no two in a search share one. */
function byRow({ segments, nestedPath }: HitsContext, sign: 1 | -1 = 1): Criterion {
  const scratch = new Scratch(Float64Array);
  const measure = (segment: Segment): Measure => {
    const first = segments
      .slice(0, segments.indexOf(segment))
      .reduce((sum, before) => sum + before.rowsOf(nestedPath), 0);
    const places = (docs: Int32Array) => {
      const majors = scratch.take(docs.length);
      for (let at = 0; at < docs.length; at++) majors[at] = first + docs[at];
      return { majors };
    };
    return { ...NUMBERS, places, bounds: (docs) => [first + docs[0], first + docs[docs.length - 1]] };
  };
  return { sign, measure, show: showDouble, read: readDouble };
}

const distanceOptions = once(() =>
  pickingOptions()
    .extend({
      unit: z.string().default('m'),
      distance_type: anyCase(['arc', 'plane']).default('arc'),
      ignore_unmapped: flag().default(false),
      validation_method: z.string().optional(),
    })
    .catchall(anyJson()),
);

function byDistance(json: JsonObject, path: RequestPath, context: HitsContext): Criterion {
  const {
    order,
    mode,
    nested,
    unit,
    distance_type,
    ignore_unmapped,
    validation_method: _,
    ...rest
  } = parseOptions(distanceOptions(), json, path);
  const [name, given] = onlyEntry(rest, 'field', path);
  const origins = (Array.isArray(given) && typeof given[0] !== 'number' ? given : [given]).map(parseGeoPoint);
  if (mappedFields(name, context, ['geo']).length < context.indices.length && !ignore_unmapped) {
    throw badRequest(`[${name}] is not mapped; set [ignore_unmapped] to allow that`);
  }
  if (mode === 'sum' || (origins.length > 1 && mode === 'median'))
    throw badRequest(`distances have no [${mode}] here`);
  const sign = signOf(order);
  const chosen = mode ?? (sign === 1 ? 'min' : 'max');
  const [distance, metres] = [distance_type === 'arc' ? arcDistance : planeDistance, metresPer(unit)];
  const fold = chosen === 'min' ? Math.min : chosen === 'max' ? Math.max : (a: number, b: number) => a + b;
  const convert = ({ minors, positions }: Entries, lats: Float64Array) =>
    lats.map((lat, place) => {
      const all = origins.map(
        (origin) => distance(origin.lat, origin.lon, lat, minors?.[positions[place]] ?? 0) / metres,
      );
      return all.reduce((a, b) => fold(a, b)) / (chosen === 'avg' ? all.length : 1);
    });
  const { nestedPath, descend } = nestedDescent(nested, path, context);
  const measure = (segment: Segment) => {
    const field = segment.index.mapping.field(name);
    const column = field?.nestedPath === nestedPath ? segment.column(field) : undefined;
    return {
      ...NUMBERS,
      places: picker(segment, column, {
        mode: chosen,
        whole: false,
        missing: [Infinity, 0],
        descend,
        convert,
      }),
    };
  };
  return { sign, measure, show: showDouble, read: readDouble };
}

const scriptOptions = once(() =>
  pickingOptions()
    .pick({ order: true, mode: true })
    .extend({ script: scriptOption(), type: anyCase(['number', 'string']) })
    .strict(),
);

function byScript(json: JsonObject, path: RequestPath, context: HitsContext): Criterion {
  const options = parseOptions(scriptOptions(), json, path);
  const isText = options.type === 'string';
  const script = compileScript(options.script, isText ? 'string_sort' : 'number_sort', [...path, 'script']);
  const scratch = new Scratch(Float64Array);
  const measure = (segment: Segment): Measure => {
    const run = script.bind(scriptDocuments(segment, context.nestedPath));
    const texts: string[] = [];
    const places = (docs: Int32Array) => {
      const scores = script.uses('_score') ? context.scores(rootBatch(segment, docs)) : undefined;
      const majors = scratch.take(docs.length);
      for (let place = 0; place < docs.length; place++) {
        const value = run(docs[place], scores?.[place] ?? 0);
        if (isText) texts[place] = textOf(value);
        majors[place] = isText ? place : (value as number);
      }
      return { majors };
    };
    return isText
      ? { places, valueAt: ([place]) => Buffer.from(texts[place]), placeOf: () => [NaN, 0] }
      : { ...NUMBERS, places };
  };
  if (!isText) return { sign: signOf(options.order), measure, show: showDouble, read: readDouble };
  return {
    sign: signOf(options.order),
    measure,
    show: (value) => Buffer.from(value).toString(),
    read: (given) => Buffer.from(String(given)),
  };
}

const orderOnly = once(() => pickingOptions().pick({ order: true }).strict());
const fieldOptions = once(fieldSortOptions);

function criterionOf(
  name: string,
  given: Json | undefined,
  path: RequestPath,
  context: HitsContext,
): Criterion | undefined {
  const json = (typeof given === 'string' ? { order: given } : given) as JsonObject;
  if (name === '_geo_distance') return byDistance(json, path, context);
  if (name === '_script') return byScript(json, path, context);
  if (name === '_score') return byScore(context, signOf(parseOptions(orderOnly(), json, path).order, 'desc'));
  if (name === '_doc' || name === '_shard_doc')
    return byRow(context, signOf(parseOptions(orderOnly(), json, path).order));
  return byField(name, parseOptions(fieldOptions(), json, path), path, context);
}

/** The criteria that a `sort` option names; none if it names none. */
export function compileSort(
  sort: readonly (string | JsonObject)[] | undefined,
  outer: RequestPath,
  context: HitsContext,
): Criterion[] {
  return (sort ?? []).flatMap((item, place) =>
    Object.entries(typeof item === 'string' ? { [item]: {} } : item).flatMap(([name, given]) => {
      const path = [...outer, 'sort', place, name];
      return at(path, () => criterionOf(name, given, path, context)) ?? [];
    }),
  );
}
