import type { Type } from '../syntax/tree.ts';
import { conversion, isNumeric, OPERATIONS, operandType, promote, type Long } from './arithmetic.ts';
import { cannotApply, cast, mismatch } from './dynamic.ts';
import { box, Boxed, concatenate, equals, textOf, typeOf, unbox, type Value } from './values.ts';

// The operators on `def`. Each is first planned for the types of its operands.

type Plan<Result> = (a: Value, b: Value) => Result;
export type Planner<Result = unknown> = (operator: string, left: Type, right: Type) => Plan<Result>;

/** One use of an operator in a script. It keeps its last plan, since its types seldom change. */
export function operatorSite(planner: Planner, operator: string): Plan<unknown> {
  let last: { left: Type; right: Type; plan: Plan<unknown> } | undefined;
  return (a, b) => {
    const left = typeOf(a);
    const right = typeOf(b);
    if (last?.left !== left || last.right !== right)
      last = { left, right, plan: planner(operator, left, right) };
    return last.plan(a, b);
  };
}

export const LOGIC: Readonly<Partial<Record<string, (a: boolean, b: boolean) => boolean>>> = {
  '&': (a, b) => a && b,
  '|': (a, b) => a || b,
  '^': (a, b) => a !== b,
};

function reader(from: Type, to: Type): (value: Value) => Long {
  const change = conversion(from, to);
  return change ? (value) => change(unbox(value) as Long) : (unbox as (value: Value) => Long);
}

const refusal: Planner<never> = (operator, left, right) => (a, b) =>
  mismatch(cannotApply(operator, left, right), a, b);

export const planArithmetic: Planner<Value> = (operator, left, right) => {
  const type = operandType(operator, left, right);
  const compute = isNumeric(left) && isNumeric(right) && OPERATIONS[type][operator];
  if (compute) {
    const [x, y] = [reader(left, type), reader(right, type)];
    return type === 'int'
      ? (a, b) => compute(x(a), y(b)) as number
      : (a, b) => new Boxed(type, compute(x(a), y(b)));
  }
  if (operator === '+' && (left === 'String' || right === 'String'))
    return (a, b) => concatenate(textOf(a), textOf(b));
  const logic = left === 'boolean' && right === 'boolean' && LOGIC[operator];
  return logic ? (logic as Plan<boolean>) : refusal(operator, left, right);
};

/** `a += b`, which keeps the type that `a` had. */
export const planInPlace: Planner<Value> = (operator, left, right) => {
  const plan = planArithmetic(operator, left, right);
  if (!isNumeric(left) || (isNumeric(right) && operandType(operator, left, right) === left)) return plan;
  return (a, b) => box(cast(plan(a, b), left, true), left);
};

/** Negative, zero or positive as `a` is under, at or over `b`, and NaN when either is. */
export const planComparison: Planner<number> = (operator, left, right) => {
  if (!isNumeric(left) || !isNumeric(right)) return refusal(operator, left, right);
  const [readLeft, readRight] = [left, right].map((type) => reader(type, promote(left, right)));
  return (a, b) => {
    const x = readLeft(a);
    const y = readRight(b);
    return x === y ? 0 : x < y ? -1 : x > y ? 1 : Number.NaN;
  };
};

/** `==`, by which 1 equals 1.0. */
export const planEquality: Planner<boolean> = (operator, left, right) => {
  if (!isNumeric(left) || !isNumeric(right)) return equals;
  const compare = planComparison(operator, left, right);
  return (a, b) => compare(a, b) === 0;
};
