import { isSubtype } from '../library/classes.ts';
import { iterate } from '../runtime/collections.ts';
import { isNumeric, isPrimitive } from '../runtime/arithmetic.ts';
import { isCaught } from '../runtime/dynamic.ts';
import { spend } from '../runtime/meter.ts';
import {
  CompileFault,
  type Expression,
  type Parameter,
  type Statement,
  type StatementOf,
  type Type,
} from '../syntax/tree.ts';
import { BARE, convert, isLenient } from './conversions.ts';
import { expression, expressionAs, nested } from './expressions.ts';
import { present } from './members.ts';
import { typeNamed, type Typed, type Unit } from './unit.ts';

const zeroOf = (type: Type) => (isNumeric(type) ? '0' : type === 'boolean' ? 'false' : 'null');

export const step = (unit: Unit, at: number) => ((unit.metered = true), `${unit.callAt(at, spend, '1')};`);

/** The inside of a function. Its last statement gives its result, with or without `return`. */
export function functionBody(
  unit: Unit,
  returns: Type,
  generate: () => string,
  finish = (code: string) => `return ${code};`,
): string {
  const outer = unit.frame;
  unit.frame = { returns, finish, temporaries: ['t'], loops: 0 };
  const body = generate();
  const code = `let ${unit.frame.temporaries.join(', ')};\n${body}\n${finish(zeroOf(returns))}`;
  unit.frame = outer;
  return code;
}

/** `last` says that nothing follows these statements in their function. */
export function block(unit: Unit, body: readonly Statement[], last = false): string {
  const isLast = (position: number) => last && position === body.length - 1;
  const one = (node: Statement, position: number) =>
    nested(unit, node.at, () => statement(unit, node, isLast(position)));
  return unit.scoped(() => `{\n${body.map(one).join('\n')}\n}`);
}

function statement(unit: Unit, node: Statement, last: boolean): string {
  switch (node.kind) {
    case 'expression':
      return expressionStatement(unit, node.expression, last);
    case 'declare':
      return `let ${node.variables.map((variable) => declaration(unit, variable)).join(', ')};`;
    case 'block':
      return block(unit, node.body, last);
    case 'if': {
      const head = `if (${expressionAs(unit, node.test, 'boolean')}) ${block(unit, [node.yes], last)}`;
      return node.no ? `${head} else ${block(unit, [node.no], last)}` : head;
    }
    case 'for':
      return unit.scoped(() => counted(unit, node));
    case 'each':
      return unit.scoped(() => each(unit, node));
    case 'do':
      return `do ${loopBody(unit, node)} while (${expressionAs(unit, node.test, 'boolean')});`;
    case 'try':
      return attempt(unit, node, last);
    case 'throw': {
      const thrown = { code: expressionAs(unit, node.value, 'Exception'), type: 'Exception' };
      return `throw ${present(unit, thrown, node.at)};`;
    }
    case 'return':
      return result(unit, node);
    default:
      if (unit.frame.loops === 0) throw new CompileFault(`[${node.kind}] is outside any loop`, node.at);
      return `${node.kind};`;
  }
}

/** Whether no path runs off the end of these statements without a result. */
export function alwaysReturns(body: readonly (Statement | undefined)[]): boolean {
  const node = body.at(-1);
  switch (node?.kind) {
    case 'block':
      return alwaysReturns(node.body);
    case 'if':
      return alwaysReturns([node.yes]) && alwaysReturns([node.no]);
    case 'try':
      return [node, ...node.handlers].every((part) => alwaysReturns(part.body));
    case 'for':
    case 'do':
      return !node.test || node.test.kind === 'literal';
    default:
      return node?.kind === 'return' || node?.kind === 'throw' || node?.kind === 'expression';
  }
}

const HAS_EFFECT: readonly Expression['kind'][] = ['assign', 'call', 'method', 'new'];

function expressionStatement(unit: Unit, node: Expression, last: boolean): string {
  const { returns } = unit.frame;
  const value = expression(unit, node, returns);
  if (last && returns !== 'void' && value.type !== 'void')
    return unit.frame.finish(convert(unit, value, returns, node.at));
  if (!last && !HAS_EFFECT.includes(node.kind))
    throw new CompileFault('the result of this is not used', node.at);
  return `${value.code};`;
}

function result(unit: Unit, { value, at }: StatementOf<'return'>): string {
  const { returns } = unit.frame;
  if (!value) {
    if (isPrimitive(returns)) throw new CompileFault(`this must return a [${returns}]`, at);
    return unit.frame.finish('null');
  }
  return unit.frame.finish(expressionAs(unit, value, returns === 'void' ? 'def' : returns));
}

/** Declares a variable with its first value. A `def` that never changes keeps that value's type. */
export function initialize(unit: Unit, variable: Parameter, initial: Typed, explicit = false): string {
  const type = typeNamed(variable);
  const code = unit.freshName();
  const constant = !unit.reassigned.has(variable.name);
  if (constant && type === 'def' && !['void', 'null', BARE].includes(initial.type)) {
    unit.declare(variable, { ...initial, code, inferred: true, readOnly: false });
    return `${code} = ${initial.code}`;
  }
  const converted = convert(unit, initial, type, variable.at, explicit);
  unit.declare(variable, {
    code,
    type,
    fixed: constant && type === initial.type ? initial.fixed : undefined,
  });
  return `${code} = ${converted}`;
}

function declaration(unit: Unit, variable: Parameter & { initial?: Expression }): string {
  const type = typeNamed(variable);
  const initial = variable.initial ? expression(unit, variable.initial, type) : { code: zeroOf(type), type };
  return initialize(unit, variable, initial);
}

function loopBody(unit: Unit, { at, body }: { at: number; body: Statement }, first = ''): string {
  unit.frame.loops++;
  const code = `{ ${step(unit, at)} ${first} ${block(unit, [body])} }`;
  unit.frame.loops--;
  return code;
}

function counted(unit: Unit, node: StatementOf<'for'>): string {
  const start = node.start ? statement(unit, node.start, false) : ';';
  const test = node.test ? expressionAs(unit, node.test, 'boolean') : '';
  return `for (${start} ${test}; ${node.step ? expression(unit, node.step).code : ''}) ${loopBody(unit, node)}`;
}

function each(unit: Unit, node: StatementOf<'each'>): string {
  const items = expression(unit, node.items);
  const isArray = items.type.endsWith('[]');
  if (!isArray && !isLenient(items) && !isSubtype(items.type, 'Collection')) {
    throw new CompileFault(`cannot loop over a [${items.type}]`, node.items.at);
  }
  const held = present(unit, items, node.items.at);
  const source = isArray ? `${held}.items` : unit.callAt(node.items.at, iterate, held);
  const item = { code: unit.freshName(), type: isArray ? items.type.slice(0, -2) : 'def' };
  const first = `let ${initialize(unit, node.variable, item, true)};`;
  return `for (const ${item.code} of ${source}) ${loopBody(unit, node, first)}`;
}

function attempt(unit: Unit, node: StatementOf<'try'>, last: boolean): string {
  const error = unit.freshName();
  const handler = ({ variable, body }: (typeof node.handlers)[number]) => {
    const type = typeNamed(variable);
    if (!isSubtype(type, 'Exception')) throw new CompileFault(`[${type}] is not an exception`, variable.at);
    unit.declare(variable, { code: error, type });
    return `if (${unit.call(isCaught, error, unit.constant(type))}) ${block(unit, body, last)} else`;
  };
  const tried = block(unit, node.body, last);
  const handlers = node.handlers.map((each) => unit.scoped(() => handler(each)));
  // Throwing costs as much as many ordinary steps.
  return `try ${tried} catch (${error}) { ${unit.call(spend, '500')}; ${handlers.join(' ')} throw ${error}; }`;
}
