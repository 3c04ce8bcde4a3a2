import { z } from 'zod';
import { badRequest, type RequestPath } from './errors.ts';
import { isJsonObject, stringifyJson, type Json, type JsonObject } from './json.ts';
import { didYouMean } from './suggestions.ts';

const NUMERIC = /^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$/;

/** Elasticsearch takes `"10"` for 10 and `"true"` for true in every option. */
function unquote(value: unknown): unknown {
  if (typeof value === 'bigint' || (typeof value === 'string' && NUMERIC.test(value))) return Number(value);
  return value === 'true' || value === 'false' ? value === 'true' : value;
}

export const number = (schema = z.number()) => z.preprocess(unquote, schema);
export const integer = (min = 0, max = 2 ** 31 - 1) => z.preprocess(unquote, z.int().min(min).max(max));
export const flag = () => z.preprocess(unquote, z.boolean());

export type Scalar = string | number | bigint | boolean;

export const isScalar = (value: unknown): value is Scalar =>
  ['string', 'number', 'bigint', 'boolean'].includes(typeof value);

/** A value to compare with a field's values. */
export const scalar = () =>
  z.custom<Scalar>(isScalar, 'expected a string, a number or a boolean').meta({
    type: ['string', 'number', 'boolean'],
  });

/** Any JSON value, passed on untouched. */
export const anyJson = () => z.custom<Json>((value) => value !== undefined, 'expected a value');

/** Any JSON object, passed on untouched, so that keys such as `__proto__` survive. */
export const jsonObject = () =>
  z.custom<JsonObject>(isJsonObject, 'expected an object').meta({ type: 'object' });

function renameKeys<Value>(object: Record<string, Value>, from: RegExp, to: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key.replace(from, to), value]));
}

/** Values by names that the user chose. Zod drops `__proto__`, so that name has a quote after it meanwhile. */
export function byName<Value extends z.ZodType>(value: Value) {
  const disguise = (given: unknown) =>
    isJsonObject(given) ? renameKeys(given, /^__proto__'*$/, "$&'") : given;
  return z
    .preprocess(disguise, z.record(z.string(), value))
    .transform((parsed) => renameKeys(parsed, /^(__proto__'*)'$/, '$1'));
}

/** One item or a list of them; always a list once parsed. */
export function oneOrMany<Item extends z.ZodType>(item: Item) {
  return z.union([z.array(item), item.transform((one: z.output<Item>) => [one])]);
}

/** Checks part of a request against its schema. The first fault is a 400 that names its place. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  path: RequestPath = [],
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  // Parsed again for the sake of the message: a custom error map slows the path that succeeds.
  const issues = schema.safeParse(value, { error: explain }).error?.issues ?? parsed.error.issues;
  const issue = likeliest(issues);
  throw badRequest(issue.message, [...path, ...(issue.path as RequestPath)], 'parsing_exception');
}

const anObject = jsonObject();

export const parseObject = (value: unknown, path?: RequestPath) => parseOptions(anObject, value, path);

/** A misspelt key explains a missing one, and a union's fault lies in the branch that got furthest. */
function likeliest(issues: readonly z.core.$ZodIssue[]): z.core.$ZodIssue {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return issue;
  const progress = ({ path, code }: z.core.$ZodIssue) => path.length * 2 + Number(code !== 'invalid_type');
  const inner = issue.errors.map(likeliest).reduce((a, b) => (progress(b) > progress(a) ? b : a));
  return { ...inner, path: [...issue.path, ...inner.path] };
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    return `unknown option [${issue.keys[0]}]${didYouMean(issue.keys[0], known)}`;
  }
  if (issue.input === undefined) return 'this option is required';
  const given = stringifyJson(issue.input).slice(0, 80);
  if (issue.code === 'invalid_type') return `expected ${issue.expected}, got ${given}`;
  if (issue.code === 'invalid_value') return `expected one of [${issue.values.join(', ')}], got ${given}`;
  if (issue.code === 'too_small' && typeof issue.input === 'number') {
    return `must be ${issue.inclusive ? 'at least' : 'greater than'} ${issue.minimum}, got ${given}`;
  }
  if (issue.code === 'too_big' && typeof issue.input === 'number') {
    return `must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}, got ${given}`;
  }
  return undefined;
}
