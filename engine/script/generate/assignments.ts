import { isSubtype } from '../library/classes.ts';
import { cannotApply, setArrayItem, store, storeAt } from '../runtime/dynamic.ts';
import { planInPlace } from '../runtime/operators.ts';
import { CompileFault, type Expression, type ExpressionOf } from '../syntax/tree.ts';
import { boxed, convert, isDynamic, isLenient } from './conversions.ts';
import { index, member, present } from './members.ts';
import { binary, dynamically } from './operators.ts';
import type { Typed, Unit } from './unit.ts';

type Evaluate = (node: Expression) => Typed;

/** Something that can be assigned to. `prepare` evaluates its parts once, for both `current` and `write`. */
interface Place {
  readonly prepare: string[];
  readonly current: Typed;
  readonly write: (code: string) => string;
}

function placeOf(unit: Unit, node: Expression, evaluate: Evaluate): Place {
  const { at } = node;
  const prepare: string[] = [];
  const held = (part: Expression): Typed => {
    const [{ code, type, inferred }, name] = [evaluate(part), unit.temporary()];
    prepare.push(`${name} = ${code}`);
    return { code: name, type, inferred };
  };
  if (node.kind === 'name') {
    const current = evaluate(node);
    if (current.readOnly) throw new CompileFault(`[${node.name}] is read-only`, at);
    return { prepare, current, write: (code) => `${current.code} = ${code}` };
  }
  if (node.kind === 'member' && !node.nullSafe) {
    const target = held(node.target);
    const found = member(unit, target, node.name, at);
    const write = (code: string) =>
      unit.callAt(at, store, boxed(unit, target), unit.constant(node.name), code);
    return { prepare, current: { code: boxed(unit, found), type: 'def' }, write };
  }
  if (node.kind !== 'index') throw new CompileFault('this cannot be assigned to', at);
  const [target, key] = [held(node.target), held(node.index)];
  const current = index(unit, target, key, at);
  if (target.type.endsWith('[]')) {
    const where = [present(unit, target, at), convert(unit, key, 'int', at)];
    return { prepare, current, write: (code) => unit.callAt(at, setArrayItem, ...where, code) };
  }
  if (!isLenient(target) && !isSubtype(target.type, 'Map') && !isSubtype(target.type, 'List')) {
    throw new CompileFault(cannotApply('[]=', target.type), at);
  }
  return {
    prepare,
    current,
    write: (code) => unit.callAt(at, storeAt, boxed(unit, target), boxed(unit, key), code),
  };
}

export function assign(unit: Unit, node: ExpressionOf<'assign'>, evaluate: Evaluate): Typed {
  const { operator, at } = node;
  const { prepare, current, write } = placeOf(unit, node.target, evaluate);
  const { type } = current;
  const [old, result] = [unit.temporary(), unit.temporary()];
  let value = evaluate(node.value);
  if (operator) {
    prepare.push(`${old} = ${current.code}`);
    const operation = { operator, left: { code: old, type, inferred: current.inferred }, right: value, at };
    value = isDynamic(current)
      ? { code: dynamically(unit, planInPlace, operation), type: 'def' }
      : binary(unit, operation);
  }
  const converted = convert(
    unit,
    { ...value, inferred: value.inferred || current.inferred },
    type,
    at,
    operator !== '',
  );
  const steps = [...prepare, `${result} = ${converted}`, write(result), node.yieldsOld ? old : result];
  unit.metered = true;
  return { code: `(${steps.join(', ')})`, type };
}
