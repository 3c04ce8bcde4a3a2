/** The options that a new aggregation starts with: its kind's example, turned to this dataset and this place. */
import type { DatasetField } from '../../../../engine/protocol/datasets.ts';
import { familyOf } from '../../../../engine/protocol/fields.ts';
import { isJsonObject, type Json, type JsonObject } from '../../../../engine/protocol/json.ts';
import type { Span } from '../../filters/time.ts';
import { usesOf } from '../../request/fieldUses.ts';
import { dateInterval, roundInterval } from '../../request/intervals.ts';
import { headOf } from '../../request/parse.ts';
import {
  controlOf,
  formOf,
  partOf,
  propertiesOf,
  sourceKindsOf,
  sourceOptions,
  typesOf,
  type Option,
} from './controls.ts';
import { fieldNamed, likeliestField, nameFor, nestedPathsIn } from './fields.ts';
import { schemaOf, type Branch, type Stock } from './outline.ts';
import { pathsIn } from './paths.ts';

export const EVERYTHING = { query_string: { query: '*' } };

/** Thrown where this place has nothing that a required option could name. Its message says what is missing. */
export class Lack extends Error {}

/** Fills in options for one aggregation under `holder`. No two of them get the same field while others remain. */
export class Seeder {
  readonly #taken: DatasetField[] = [];
  readonly #holder: Branch;
  readonly #kind: string;
  readonly #stock: Stock;

  constructor(holder: Branch, kind: string, stock: Stock) {
    this.#holder = holder;
    this.#kind = kind;
    this.#stock = stock;
  }

  options(): JsonObject {
    const about = this.#stock.kinds.aggregations[this.#kind];
    const whole = { path: [], clears: [], required: true, families: about.fields };
    return this.seed({ ...whole, schema: schemaOf(about), value: about.example }) as JsonObject;
  }

  /** `option.value` is the example to follow, if there is one. */
  seed(option: Option): Json | undefined {
    const { value, schema } = option;
    switch (controlOf(option)) {
      case 'field':
        return this.#field(option);
      case 'nested-path':
        return nestedPathsIn(this.#holder, this.#stock.fields, this.#kind).at(0) ?? lack('a nested field');
      case 'query':
        return EVERYTHING;
      case 'script':
        return typeof value === 'string' ? this.#script(value) : (value ?? '');
      case 'buckets-path':
        return this.#paths(option)[0];
      case 'variables':
        return this.#variables(option);
      case 'order':
        return [{ [pathsIn(this.#holder, 'parent-pipeline')[0]]: 'desc' }];
      case 'sort':
        return [{ [this.#field({ families: ['date', 'number'] })]: 'desc' }];
      case 'sources':
        return [this.source(option, 'terms')];
      case 'list':
        return ((value as Json[] | undefined) ?? [null]).map(
          (_, at) => this.seed(partOf(option, at)) ?? null,
        );
      case 'named':
        return { filter_1: this.seed(partOf(option, headOf(value)[0])) };
      case 'group':
        return this.#group(option);
      default:
        return (
          value ?? schema.default ?? schema.examples?.[0] ?? formOf(option)?.enum?.[0] ?? blankOf(option)
        );
    }
  }

  /** One source of `composite`, under its field's name. */
  source(list: Option, kind: string): JsonObject {
    const { kinds } = this.#stock;
    const schema = sourceKindsOf(formOf(list)!)![kind];
    const example = Object.entries(kinds.aggregations[kind]?.example ?? { field: '' });
    const known = Object.fromEntries(example.filter(([key]) => key in propertiesOf(schema)));
    const options = this.#group({ ...sourceOptions(list, kind, schema, kinds), value: known });
    return { [this.#taken.at(-1)!.name]: { [kind]: options } };
  }

  /** Leaves these fields to the last. */
  avoid(names: readonly (Json | undefined)[]): this {
    this.#taken.push(...names.flatMap((name) => fieldNamed(this.#stock.fields, name) ?? []));
    return this;
  }

  #group(group: Option): JsonObject {
    const { required = [], properties = {} } = formOf(group)!;
    const keys = isJsonObject(group.value)
      ? Object.keys(group.value)
      : 'field' in properties
        ? ['field']
        : [];
    const parts = [...new Set([...keys, ...required])].map((key) => [key, partOf(group, key)] as const);
    // An optional query, or a list of words such as `_source`, speaks of the sample.
    const isWords = (part: Option) =>
      controlOf(part) === 'texts' && typeof [part.value].flat()[0] === 'string';
    const kept = parts.filter(([, part]) => part.required || !(isWords(part) || controlOf(part) === 'query'));
    return Object.fromEntries(kept.map(([key, part]) => [key, this.seed(part)]));
  }

  #field({ families }: Pick<Option, 'families'>): string {
    const { fields } = this.#stock;
    const free = fields.filter((field) => !this.#taken.includes(field));
    const field =
      likeliestField(this.#holder, free, families) ??
      likeliestField(this.#holder, fields, families) ??
      lack(`a ${families?.[0] ?? 'readable'} field`);
    this.#taken.push(field);
    return nameFor(field, families)!;
  }

  #script(source: string): string {
    const quoted = () => this.#field({ families: ['number'] }).replaceAll(/['\\]/g, '\\$&');
    return source.replaceAll(/doc\['[^']*'\]/g, () => `doc['${quoted()}']`);
  }

  #paths({ schema }: Option): string[] {
    const { role } = this.#stock.kinds.aggregations[this.#kind];
    const paths = pathsIn(this.#holder, role, schema);
    return paths.length > 0 ? paths : lack(`${schema['x-reads']?.join(' or ') ?? 'buckets'} beside it`);
  }

  #variables(option: Option): JsonObject {
    const [first] = this.#paths(option);
    const example = Object.entries(isJsonObject(option.value) ? option.value : { value: '' });
    return Object.fromEntries(example.map(([name, path]) => [name, path === '_count' ? path : first]));
  }
}

function lack(what: string): never {
  throw new Lack(`Needs ${what}`);
}

function blankOf({ schema }: Option): Json {
  const [type] = typesOf(schema);
  if (type === 'array') return [];
  if (type === 'object') return {};
  return type === 'number' || type === 'integer' ? 1 : type === 'boolean' ? false : '';
}

/** Whether `fitted` has anything to change. */
export const dependsOnSpan = (options: JsonObject) =>
  ['interval', 'calendar_interval', 'fixed_interval', 'ranges'].some((key) => key in options);

/** The options, with an interval or ranges that suit the least and greatest values of their field. */
export function fitted(options: JsonObject, field: DatasetField, { from, to }: Span): JsonObject {
  const isDate = familyOf(field.type) === 'date';
  if ('calendar_interval' in options || 'fixed_interval' in options)
    return {
      ...options,
      calendar_interval: undefined,
      fixed_interval: undefined,
      ...dateInterval(to - from),
    };
  if (typeof options.interval === 'number') {
    const { interval } = isDate
      ? { interval: roundInterval(to - from) }
      : (headOf(usesOf(field, to - from)[0].body)[1] as JsonObject);
    return { ...options, interval };
  }
  if (!('ranges' in options)) return options;
  const step = isDate ? dateStep(to - from) : roundInterval(to - from, 10);
  const [low, high] = [1, 2].map((third) => {
    const cut = Math.round((from + ((to - from) * third) / 3) / step) * step;
    return isDate ? new Date(cut).toISOString().replace('T00:00:00.000Z', '') : Number(cut.toPrecision(15));
  });
  const middle = low === high ? [] : [{ from: low, to: high }];
  return { ...options, ranges: [{ to: low }, ...middle, { from: high }] };
}

const dateStep = (span: number) => [86_400_000, 3_600_000, 60_000].find((unit) => span >= 3 * unit) ?? 1000;
