import type { Column } from '../../columns/column.ts';
import type { ScriptField } from '../documents.ts';
import { Doc, FIELD_TYPES, hasNoValue, valuesOf } from '../library/documents.ts';
import { checkIndex } from '../runtime/exceptions.ts';
import { textOf, typeOf, unbox } from '../runtime/values.ts';
import { convert } from './conversions.ts';
import type { Binding, Typed, Unit } from './unit.ts';

// `doc['price'].value * params.rate` is all `def` to Painless. Here the binding tells the types of both, and
// the code reads the field directly.

type Fixed = NonNullable<Typed['fixed']>;

const rowOf = (unit: Unit) => (unit.find('#row') as Typed).code;

/** Declares `params` and `doc`. */
export function declareBound(unit: Unit): void {
  if (!unit.find('params')) {
    const fixed: Fixed = ({ params }) => params;
    unit.declare({ name: 'params', at: 0 }, { code: unit.hoist(fixed), type: 'Map', fixed, readOnly: true });
  }
  if (!unit.find('#row')) return;
  const code = `new ${unit.constant(Doc)}(${unit.hoist(({ documents }) => documents)}, ${rowOf(unit)})`;
  unit.declare({ name: 'doc', at: 0 }, { code, type: 'Doc', readOnly: true });
}

/** `doc[key]` or `params[key]`, if the binding decides what that is. */
export function boundEntry(unit: Unit, target: Typed, key: Typed, at: number): Typed | undefined {
  const keyOf = key.fixed;
  if (!keyOf) return undefined;
  if (target === unit.find('doc') && target.type === 'Doc') return fieldNamed(unit, keyOf);
  if (target !== unit.find('params')) return undefined;
  const doc = unit.find('#row') && unit.find('doc');
  if (doc && unit.assume((binding) => keyOf(binding) === '_source')) {
    unit.metered = true;
    return { code: unit.callAt(at, Doc.source, doc.code), type: 'def' };
  }
  if (!target.fixed) return undefined;
  const fixed: Fixed = (binding) => binding.params.get(keyOf(binding));
  const type = unit.assume((binding) => typeOf(fixed(binding)));
  const code = unit.hoist((binding) => unbox(fixed(binding)));
  return { code, type: type === 'null' ? 'def' : type, inferred: true, fixed };
}

function fieldNamed(unit: Unit, keyOf: Fixed): Typed | undefined {
  const nameOf = (binding: Binding) => textOf(keyOf(binding));
  const fieldOf = (binding: Binding) => {
    try {
      return binding.documents?.field(nameOf(binding));
    } catch {
      // The slow path raises the same error, if the script does read this field.
      return undefined;
    }
  };
  const kind = unit.assume((binding) => fieldOf(binding)?.kind);
  if (!kind) return undefined;
  const [reader, name, row] = [unit.hoist(fieldOf), unit.hoist(nameOf), rowOf(unit)];
  const access = columnAccess(unit, (binding) => fieldOf(binding)?.column, row) ?? {
    count: `${reader}.count(${row})`,
    item: (index: string) => `${reader}.value(${row}, ${index})`,
  };
  const code = unit.call(valuesOf, reader, name, row);
  return { code, type: 'ScriptDocValues', inferred: true, field: { kind, name, ...access } };
}

/** Decodes a column in line. Each layout gets its own code, so that every array access sees one type of array. */
function columnAccess(unit: Unit, columnOf: (binding: Binding) => Column | undefined, row: string) {
  if (!unit.assume((binding) => columnOf(binding)?.codes.BYTES_PER_ELEMENT)) return undefined;
  const part = (key: 'codes' | 'offsets' | 'base' | 'step' | 'scale', usual?: number) => {
    const read = (binding: Binding) => columnOf(binding)?.[key];
    return unit.assume((binding) => read(binding) === usual) ? undefined : unit.hoist(read);
  };
  const [codes, offsets] = [part('codes'), part('offsets')];
  const [base, step, scale] = [part('base', 0), part('step', 1), part('scale', 1)];
  const apply = (code: string, operator: string, operand?: string) =>
    operand ? `(${code} ${operator} ${operand})` : code;
  return {
    count: offsets ? `(${offsets}[${row} + 1] - ${offsets}[${row}])` : '1',
    item(index: string) {
      const code = `${codes}[${offsets ? `${offsets}[${row}]` : row} + ${index}]`;
      return apply(apply(apply(code, '*', step), '+', base), '/', scale);
    },
  };
}

/** `doc.containsKey(key)`, likewise. */
export function boundContains(unit: Unit, target: Typed, key: Typed): Typed | undefined {
  if (target !== unit.find('doc') || !key.fixed || !fieldNamed(unit, key.fixed)) return undefined;
  return { code: 'true', type: 'boolean' };
}

/** The two parts of `$(key, fallback)`, likewise: how many values the field has, and its first. */
export function boundValue(unit: Unit, key: Typed, at: number): { count?: string; value: Typed } | undefined {
  const values = key.fixed && unit.find('#row') && fieldNamed(unit, key.fixed);
  const value = values && fieldMethod(unit, values, 'getValue', [], at);
  return value && { count: values.field?.count, value };
}

/** A method of `doc['name']` that needs no list. */
export function fieldMethod(unit: Unit, { field }: Typed, name: string, args: Typed[], at: number) {
  if (!field) return undefined;
  const { count } = field;
  const missing = unit.callAt(at, hasNoValue, field.name);
  const item = (index: string) => read(unit, field.kind, field.item(index));
  const typed = (code: string, type = FIELD_TYPES[field.kind].type): Typed => ({
    code,
    type,
    inferred: true,
  });
  switch (`${name}/${args.length}`) {
    case 'size/0':
    case 'getLength/0':
      return typed(count, 'int');
    case 'isEmpty/0':
      return typed(`(${count} === 0)`, 'boolean');
    case 'getValue/0':
      return typed(`(${count} === 0 && ${missing}, ${item('0')})`);
    case 'get/1': {
      const index = unit.callAt(at, checkIndex, convert(unit, args[0], 'int', at), `${count} || ${missing}`);
      return typed(item(index));
    }
    default:
      return undefined;
  }
}

function read(unit: Unit, kind: ScriptField['kind'], code: string): string {
  const { wrap } = FIELD_TYPES[kind];
  return wrap ? unit.call(wrap, code) : code;
}

/** A string that the script spells out. */
export function fixedText(unit: Unit, text: string): Typed {
  return { code: unit.constant(text), type: 'String', fixed: () => text };
}
