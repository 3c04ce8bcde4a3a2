import { LIMITS } from '../../protocol/limits.ts';
import { didYouMean } from '../../protocol/suggestions.ts';
import { classNames, resolveType } from '../library/classes.ts';
import { compilePattern } from '../library/regex.ts';
import { isNumeric, wrapLong } from '../runtime/arithmetic.ts';
import { createArray, invoke, invokeReference, isInstance } from '../runtime/dynamic.ts';
import { HashMap } from '../runtime/maps.ts';
import { spend } from '../runtime/meter.ts';
import { JavaArray, type Value } from '../runtime/values.ts';
import { CompileFault, type Expression, type ExpressionOf, type Type } from '../syntax/tree.ts';
import { assign } from './assignments.ts';
import { BARE, boxed, convert, isLenient } from './conversions.ts';
import { boundValue, fixedText } from './fields.ts';
import { call, index, member, method, staticMember } from './members.ts';
import { binary, sharedType, unary } from './operators.ts';
import { typeNamed, type Typed, type Unit } from './unit.ts';

/** The code for an expression as the given type. */
export function expressionAs(unit: Unit, node: Expression, type: Type): string {
  return convert(unit, expression(unit, node, type), type, node.at);
}

/** Counts a level of nesting for the length of `work`. */
export function nested<Result>(unit: Unit, at: number, work: () => Result): Result {
  const { most, of } = LIMITS.scriptDepth;
  if (++unit.depth > most) throw new CompileFault(`the limit is ${most} ${of}`, at);
  const result = work();
  unit.depth--;
  return result;
}

/** `wanted` is the type that the result is about to be converted to. */
export function expression(unit: Unit, node: Expression, wanted?: Type): Typed {
  return nested(unit, node.at, () => dispatch(unit, node, wanted));
}

function dispatch(unit: Unit, node: Expression, wanted?: Type): Typed {
  const { at } = node;
  const evaluate = (part: Expression) => expression(unit, part);
  const defaulted = valueOrDefault(unit, node, wanted);
  if (defaulted) return defaulted;
  switch (node.kind) {
    case 'literal':
      return literal(unit, node, 1n);
    case 'regex':
      return regex(unit, node);
    case 'name':
      return variable(unit, node);
    case 'member':
    case 'method':
      return access(unit, node);
    case 'call':
      return call(unit, node.name, node.args.map(evaluate), at);
    case 'index':
      return index(unit, evaluate(node.target), evaluate(node.index), at);
    case 'unary':
      if (
        node.operator === '-' &&
        node.operand.kind === 'literal' &&
        typeof node.operand.value === 'bigint'
      ) {
        return literal(unit, node.operand, -1n);
      }
      return unary(unit, node.operator, evaluate(node.operand), at);
    case 'binary':
      return binary(unit, { ...node, left: evaluate(node.left), right: evaluate(node.right) });
    case 'conditional':
      return conditional(unit, node, wanted);
    case 'instanceof': {
      const code = unit.call(
        isInstance,
        expressionAs(unit, node.operand, 'def'),
        unit.constant(typeNamed(node)),
      );
      return { code, type: 'boolean' };
    }
    case 'cast':
      return {
        code: convert(unit, evaluate(node.operand), typeNamed(node), at, true),
        type: typeNamed(node),
      };
    case 'assign':
      return assign(unit, node, evaluate);
    case 'lambda':
      return { code: unit.lambda(node), type: 'Function' };
    case 'reference':
      return { code: reference(unit, node), type: 'Function' };
    default:
      return creation(unit, node);
  }
}

function literal(unit: Unit, { type, value, at }: ExpressionOf<'literal'>, sign: bigint): Typed {
  if (typeof value === 'string') return fixedText(unit, value);
  if (typeof value !== 'bigint') return { code: String(value), type };
  if (BigInt.asIntN(type === 'int' ? 32 : 64, sign * value) !== sign * value) {
    const hint = type === 'int' ? `; write a long as [${value}L]` : '';
    throw new CompileFault(`[${value}] is too large for the type [${type}]${hint}`, at);
  }
  const whole = wrapLong(sign * value);
  return { code: typeof whole === 'bigint' ? `${whole}n` : String(whole), type };
}

function regex(unit: Unit, { pattern, flags, at }: ExpressionOf<'regex'>): Typed {
  try {
    return { code: unit.constant(compilePattern(pattern, flags)), type: 'Pattern' };
  } catch (error) {
    throw new CompileFault((error as Error).message, at);
  }
}

function variable(unit: Unit, { name, at }: ExpressionOf<'name'>): Typed {
  unit.used.add(name);
  const found = unit.find(name);
  if (found) return found;
  const hint = didYouMean(name, /^[A-Z]/.test(name) ? classNames() : unit.variableNames());
  throw new CompileFault(
    resolveType(name) ? `[${name}] is a type, not a value` : `unknown variable [${name}]${hint}`,
    at,
  );
}

function access(unit: Unit, node: ExpressionOf<'member' | 'method'>): Typed {
  const { target, name, at } = node;
  const args = () => (node.kind === 'method' ? node.args.map((arg) => expression(unit, arg)) : undefined);
  const owner = target.kind === 'name' && !unit.find(target.name) && resolveType(target.name);
  if (owner) return staticMember(unit, owner, name, args(), at);
  const on = (receiver: Typed, given = args()) =>
    given ? method(unit, receiver, name, given, at) : member(unit, receiver, name, at);
  const receiver = expression(unit, target);
  if (!node.nullSafe || receiver === unit.find('params') || receiver === unit.find('doc'))
    return on(receiver);
  const held = unit.temporary();
  const result = on({ code: held, type: receiver.type, inferred: receiver.inferred });
  return { code: `((${held} = ${receiver.code}) === null ? null : ${boxed(unit, result)})`, type: 'def' };
}

function conditional(unit: Unit, node: ExpressionOf<'conditional'>, wanted?: Type): Typed {
  const test = expressionAs(unit, node.test, 'boolean');
  const branches = [node.yes, node.no].map((branch) => expression(unit, branch, wanted));
  return choice(unit, test, branches, node.at, wanted);
}

/** `$('name', 0)` or `field('name').get(0)`, on a field whose type is known. */
function valueOrDefault(unit: Unit, node: Expression, wanted?: Type): Typed | undefined {
  const isShort = node.kind === 'call' && node.name === '$';
  const isLong =
    node.kind === 'method' &&
    node.name === 'get' &&
    node.target.kind === 'call' &&
    node.target.name === 'field';
  const args = isShort ? node.args : isLong ? [...node.target.args, ...node.args] : [];
  if (args.length !== 2 || args.some(({ kind }) => kind !== 'literal')) return undefined;
  const bound = boundValue(unit, expression(unit, args[0]), node.at);
  // A field that every document has needs no default, and so keeps its type.
  if (bound?.count === '1') return bound.value;
  return (
    bound && choice(unit, `${bound.count} > 0`, [bound.value, expression(unit, args[1])], node.at, wanted)
  );
}

function choice(unit: Unit, test: string, branches: Typed[], at: number, wanted?: Type): Typed {
  const shared = sharedType(branches[0], branches[1]);
  // Each branch goes straight to the number that is wanted, and is never boxed on the way.
  const direct = shared === 'def' && wanted !== undefined && (wanted === BARE || isNumeric(wanted));
  const type = direct ? wanted : shared;
  const inferred = branches.some(isLenient);
  const [yes, no] = branches.map((branch) => convert(unit, { ...branch, inferred }, type, at));
  return { code: `(${test} ? ${yes} : ${no})`, type, inferred };
}

function reference(unit: Unit, { owner, name, at }: ExpressionOf<'reference'>): string {
  if (owner === 'this') {
    const [, own] = [...unit.functions].find(([key]) => key.startsWith(`${name}/`)) ?? [];
    const parameters = (own?.parameters ?? []).map((type, position) => ({ at, type, name: `#${position}` }));
    const value: Expression = {
      kind: 'call',
      at,
      name,
      args: parameters.map((each) => ({ kind: 'name', ...each })),
    };
    return unit.lambda({
      kind: 'lambda',
      at,
      parameters,
      body: [{ kind: 'expression', at, expression: value }],
    });
  }
  const bound = unit.find(owner);
  const receiver = bound ? boxed(unit, bound) : unit.constant(typeNamed({ type: owner, at }));
  return `((...args) => ${unit.callAt(at, bound ? invoke : invokeReference, receiver, unit.constant(name), 'args')})`;
}

const createMap = (entries: [Value, Value][]) =>
  new HashMap().putAll(entries.map(([key, value]) => ({ key, value })));

function creation(
  unit: Unit,
  node: ExpressionOf<'list' | 'map' | 'new' | 'sized-array' | 'filled-array'>,
): Typed {
  const listOf = (items: Expression[], type = 'def') =>
    `[${items.map((item) => expressionAs(unit, item, type)).join(', ')}]`;
  unit.metered = true;
  if (node.kind === 'list')
    return { code: spent(unit, node.items.length, listOf(node.items)), type: 'ArrayList' };
  if (node.kind === 'map') {
    const entries = `[${node.entries.map((entry) => listOf(entry)).join(', ')}]`;
    return { code: unit.callAt(node.at, createMap, entries), type: 'HashMap' };
  }
  const type = typeNamed(node);
  if (node.kind === 'new') {
    const args = node.args.map((arg) => expression(unit, arg));
    return staticMember(unit, type, 'new', args, node.at);
  }
  const itemType = type.slice(0, -2);
  if (node.kind === 'sized-array') {
    return {
      code: unit.callAt(node.at, createArray, unit.constant(itemType), listOf(node.sizes, 'int')),
      type,
    };
  }
  const items = spent(unit, node.items.length, listOf(node.items, itemType));
  return { code: `new ${unit.constant(JavaArray)}(${unit.constant(itemType)}, ${items})`, type };
}

const spent = (unit: Unit, steps: number, code: string) => `(${unit.call(spend, String(steps))}, ${code})`;
