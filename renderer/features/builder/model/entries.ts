/** Between what is typed or picked in a form, and the JSON that it stands for. */
import {
  isJsonObject,
  parseJson,
  stringifyJson,
  type Json,
  type JsonObject,
} from '../../../../engine/protocol/json.ts';
import { headOf } from '../../request/parse.ts';

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

/** The number that was typed, with every digit. None for anything else. */
export function numberIn(typed: string): Json | undefined {
  const plain = typed
    .trim()
    .replace(/^(-?)\./, '$10.')
    .replace(/\.$/, '');
  return NUMBER.test(plain) && Number.isFinite(Number(plain)) ? parseJson(plain) : undefined;
}

/** For an option that takes words too. `1.10` and `007` stay as they were typed. */
export function scalarIn(typed: string): Json {
  const number = numberIn(typed);
  return number !== undefined && stringifyJson(number) === typed ? number : typed;
}

const CALENDAR = /^(minute|hour|day|week|month|quarter|year|second|1[wMqy])$/;

/** The option that an interval of dates goes under. `1d` and `1h` suit both, and stay where they were. */
export function intervalKey(typed: string, current: string): string {
  if (/^1[mhd]$/.test(typed) && current !== 'interval') return current;
  return CALENDAR.test(typed) || !/^\d/.test(typed) ? 'calendar_interval' : 'fixed_interval';
}

export const OPERATORS = { term: 'is', match: 'has', gte: '≥', gt: '>', lte: '≤', lt: '<', exists: 'exists' };

/** A query that is one test of one field. */
export interface Condition {
  readonly field: string;
  readonly operator: keyof typeof OPERATORS;
  readonly value?: Json;
}

const isSingle = (value: Json | undefined): value is JsonObject =>
  isJsonObject(value) && Object.keys(value).length === 1;

/** None if the query says more than a condition can. */
export function conditionIn(query: Json | undefined): Condition | undefined {
  const [kind, body] = headOf(query);
  if (!isSingle(query) || !isSingle(body)) return undefined;
  const [field, held] = headOf(body);
  if (kind === 'exists')
    return field === 'field' && typeof held === 'string' ? { field: held, operator: kind } : undefined;
  if (kind === 'term' || kind === 'match')
    return typeof held === 'object' ? undefined : { field, operator: kind, value: held };
  const [operator, value] = headOf(held);
  const isBound = kind === 'range' && isSingle(held) && /^[gl]te?$/.test(operator);
  return isBound ? { field, operator: operator as Condition['operator'], value } : undefined;
}

export function queryOf({ field, operator, value = '' }: Condition): JsonObject {
  if (operator === 'exists') return { exists: { field } };
  if (operator === 'term' || operator === 'match') return { [operator]: { [field]: value } };
  return { range: { [field]: { [operator]: value } } };
}

export const COMPARISONS = ['>', '>=', '<', '<=', '==', '!='];

/** The parts of a script that only compares one variable with a number. */
export function comparisonIn(script: string) {
  const [, variable, operator, limit] =
    /^params\.(\w+) (>=?|<=?|[=!]=) (-?\d+(?:\.\d+)?)L?$/.exec(script) ?? [];
  return variable ? { variable, operator, limit } : undefined;
}

/** Painless reads a whole number as an `int` unless it ends in `L`. */
export const comparisonScript = (variable: string, operator: string, limit: string) =>
  `params.${variable} ${operator} ${limit}${/^-?\d+$/.test(limit) && Math.abs(Number(limit)) >= 2 ** 31 ? 'L' : ''}`;
