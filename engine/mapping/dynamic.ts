import { z } from 'zod';
import {
  getOwn,
  isJsonObject,
  parseJson,
  stringifyJson,
  type Json,
  type JsonObject,
} from '../protocol/json.ts';
import { byName, flag, jsonObject, oneOrMany } from '../protocol/options.ts';
import { dateFormat } from './dates/format.ts';
import { DECIMAL } from './decimal.ts';
import { compilePattern, wildcardPattern } from './patterns.ts';

const patterns = () => oneOrMany(z.string()).optional();
const kinds = () =>
  oneOrMany(z.enum(['*', 'object', 'string', 'long', 'double', 'boolean', 'date', 'binary'])).optional();

const template = z.strictObject({
  match_mapping_type: kinds(),
  unmatch_mapping_type: kinds(),
  match: patterns(),
  unmatch: patterns(),
  path_match: patterns(),
  path_unmatch: patterns(),
  match_pattern: z.enum(['simple', 'regex']).default('simple'),
  mapping: jsonObject(),
});

/** The options at the top of a mapping that say what a new field becomes. */
export const dynamicRules = z.object({
  date_detection: flag().default(true),
  numeric_detection: flag().default(false),
  dynamic_date_formats: z
    .array(z.string())
    .default(['strict_date_optional_time', 'yyyy/MM/dd HH:mm:ss||yyyy/MM/dd']),
  dynamic_templates: z.array(byName(template)).default([]),
});

type Rules = z.output<typeof dynamicRules>;

interface Detected {
  readonly kind: 'object' | 'string' | 'long' | 'double' | 'boolean' | 'date';
  readonly format?: string;
}

const INTEGER = /^[+-]?\d+$/;

function detectInString(text: string, rules: Rules): Detected {
  if (DECIMAL.test(text)) {
    return { kind: !rules.numeric_detection ? 'string' : INTEGER.test(text) ? 'long' : 'double' };
  }
  const formats = rules.date_detection ? rules.dynamic_date_formats : [];
  const format = formats.find((pattern) => dateFormat(pattern).parse(text) !== undefined);
  if (format === undefined) return { kind: 'string' };
  return format === 'strict_date_optional_time' ? { kind: 'date' } : { kind: 'date', format };
}

function detect(value: Json, isDecimal: boolean, rules: Rules): Detected {
  if (typeof value === 'string') return detectInString(value, rules);
  if (typeof value === 'boolean') return { kind: 'boolean' };
  if (isJsonObject(value)) return { kind: 'object' };
  const isLong = typeof value === 'bigint' ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value);
  return { kind: isLong && !isDecimal ? 'long' : 'double' };
}

function applies(
  rule: z.output<typeof template>,
  path: string,
  name: string,
  kind: Detected['kind'],
): boolean {
  const any = (list: readonly string[] | undefined, text: string) =>
    list?.some((pattern) =>
      rule.match_pattern === 'regex'
        ? compilePattern(pattern).matches(text)
        : wildcardPattern(pattern).test(text),
    );
  const wanted = [
    rule.match_mapping_type?.some((type) => type === '*' || type === kind),
    any(rule.match, name),
    any(rule.path_match, path),
  ];
  const unwanted = [
    rule.unmatch_mapping_type?.includes(kind),
    any(rule.unmatch, name),
    any(rule.path_unmatch, path),
  ];
  return (
    !wanted.includes(false) && !unwanted.includes(true) && (wanted.includes(true) || unwanted.includes(false))
  );
}

/** The definition of a field that first comes with `value`. It is `inferred` unless a template gave it. */
export function defineDynamically(
  path: string,
  value: Json,
  isDecimal: boolean,
  rules: Rules,
): { definition: JsonObject; inferred: boolean } {
  const { kind, ...options } = detect(value, isDecimal, rules);
  const type = kind === 'string' ? 'text' : kind;
  const name = path.slice(path.lastIndexOf('.') + 1);
  const templates = rules.dynamic_templates.flatMap((named) => Object.values(named));
  const rule = templates.find((candidate) => applies(candidate, path, name, kind));
  if (!rule) {
    const whole = kind === 'string' ? { fields: { keyword: { type: 'keyword' } } } : {};
    return { definition: { type, ...options, ...whole }, inferred: kind !== 'object' };
  }
  const fillers = { '{name}': JSON.stringify(name).slice(1, -1), '{dynamic_type}': type };
  const text = stringifyJson(rule.mapping).replaceAll(/\{\w+\}/g, (slot) => getOwn(fillers, slot) ?? slot);
  const definition = { type, ...(parseJson(text) as JsonObject) };
  return {
    definition: definition.type === 'date' ? { ...options, ...definition } : definition,
    inferred: false,
  };
}
