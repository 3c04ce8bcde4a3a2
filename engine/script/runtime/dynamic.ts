import {
  CONSTANT,
  findMethod,
  findStatic,
  getterNames,
  isSubtype,
  noSuchMember,
  setterName,
  type Member,
} from '../library/classes.ts';
import { Doc } from '../library/documents.ts';
import type { Type } from '../syntax/tree.ts';
import { convertNumber, isNumeric, widens, type Long } from './arithmetic.ts';
import { checkIndex, JavaException, notNull, raise } from './exceptions.ts';
import { JavaMap } from './maps.ts';
import { spend } from './meter.ts';
import { box, classOf, JavaArray, textOf, typeOf, unbox, type Value } from './values.ts';

// What generated code calls where a type is known only when the script runs.

export const cannotCast = (from: Type, to: Type) => `cannot cast [${from}] to [${to}]`;
export const cannotApply = (operator: string, ...types: Type[]) =>
  `cannot apply [${operator}] to [${types.join('] and [')}]`;

export function mismatch(reason: string, ...values: Value[]): never {
  return raise(values.includes(null) ? 'NullPointerException' : 'ClassCastException', reason);
}

/** Turns a `def` into a value of a static type. */
export function cast(value: Value, to: Type, explicit: boolean): unknown {
  const from = typeOf(value);
  if (from === to) return unbox(value);
  if (isNumeric(to)) {
    if (isNumeric(from) && (explicit || widens(from, to)))
      return convertNumber(unbox(value) as Long, from, to);
    if (explicit && to === 'char' && typeof value === 'string' && value.length === 1)
      return value.charCodeAt(0);
  } else if (to !== 'boolean') {
    if (value === null || to === 'def' || isSubtype(classOf(value), to)) return value;
    if (explicit && from === 'char' && to === 'String') return textOf(value);
  }
  return mismatch(cannotCast(from, to), value);
}

export function isInstance(value: Value, type: Type): boolean {
  return value !== null && (type === 'def' || typeOf(value) === type || isSubtype(classOf(value), type));
}

function apply({ parameters, returns, run }: Member, given: unknown[], args: Value[]): Value {
  for (let at = 0; at < parameters.length; at++) {
    given.push(parameters[at] === 'def' ? args[at] : notNull(cast(args[at], parameters[at], false)));
  }
  return returns === 'void' ? (run(...given), null) : box(run(...given), returns);
}

export function invoke(receiver: Value, name: string, args: Value[]): Value {
  if (receiver === null) raise('NullPointerException', `cannot call [${name}] on null`);
  const type = classOf(receiver);
  const method = findMethod(type, name, args.length);
  if (method) return apply(method, [receiver], args);
  return raise('IllegalArgumentException', noSuchMember(type, name, args.length, 'methods'));
}

/** `Type::name`, which is a static method or else a method of the first argument. */
export function invokeReference(type: Type, name: string, args: Value[]): Value {
  spend(1);
  const member = findStatic(type, name, args.length);
  if (member) return apply(member, [], args);
  if (args.length > 0) return invoke(cast(args[0], type, false) as Value, name, args.slice(1));
  return raise('IllegalArgumentException', noSuchMember(type, name, 0, 'statics'));
}

/** `receiver.name`; `getters` are its `getterNames`. */
export function load(receiver: Value, name: string, getters = getterNames(name)): Value {
  if (receiver instanceof JavaMap) return name === 'empty' ? receiver.size === 0 : receiver.get(name);
  if (receiver === null) raise('NullPointerException', `cannot read [${name}] of null`);
  if (receiver instanceof Doc) return receiver.get(name);
  if (receiver instanceof JavaArray && name === 'length') return receiver.items.length;
  const type = classOf(receiver);
  const getter = findMethod(type, getters[0], 0) ?? findMethod(type, getters[1], 0);
  if (getter) return apply(getter, [receiver], []);
  return raise('IllegalArgumentException', noSuchMember(type, name, CONSTANT, 'methods'));
}

export function store(receiver: Value, name: string, value: Value): void {
  if (receiver instanceof JavaMap) receiver.put(name, value);
  else if (receiver === null) raise('NullPointerException', `cannot set [${name}] of null`);
  else invoke(receiver, setterName(name), [value]);
}

/** A negative index counts from the end. */
function position(items: readonly unknown[], index: number, exception?: string): number {
  return checkIndex(
    index < 0 && index >= -items.length ? index + items.length : index,
    items.length,
    exception,
  );
}

export function arrayItem({ items }: JavaArray, index: number): unknown {
  return items[position(items, index, 'ArrayIndexOutOfBoundsException')];
}

export function setArrayItem({ items }: JavaArray, index: number, item: unknown): void {
  items[position(items, index, 'ArrayIndexOutOfBoundsException')] = item;
}

const asInt = (index: Value) => cast(index, 'int', false) as number;

export function loadAt(receiver: Value, index: Value): Value {
  if (receiver instanceof JavaMap) return receiver.get(index);
  if (Array.isArray(receiver)) return receiver[position(receiver, asInt(index))];
  if (receiver instanceof JavaArray) return box(arrayItem(receiver, asInt(index)), receiver.itemType);
  if (receiver instanceof Doc) return receiver.get(textOf(index));
  return mismatch(cannotApply('[]', classOf(receiver)), receiver);
}

export function storeAt(receiver: Value, index: Value, value: Value): void {
  if (receiver instanceof JavaMap) receiver.put(index, value);
  else if (Array.isArray(receiver)) receiver[position(receiver, asInt(index))] = value;
  else if (!(receiver instanceof JavaArray)) mismatch(cannotApply('[]', classOf(receiver)), receiver);
  else setArrayItem(receiver, asInt(index), cast(value, receiver.itemType, false));
}

export function createArray(itemType: Type, [size, ...inner]: number[]): JavaArray {
  if (size < 0) raise('NegativeArraySizeException', String(size));
  spend(size);
  const zero = isNumeric(itemType) ? 0 : itemType === 'boolean' ? false : null;
  const items = Array<unknown>(size).fill(zero);
  return new JavaArray(
    itemType,
    inner.length > 0 ? items.map(() => createArray(itemType.slice(0, -2), inner)) : items,
  );
}

export function isCaught(error: unknown, type: Type): boolean {
  return error instanceof JavaException && isSubtype(error.javaClass, type);
}

export function tooFewArguments(): never {
  return raise('IllegalArgumentException', 'this lambda has too many parameters');
}
