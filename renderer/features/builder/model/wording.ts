import { describeQuery } from '../../../../engine/charts/format/queries.ts';
import { spellOut } from '../../../../engine/charts/answer/wording.ts';
import { getOwn, isJsonObject, stringifyJson, type Json } from '../../../../engine/protocol/json.ts';
import { controlOf, keyOf, optionsOf, partsOf, type Option } from './controls.ts';
import type { Branch } from './outline.ts';

/** The names of kinds and options that do not read well when they are spelt out. */
const LABELS: Record<string, string> = {
  avg: 'Average',
  min: 'Minimum',
  max: 'Maximum',
  cardinality: 'Distinct count',
  moving_fn: 'Moving function',
  buckets_path: 'Reads',
  min_doc_count: 'Min count',
  _source: 'Source',
  t_test: 'T-test',
  is_ipv6: 'IPv6',
};

export const labelOf = (name: string) =>
  getOwn(LABELS, name) ??
  spellOut(name)
    .replace(/^Ip\b/, 'IP')
    .replace(/^Avg\b/, 'Average')
    .replace(/\bavg$/, 'average');

/** A value as it is typed in a box. */
export const textOf = (value: Json | undefined) =>
  typeof value === 'string' ? value : value === undefined || value === null ? '' : stringifyJson(value);

export const pathLabel = (path: string) =>
  path
    .replace(/^_key$/, 'Key')
    .replace(/(?<=^|>)_count$/, 'Count')
    .replaceAll('>', ' › ');

/** Every `field` in a value, however deep. */
export function fieldsMentioned(value: Json | undefined): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    key === 'field' || key === 'fields'
      ? [item].flat().filter((name) => typeof name === 'string')
      : fieldsMentioned(item),
  );
}

/** What an aggregation reads, in a few words. */
export function subjectOf(branch: Branch): string {
  const { options } = branch;
  if (controlOf(optionsOf(branch)) === 'query') return describeQuery(options, 'UTC');
  const { buckets_path: paths, path, filters } = options;
  if (paths !== undefined)
    return (typeof paths === 'object' ? Object.values(paths ?? {}) : [paths])
      .map(textOf)
      .map(pathLabel)
      .join(', ');
  if (isJsonObject(filters)) return Object.keys(filters).join(', ');
  return typeof path === 'string' ? path : fieldsMentioned(options).join(', ');
}

function detailOf(option: Option): string | undefined {
  const { value } = option;
  const key = keyOf(option);
  switch (controlOf(option)) {
    case 'script':
      return textOf(isJsonObject(value) ? (value.source ?? value.id) : value).replaceAll('params.', '');
    case 'order':
    case 'sort':
      return `by ${[value]
        .flat()
        .flatMap((item) => (isJsonObject(item) ? Object.keys(item) : textOf(item)))
        .map(pathLabel)
        .join(', ')}`;
    case 'ranges':
      return `${[value].flat().length} ranges`;
    case 'texts':
      return [value].flat().map(textOf).join(', ');
    case 'term-filter':
      if (isJsonObject(value))
        return `partition ${textOf(value.partition)} of ${textOf(value.num_partitions)}`;
      return `${key === 'include' ? 'only' : 'without'} ${[value].flat().map(textOf).join(', ')}`;
    case 'choice':
    case 'time-zone':
      return textOf(value);
    case 'text':
      return `${key.endsWith('interval') ? 'per' : key.replaceAll('_', ' ')}  ${textOf(value)}`;
    default:
      return undefined;
  }
}

/** The common options that are set, and any that leaves terms out, in a few words each. */
export function detailsOf(branch: Branch): string[] {
  const whole = optionsOf(branch);
  if (controlOf(whole) === 'query') return [];
  const set = partsOf(whole).shown.filter(
    (option) =>
      option.value !== undefined && (!option.schema['x-advanced'] || controlOf(option) === 'term-filter'),
  );
  return set.flatMap((option) => detailOf(option) ?? []);
}
