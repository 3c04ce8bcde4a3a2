import { z } from 'zod';
import { at, badRequest } from '../protocol/errors.ts';
import { familyOf, type FieldTypeName } from '../protocol/fields.ts';
import { getOwn, type JsonObject } from '../protocol/json.ts';
import { flag, jsonObject, parseObject, parseOptions } from '../protocol/options.ts';
import { didYouMean } from '../protocol/suggestions.ts';
import type { Analysis } from './analysis/analysis.ts';
import { dateFormat } from './dates/format.ts';
import { dynamicRules } from './dynamic.ts';
import type { Field } from './field.ts';
import { ancestorsOf, isContainer, typeOf, type Outline } from './outline.ts';
import { keyedField } from './types/flattened.ts';
import { FIELD_TYPES } from './types/registry.ts';

const dynamic = z.preprocess(String, z.enum(['true', 'false', 'strict'])).optional();

const rootOptions = z.strictObject({
  dynamic,
  ...dynamicRules.shape,
  _source: z.strictObject({ enabled: flag().default(true) }).default({ enabled: true }),
  _routing: z.strictObject({ required: flag().default(false) }).optional(),
  _meta: jsonObject().optional(),
  runtime: jsonObject().optional(),
});

const containerOptions = z.strictObject({
  type: z.enum(['object', 'nested']).default('object'),
  dynamic,
  enabled: flag().default(true),
});

const aliasOptions = z.strictObject({ type: z.literal('alias'), path: z.string() });

export type Container = z.output<typeof containerOptions>;

export const isString = (type: string) => ['keyword', 'wildcard', 'text', 'match_only_text'].includes(type);

/** What every document has beside its source. Two are columns that the engine keeps; the rest are worked out. */
const METADATA: Readonly<Record<string, { type: string; column?: string }>> = {
  _id: { type: 'keyword' },
  _index: { type: 'keyword' },
  _routing: { type: 'keyword', column: 'routing' },
  _ignored: { type: 'keyword', column: 'ignored' },
  _seq_no: { type: 'long' },
  _version: { type: 'long' },
};

export const isMetadata = (name: string) => name === '_source' || Object.hasOwn(METADATA, name);

/** An index's fields, checked and ready to use. */
export class Mapping {
  readonly outline: Outline;
  readonly analysis: Analysis;
  readonly root: z.output<typeof rootOptions>;
  /** Every field with values, multi-fields included, by name. */
  readonly fields = new Map<string, Field>();
  /** The declared `object` and `nested` fields. */
  readonly containers = new Map<string, Container>();
  /** The options that the index's settings give every field that takes them. */
  readonly defaults: JsonObject;
  /** The other names of a search: aliases, metadata, and the `.keyword` that an inferred string always has. */
  readonly #synonyms = new Map<string, Field>();
  readonly #inferred: ReadonlySet<string>;

  constructor(outline: Outline, analysis: Analysis, defaults: JsonObject = {}) {
    this.defaults = defaults;
    this.outline = outline;
    this.analysis = analysis;
    this.root = parseOptions(rootOptions, outline.root, ['mappings']);
    if (outline.root.dynamic_date_formats)
      at(['mappings', 'dynamic_date_formats'], () =>
        this.root.dynamic_date_formats.map((pattern) => dateFormat(pattern)),
      );
    this.#inferred = new Set(outline.inferred);
    const [containers, aliases, valued] = [[], [], []] as Outline['fields'][number][][];
    for (const entry of outline.fields) {
      (isContainer(entry[1]) ? containers : entry[1].type === 'alias' ? aliases : valued).push(entry);
    }
    for (const [path, definition] of containers) {
      this.containers.set(path, parseOptions(containerOptions, definition, ['mappings', path]));
    }
    for (const [name, { type, column }] of Object.entries(METADATA)) {
      this.#synonyms.set(name, {
        ...this.compile(name, { type }),
        column: column ?? `computed/${name}`,
        computed: !column,
      });
    }
    for (const [path, definition] of valued) this.#register(this.compile(path, definition));
    for (const [path, definition] of aliases) this.#registerAlias(path, definition);
  }

  /** The field that a query means by `name`. */
  field(name: string): Field | undefined {
    const known = this.fields.get(name) ?? this.#synonyms.get(name);
    if (known) return known;
    const root = ancestorsOf(name)
      .map((path) => this.fields.get(path))
      .find((above) => above?.type === 'flattened');
    return root && keyedField(root, name);
  }

  /** The field whose column holds the document's value at `path`. A runtime field never hides it. */
  storedField(path: string): Field | undefined {
    return this.field(path);
  }

  /** The field that aggregates and sorts for `name`: for an inferred text, its whole values. */
  valuesField(name: string): Field | undefined {
    const field = this.field(name);
    const whole = field?.family === 'text' && this.#inferred.has(field.name);
    return whole ? this.#synonyms.get(`${field.name}.keyword`) : field;
  }

  isNested(path: string): boolean {
    return this.containers.get(path)?.type === 'nested';
  }

  /** The nearest `nested` field above `path`, or the empty path. */
  nestedPathOf(path: string): string {
    return ancestorsOf(path).find((above) => this.isNested(above)) ?? '';
  }

  /** Makes a field from its definition, without adding it to this mapping. */
  compile(name: string, definition: JsonObject, parent?: Pick<Field, 'type' | 'column'>): Field {
    const path = ['mappings', name];
    const type = typeOf(definition) as FieldTypeName;
    const fieldType = getOwn(FIELD_TYPES, type);
    if (!fieldType) {
      const reason = `unknown field type [${type}]${didYouMean(type, Object.keys(FIELD_TYPES))}`;
      throw badRequest(reason, path, 'mapper_parsing_exception');
    }
    const defaults = Object.entries(this.defaults).filter(([option]) => option in fieldType.options.shape);
    const options = parseOptions(
      fieldType.options,
      { ...Object.fromEntries(defaults), ...definition },
      path,
    ) as JsonObject;
    const shares = parent && isString(parent.type) && isString(type);
    const column = shares ? parent.column : `field/${name}`;
    const multiFields = Object.entries((options.fields ?? {}) as JsonObject).map(([suffix, inner]) =>
      this.compile(`${name}.${suffix}`, parseObject(inner, [...path, 'fields', suffix]), {
        type,
        column,
      }),
    );
    const codec = at(path, () => fieldType.codec(options, this.analysis));
    const { null_value: standIn = null } = options;
    if (standIn !== null) at([...path, 'null_value'], () => codec.parse(standIn));
    const nestedPath = this.nestedPathOf(name);
    const parts = (fieldType.parts?.(options) ?? []).map((suffix) =>
      this.compile(name + suffix, { type: 'keyword' }),
    );
    const computed = type === 'constant_keyword' && options.value !== undefined;
    return {
      name,
      type,
      family: familyOf(type),
      options,
      codec,
      column,
      nestedPath,
      multiFields,
      parts,
      computed,
    };
  }

  #register(field: Field): void {
    if (this.fields.has(field.name)) this.#refuseClash(field);
    this.fields.set(field.name, field);
    for (const inner of [...field.multiFields, ...field.parts]) {
      if (this.fields.has(inner.name)) this.#refuseClash(inner);
      else this.#register(inner);
    }
    if (this.#inferred.has(field.name) && (isString(field.type) || field.type === 'ip')) {
      const name = `${field.name}.keyword`;
      const whole = field.family !== 'text' ? field : field.multiFields.find((inner) => inner.name === name);
      this.#synonyms.set(name, whole ?? this.compile(name, { type: 'keyword' }, field));
      if (field.type !== 'keyword') return;
      this.fields.set(field.name, {
        ...field,
        words: this.compile(`${field.name}#words`, { type: 'text' }, field),
      });
    }
  }

  /** A field may take the name of a multi-field, unless both would then write one column. */
  #refuseClash({ name, column }: Field): void {
    if (this.fields.get(name)!.column === column)
      throw badRequest('it is both a field and a multi-field', ['mappings', name]);
  }

  #registerAlias(name: string, definition: JsonObject): void {
    const { path } = parseOptions(aliasOptions, definition, ['mappings', name]);
    const target = this.fields.get(path);
    if (!target) throw badRequest(`an alias must name a field, and [${path}] is none`, ['mappings', name]);
    this.#synonyms.set(name, target);
  }
}
