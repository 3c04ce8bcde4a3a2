import { DEFAULT_DATE_FORMAT } from '../../mapping/dates/format.ts';
import { outlineOf, type Outline } from '../../mapping/outline.ts';
import { badRequest } from '../../protocol/errors.ts';
import { PLACE_FIELD, type ImportOptions } from '../../protocol/imports.ts';
import { getOwn, type JsonObject } from '../../protocol/json.ts';
import { modernizeMapping } from '../../protocol/legacy/mapping.ts';
import { checkLimit, LIMITS } from '../../protocol/limits.ts';
import { isTyped, typeOfValues, wayOf, type Findings } from '../fields/findings.ts';
import { FEATURE_FIELDS } from '../json/envelopes.ts';
import { MONTH_FIRST } from '../values/readings.ts';
import type { Input, Ledger } from './ledger.ts';

function fieldsOfFormat({ layout }: Input, { rename = {} }: ImportOptions): Outline['fields'] {
  if (layout.format === 'parquet')
    return layout.fractional.map((name) => [getOwn(rename, name) ?? name, { type: 'double' }]);
  return layout.format === 'json' && layout.envelope === 'feature' ? FEATURE_FIELDS : [];
}

/** The fields that are settled before the files are read: by their format, by the index, and last by the user. */
export function givenOutline(inputs: readonly Input[], kept: Outline, options: ImportOptions): Outline {
  const { mapping = {}, place } = options;
  // `GET /{index}` and index templates hold a mapping under this key.
  const own = outlineOf(modernizeMapping((mapping.mappings as JsonObject | undefined) ?? mapping).value);
  if (own.root.dynamic_templates)
    throw badRequest('an import infers fields itself, and cannot follow [dynamic_templates]', [
      'options',
      'mapping',
    ]);
  const fields = new Map<string, JsonObject>([
    ...inputs.flatMap((input) => fieldsOfFormat(input, options)),
    ...(place ? [[PLACE_FIELD, { type: 'geo_point', ignore_malformed: true }] as const] : []),
    ...kept.fields,
    ...own.fields,
  ]);
  const named = new Set(own.fields.map(([path]) => path));
  return {
    root: { ...kept.root, ...own.root },
    fields: [...fields],
    inferred: kept.inferred.filter((path) => !named.has(path)),
  };
}

/** An alias can be checked only once the field that it names is inferred. */
export function withoutAliases(outline: Outline): Outline {
  return { ...outline, fields: outline.fields.filter(([, { type }]) => type !== 'alias') };
}

export function withoutInferred({ root, fields, inferred }: Outline): Outline {
  const dropped = new Set(inferred);
  return { root, fields: fields.filter(([path]) => !dropped.has(path)), inferred: [] };
}

/** The default format and those of the dates in `_source`, so that a document can be written again. */
function formatFor({ patterns, readings }: Findings, preferred: number): string | undefined {
  const chosen = wayOf(readings, preferred) === MONTH_FIRST ? patterns.values() : patterns.keys();
  // One letter reads one digit or two.
  const lenient = new Set(
    chosen.map((pattern) =>
      pattern.startsWith('uuuu-MM-dd') ? pattern : pattern.replaceAll(/\b([MdHh])\1\b/g, '$1'),
    ),
  );
  const extend = (format: string, pattern: string) =>
    format.length + pattern.length + 2 > LIMITS.patternLength.most ? format : `${format}||${pattern}`;
  return lenient.size === 0 ? undefined : lenient.values().reduce(extend, DEFAULT_DATE_FORMAT);
}

/** A log's message is text however short it is. */
const MESSAGE = /(^|[^a-z])(message|msg)$/i;

function inferredDefinition(name: string, findings: Findings, preferred: number): JsonObject {
  if (!isTyped(findings))
    return { type: findings.prose * 2 > findings.probed || MESSAGE.test(name) ? 'text' : 'keyword' };
  const type = typeOfValues(findings.readings, preferred);
  if (type !== 'date') return { type };
  const format = formatFor(findings, preferred);
  return { type: findings.nanos ? 'date_nanos' : 'date', ...(format && { format }) };
}

/** The mapping of what was read, in the order of the files' columns. */
export function finalOutline(ledger: Ledger, given: Outline): Outline {
  const { preferred } = ledger.knowledge;
  const settled = new Map(given.fields);
  const unnamed = new Set(
    ledger.inputs.flatMap(({ layout }) =>
      layout.format === 'csv' ? layout.columns.filter(({ named }) => !named).map(({ name }) => name) : [],
    ),
  );
  const fields = new Map<string, JsonObject>();
  const inferred = [...given.inferred];
  for (const [name, findings] of ledger.fields) {
    const known = settled.get(name);
    if (known) fields.set(name, findings.fractional ? { ...known, type: 'double' } : known);
    else if (findings.filled || !unnamed.has(name)) {
      fields.set(name, inferredDefinition(name, findings, preferred));
      inferred.push(name);
    }
  }
  for (const [name, definition] of settled) if (!fields.has(name)) fields.set(name, definition);
  checkLimit('fields', fields.size);
  return { root: given.root, fields: [...fields], inferred };
}
