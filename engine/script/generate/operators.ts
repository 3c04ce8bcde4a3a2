import { findsPattern, matchesPattern } from '../library/regex.ts';
import { isNumeric, isPrimitive, OPERATIONS, operandType, promote } from '../runtime/arithmetic.ts';
import { cannotApply } from '../runtime/dynamic.ts';
import { notNull } from '../runtime/exceptions.ts';
import {
  LOGIC,
  operatorSite,
  planArithmetic,
  planComparison,
  planEquality,
  type Planner,
} from '../runtime/operators.ts';
import { concatenate, textOf } from '../runtime/values.ts';
import { CompileFault, type Type } from '../syntax/tree.ts';
import { boxed, convert, isDynamic, isLenient } from './conversions.ts';
import type { Typed, Unit } from './unit.ts';

/** The operands of one operator. `operator` is one of the lexer's own texts, so it is safe in code. */
interface Operation {
  readonly operator: string;
  readonly left: Typed;
  readonly right: Typed;
  readonly at: number;
}

export function binary(unit: Unit, operation: Operation): Typed {
  const { operator, left, right, at } = operation;
  if (left.type === 'void' || right.type === 'void') throw new CompileFault('this returns no value', at);
  const both = (type: Type) => [left, right].map((side) => convert(unit, side, type, at));
  const test = (code: string): Typed => ({ code: `(${code})`, type: 'boolean' });
  const numeric = isNumeric(left.type) && isNumeric(right.type);
  switch (operator) {
    case '&&':
    case '||':
      return test(both('boolean').join(` ${operator} `));
    case '==':
    case '!=':
    case '===':
    case '!==':
      return test(`${operator.startsWith('!') ? '!' : ''}(${equality(unit, operation)})`);
    case '<':
    case '<=':
    case '>':
    case '>=':
      if (numeric) return test(both(promote(left.type, right.type)).join(` ${operator} `));
      return test(`${dynamically(unit, planComparison, operation)} ${operator} 0`);
    case '=~':
    case '==~': {
      const text = unit.callAt(at, notNull, convert(unit, left, 'String', at));
      const matcher = operator === '=~' ? findsPattern : matchesPattern;
      unit.metered = true;
      return test(unit.callAt(at, matcher, text, convert(unit, right, 'Pattern', at)));
    }
    case '?:':
      return elvis(unit, operation);
    default:
      return arithmetic(unit, operation);
  }
}

export function dynamically(unit: Unit, planner: Planner, { operator, left, right, at }: Operation): string {
  if (!isLenient(left) && !isLenient(right))
    throw new CompileFault(cannotApply(operator, left.type, right.type), at);
  unit.metered = true;
  return unit.callAt(at, operatorSite(planner, operator), boxed(unit, left), boxed(unit, right));
}

function equality(unit: Unit, { operator, left, right, at }: Operation): string {
  if (isNumeric(left.type) && isNumeric(right.type)) {
    const type = promote(left.type, right.type);
    return `${convert(unit, left, type, at)} === ${convert(unit, right, type, at)}`;
  }
  const sides = [left, right];
  if (!sides.some(isLenient) && left.type !== right.type && sides.some(({ type }) => isPrimitive(type))) {
    throw new CompileFault(cannotApply(operator, left.type, right.type), at);
  }
  const plain = sides.some(({ type }) => ['String', 'boolean', 'null'].includes(type));
  if (plain || (operator.length === 3 && !sides.some(({ type }) => isNumeric(type)))) {
    return `${left.code} === ${right.code}`;
  }
  unit.metered = true;
  return unit.callAt(at, operatorSite(planEquality, operator), boxed(unit, left), boxed(unit, right));
}

function elvis(unit: Unit, { left, right, at }: Operation): Typed {
  if (isPrimitive(left.type)) {
    if (left.inferred) return left;
    throw new CompileFault(`the left side of [?:] is a [${left.type}], which is never null`, at);
  }
  const type = left.type === right.type ? left.type : 'def';
  return { code: `(${left.code} ?? ${boxed(unit, right)})`, type, inferred: left.inferred };
}

function arithmetic(unit: Unit, operation: Operation): Typed {
  const { operator, left, right, at } = operation;
  const inferred = isLenient(left) || isLenient(right);
  if (operator === '+' && (left.type === 'String' || right.type === 'String')) {
    const texts = [left, right].map((side) => unit.call(textOf, boxed(unit, side)));
    unit.metered = true;
    return { code: unit.callAt(at, concatenate, ...texts), type: 'String', inferred };
  }
  if (left.type === 'boolean' && right.type === 'boolean' && LOGIC[operator]) {
    return { code: unit.call(LOGIC[operator], left.code, right.code), type: 'boolean', inferred };
  }
  const type = operandType(operator, left.type, right.type);
  const compute = isNumeric(left.type) && isNumeric(right.type) && OPERATIONS[type][operator];
  if (!compute) return { code: dynamically(unit, planArithmetic, operation), type: 'def' };
  const operands = [left, right].map((side) => convert(unit, side, type, at, true));
  if (type === 'long' && '+-*'.includes(operator)) {
    return { code: smallLongsFirst(unit, operator, operands, compute), type, inferred };
  }
  const divides = operator === '/' || operator === '%';
  return {
    code: divides ? unit.callAt(at, compute, ...operands) : unit.call(compute, ...operands),
    type,
    inferred,
  };
}

/** Spells out the case in which doubles are exact. V8 does not inline the whole operation, which is thrice as slow. */
function smallLongsFirst(unit: Unit, operator: string, [left, right]: string[], whole: unknown): string {
  const [a, b] = [unit.temporary(), unit.temporary()];
  const small = `typeof ${a} === 'number' && typeof ${b} === 'number'`;
  const exact = `Math.abs(t = ${a} ${operator} ${b} + 0) <= ${Number.MAX_SAFE_INTEGER}`;
  return `(${a} = ${left}, ${b} = ${right}, ${small} && ${exact} ? t : ${unit.call(whole, a, b)})`;
}

export function unary(unit: Unit, operator: string, operand: Typed, at: number): Typed {
  if (operator === '!') return { code: `!${convert(unit, operand, 'boolean', at)}`, type: 'boolean' };
  if (!isNumeric(operand.type) && !isDynamic(operand) && !operand.inferred) {
    throw new CompileFault(cannotApply(operator, operand.type), at);
  }
  // Multiplying by -1 and flipping bits against -1 promote and overflow just as these operators do.
  const right = { code: operator === '+' ? '1' : '-1', type: 'int' };
  return arithmetic(unit, { operator: operator === '~' ? '^' : '*', left: operand, right, at });
}

/** The type of `test ? yes : no`. */
export function sharedType(yes: Typed, no: Typed): Type {
  if (yes.type === no.type) return yes.type;
  if (isLenient(yes) || isLenient(no)) return 'def';
  return isNumeric(yes.type) && isNumeric(no.type) ? promote(yes.type, no.type) : 'def';
}
