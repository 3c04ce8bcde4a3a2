import { startOf } from '../columns/column.ts';
import { termAt } from '../columns/dictionary.ts';
import type { Field, Pair } from '../mapping/field.ts';
import type { Mapping } from '../mapping/mapping.ts';
import { at, badRequest, EngineError, type RequestPath } from '../protocol/errors.ts';
import { matchesGlob } from '../protocol/filter-path.ts';
import { setOwn, type Json, type JsonObject } from '../protocol/json.ts';
import { pairAt } from '../query/column-matchers.ts';
import { descendantOffsets } from '../query/kinds/nested.ts';
import { compileScript, toJson } from '../script/compile.ts';
import type { Segment } from '../segment/segment.ts';
import { isRuntime } from '../values/runtime-definitions.ts';
import { scriptDocuments } from '../values/script-documents.ts';
import type { HitOptions } from './options.ts';
import { showNumber } from './sort-by-field.ts';

/** Gives a row's values under one name of a hit's `fields`. */
type Getter = readonly [name: string, get: (row: number, score: number) => Json[]];

function numberShower(
  { type, family, codec }: Field,
  format: string | undefined,
  asWritten: boolean,
): (value: Pair) => Json {
  if (codec.storage !== 'number') return () => null;
  if (family === 'geo') {
    if (!asWritten) return ([lat, lon]) => `${lat}, ${lon}`;
    return ([lat, lon]) =>
      format === 'wkt' ? `POINT (${lon} ${lat})` : { type: 'Point', coordinates: [lon, lat] };
  }
  if (family === 'boolean' || family === 'range') return (value) => codec.spell(value, '');
  const print = codec.printer({ format });
  if (print) return (value) => print(...value);
  if (asWritten) return (value) => showNumber(type, codec, codec.adjust?.(value) ?? value);
  return (value) => (codec.whole ? showNumber(type, codec, value) : value[0]);
}

/** A field's values in a row: as the document has them, or as they aggregate, which is sorted and without repeats. */
export function valuesGetter(
  segment: Segment,
  field: Field,
  asWritten: boolean,
  format?: string,
): (row: number) => Json[] {
  const check = field.tolerant ? undefined : segment.failures(field);
  if (check) {
    const valuesOf = valuesGetter(segment, { ...field, tolerant: true }, asWritten, format);
    return (row) => (check(row), valuesOf(row));
  }
  const { codec } = field;
  const stored = asWritten && !field.computed && !isRuntime(field);
  const column = stored ? segment.stored(field.column) : segment.column(field);
  if (!column) return () => [];
  const positionsOf = (row: number) =>
    Array.from(
      { length: startOf(column, row + 1) - startOf(column, row) },
      (_, at) => startOf(column, row) + at,
    );
  if (codec.storage === 'number') {
    const show = numberShower(field, format, asWritten);
    return (row) => positionsOf(row).map((position) => show(pairAt(column, position)));
  }
  const dictionary = stored ? segment.storedDictionary(field.column) : segment.dictionary(field);
  const adjust = (stored && codec.adjust) || String;
  return (row) =>
    positionsOf(row).flatMap(
      (position) => adjust(codec.print(termAt(dictionary, column.codes[position]))) ?? [],
    );
}

/** The names that a pattern means. A wildcard takes in no metadata. */
export function namesMeant(pattern: string, mapping: Mapping): string[] {
  return pattern.includes('*')
    ? [...mapping.fields.keys()].filter((name) => matchesGlob(pattern, name))
    : [pattern];
}

/** The getters of `fields` among the rows of `path`. Those of deeper rows are gathered under their nested field. */
function writtenGetters(
  segment: Segment,
  wanted: readonly { name: string; field: Field; format?: string }[],
  path: string,
): Getter[] {
  const { mapping } = segment.index;
  const childOnWayTo = (nestedPath: string): string =>
    nestedPath === '' || mapping.nestedPathOf(nestedPath) === path
      ? nestedPath
      : childOnWayTo(mapping.nestedPathOf(nestedPath));
  const groups = Map.groupBy(wanted, ({ field }) =>
    field.nestedPath === path ? path : childOnWayTo(field.nestedPath),
  );
  return [...groups].flatMap(([child, own]): Getter[] => {
    if (child === path)
      return own.map(({ name, field, format }) => [name, valuesGetter(segment, field, true, format)]);
    if (child === '') return [];
    const inner = writtenGetters(segment, own, child).map(([name, get]): Getter => [
      name.slice(child.length + 1),
      get,
    ]);
    const offsets = descendantOffsets(segment, path, child);
    const objects = (row: number) =>
      Array.from({ length: offsets[row + 1] - offsets[row] }, (_, at) =>
        gather(inner, offsets[row] + at, 0),
      ).filter((object) => object !== undefined);
    return [[child, objects]];
  });
}

function gather(getters: readonly Getter[], row: number, score: number): JsonObject | undefined {
  let fields: JsonObject | undefined;
  for (const [name, get] of getters) {
    const values = get(row, score);
    if (values.length > 0) setOwn((fields ??= {}), name, values);
  }
  return fields;
}

/** Readies a hit's `fields`: those of `fields`, `docvalue_fields`, `stored_fields` and `script_fields`. */
export function fieldsReader(options: HitOptions, path: RequestPath, nestedPath: string) {
  const scripts = Object.entries(options.script_fields ?? {}).map(
    ([name, { script, ignore_failure: forgiving }]) => ({
      name,
      forgiving,
      script: compileScript(script, 'field', [...path, 'script_fields', name, 'script']),
    }),
  );

  return (segment: Segment): ((row: number, score: number) => JsonObject | undefined) => {
    const { mapping } = segment.index;
    const resolve = (requests: HitOptions['fields'] = [], find = (name: string) => mapping.field(name)) =>
      requests.flatMap(({ field: pattern, format }) =>
        namesMeant(pattern, mapping).flatMap((name) => {
          const field = find(name);
          return field ? [{ name, field, format, named: name === pattern }] : [];
        }),
      );
    const stored = resolve(options.stored_fields?.map((field) => ({ field }))).filter(
      ({ field }) => field.options.store,
    );
    const aggregating = resolve(options.docvalue_fields, (name) => mapping.valuesField(name)).filter(
      ({ name, field, named }) => {
        const hasValues = field.family !== 'text' && field.options.doc_values !== false;
        if (!hasValues && named)
          throw badRequest(`[${name}] has no doc values; use [fields]`, [...path, 'docvalue_fields']);
        return hasValues && field.nestedPath === nestedPath;
      },
    );
    const getters = at([...path, 'fields'], (): Getter[] => [
      ...writtenGetters(segment, [...stored, ...resolve(options.fields)], nestedPath),
      ...aggregating.map(({ name, field, format }): Getter => [
        name,
        valuesGetter(segment, field, false, format),
      ]),
    ]);
    for (const { name, script, forgiving } of scripts) {
      const run = script.bind(scriptDocuments(segment, nestedPath));
      const get: Getter[1] = (row, score) => [toJson(run(row, score))].flat();
      getters.push([name, forgiving ? (row, score) => orNothing(() => get(row, score)) : get]);
    }
    return (row, score) => gather(getters, row, score);
  };
}

function orNothing(get: () => Json[]): Json[] {
  try {
    return get();
  } catch (error) {
    if (error instanceof EngineError && error.type === 'script_exception') return [];
    throw error;
  }
}
