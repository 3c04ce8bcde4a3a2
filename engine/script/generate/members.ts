import { didYouMean } from '../../protocol/suggestions.ts';
import {
  CONSTANT,
  findMethod,
  findStatic,
  getterNames,
  isSubtype,
  noSuchMember,
  type Member,
} from '../library/classes.ts';
import { isPrimitive } from '../runtime/arithmetic.ts';
import { arrayItem, cannotApply, invoke, load, loadAt } from '../runtime/dynamic.ts';
import { notNull } from '../runtime/exceptions.ts';
import { WRAPPERS } from '../runtime/values.ts';
import { CompileFault, type Type } from '../syntax/tree.ts';
import { boxed, convert, isLenient } from './conversions.ts';
import { boundContains, boundEntry, fieldMethod, fixedText } from './fields.ts';
import type { Typed, Unit } from './unit.ts';

const classOfStatic = ({ type }: Typed) => (isPrimitive(type) ? WRAPPERS[type] : type);

export function present(unit: Unit, value: Typed, at: number, code = boxed(unit, value)): string {
  return isPrimitive(value.type) ? code : unit.callAt(at, notNull, code);
}

function callMember(unit: Unit, member: Member, receiver: string[], args: Typed[], at: number): Typed {
  const given = member.parameters.map((type, position) => {
    const code = convert(unit, args[position], type, at);
    return type === 'def' || isPrimitive(type) ? code : present(unit, args[position], at, code);
  });
  unit.metered = true;
  return { code: unit.callAt(at, member.run, ...receiver, ...given), type: member.returns };
}

/** A static method, a constructor (`new`), or with no `args` a constant. */
export function staticMember(
  unit: Unit,
  type: Type,
  name: string,
  args: Typed[] | undefined,
  at: number,
): Typed {
  const arity = args?.length ?? CONSTANT;
  const member = findStatic(type, name, arity);
  if (!member) throw new CompileFault(noSuchMember(type, name, arity, 'statics'), at);
  if (args) return callMember(unit, member, [], args, at);
  return { code: unit.constant(member.run()), type: member.returns };
}

export function method(unit: Unit, target: Typed, name: string, args: Typed[], at: number): Typed {
  const direct =
    fieldMethod(unit, target, name, args, at) ??
    (name === 'get' && args.length === 1 ? boundEntry(unit, target, args[0], at) : undefined) ??
    (name === 'containsKey' && args.length === 1 ? boundContains(unit, target, args[0]) : undefined);
  if (direct) return direct;
  const member = findMethod(classOfStatic(target), name, args.length);
  if (member && target.type !== 'void') {
    // A call on a `def` checks its arguments only when it runs.
    const inferred = target.inferred === true || target.type === 'def';
    const given = inferred ? args.map((arg) => ({ ...arg, inferred })) : args;
    return { ...callMember(unit, member, [present(unit, target, at)], given, at), inferred };
  }
  if (!isLenient(target)) throw new CompileFault(noSuchMember(target.type, name, args.length, 'methods'), at);
  const list = `[${args.map((arg) => convert(unit, arg, 'def', at)).join(', ')}]`;
  unit.metered = true;
  return { code: unit.callAt(at, invoke, boxed(unit, target), unit.constant(name), list), type: 'def' };
}

/** `target.name`: a getter, a key of a map, or the length of an array. */
export function member(unit: Unit, target: Typed, name: string, at: number): Typed {
  const { type, inferred } = target;
  if (type.endsWith('[]') && name === 'length') {
    return { code: `${present(unit, target, at)}.items.length`, type: 'int', inferred };
  }
  const getters = getterNames(name);
  const getter = getters.find((candidate) => findMethod(classOfStatic(target), candidate, 0));
  if (getter) return method(unit, target, getter, [], at);
  if (isKeyed(type)) return method(unit, target, 'get', [fixedText(unit, name)], at);
  if (!isLenient(target)) throw new CompileFault(noSuchMember(type, name, CONSTANT, 'methods'), at);
  const code = unit.callAt(at, load, boxed(unit, target), unit.constant(name), unit.constant(getters));
  return { code, type: 'def' };
}

const isKeyed = (type: Type) => type === 'Doc' || isSubtype(type, 'Map');

/** `target[key]`. */
export function index(unit: Unit, target: Typed, key: Typed, at: number): Typed {
  const { type, inferred } = target;
  if (isKeyed(type) || (target.field && /^\d+$/.test(key.code)))
    return method(unit, target, 'get', [key], at);
  if (type.endsWith('[]')) {
    const code = unit.callAt(at, arrayItem, present(unit, target, at), convert(unit, key, 'int', at));
    return { code, type: type.slice(0, -2), inferred };
  }
  if (!isLenient(target) && !isSubtype(type, 'List')) throw new CompileFault(cannotApply('[]', type), at);
  return { code: unit.callAt(at, loadAt, boxed(unit, target), convert(unit, key, 'def', at)), type: 'def' };
}

/** `name(...)`: a function of the script's own, or one that its context brings. */
export function call(unit: Unit, name: string, args: Typed[], at: number): Typed {
  const own = unit.functions.get(`${name}/${args.length}`);
  if (own) {
    const given = own.parameters.map((type, position) => convert(unit, args[position], type, at));
    return { code: `${own.code}(${given.join(', ')})`, type: own.returns };
  }
  const { imports } = unit.context;
  if (imports && findStatic(imports, name, args.length)) return staticMember(unit, imports, name, args, at);
  const receiver = unit.find(IMPLICIT_RECEIVERS.get(name) ?? '');
  if (receiver) return method(unit, receiver, name, args, at);
  const known = [...unit.functions.keys()].map((key) => key.split('/')[0]);
  const reason = `unknown function [${name}] with ${args.length} argument${args.length === 1 ? '' : 's'}`;
  throw new CompileFault(reason + (known.includes(name) ? '' : didYouMean(name, known)), at);
}

/** Functions that are methods of a variable. */
const IMPLICIT_RECEIVERS = new Map(
  Object.entries({ emit: '#emitter', field: 'doc', $: 'doc', randomScore: 'doc' }),
);
