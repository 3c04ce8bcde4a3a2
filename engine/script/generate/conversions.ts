import { isSubtype } from '../library/classes.ts';
import { conversion, convertNumber, isNumeric, isPrimitive, widens } from '../runtime/arithmetic.ts';
import { cannotCast, cast } from '../runtime/dynamic.ts';
import { Boxed, unbox, WRAPPERS } from '../runtime/values.ts';
import { CompileFault, type Type } from '../syntax/tree.ts';
import type { Typed, Unit } from './unit.ts';

/** The result type of a script that is bound with `bareNumbers`. */
export const BARE = '#bare';

/** Types whose values are held as a `def` holds them, and take part in arithmetic in the same way. */
const DYNAMIC = new Set(['def', 'Number', ...Object.values(WRAPPERS)]);

export const isDynamic = ({ type }: Typed) => DYNAMIC.has(type);

/** Whether a misuse of it shows only if the script gets that far. */
export const isLenient = (value: Typed) => value.inferred === true || isDynamic(value);

export function boxed(unit: Unit, { code, type }: Typed): string {
  if (type === 'void') return `(${code}, null)`;
  return isNumeric(type) && type !== 'int'
    ? `new ${unit.constant(Boxed)}(${unit.constant(type)}, ${code})`
    : code;
}

/** Whether it is an `int` literal that a narrower type can hold. */
function fits({ code, type }: Typed, to: Type): boolean {
  return type === 'int' && convertNumber(Number(code), 'int', to) === Number(code);
}

/** The code for a value as another type, by Painless's rules for an implicit or an explicit cast. */
export function convert(unit: Unit, value: Typed, to: Type, at: number, explicit = false): string {
  const { code, type: from } = value;
  if (from === to) return code;
  if (from === 'void' && !value.inferred) throw new CompileFault('this returns no value', at);
  if (to === BARE) return isPrimitive(from) ? code : unit.call(unbox, boxed(unit, value));
  if (to === 'def' || (from === 'null' && !isPrimitive(to))) return boxed(unit, value);
  if (isNumeric(from) && isNumeric(to) && (explicit || widens(from, to) || fits(value, to))) {
    const change = conversion(from, to);
    return change ? unit.call(change, code) : code;
  }
  if (isSubtype(isPrimitive(from) ? WRAPPERS[from] : from, to)) return boxed(unit, value);
  const narrows = isSubtype(isPrimitive(to) ? WRAPPERS[to] : to, from);
  const changesText = [from, to].every((type) => type === 'char' || type === 'String');
  if (isLenient(value) || (explicit && (narrows || changesText))) {
    return unit.callAt(at, cast, boxed(unit, value), unit.constant(to), String(explicit));
  }
  const hint = narrows || (isNumeric(from) && isNumeric(to)) ? ` without writing (${to})` : '';
  throw new CompileFault(cannotCast(from, to) + hint, at);
}
