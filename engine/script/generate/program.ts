import { compileFunction } from 'node:vm';
import type { Context } from '../contexts.ts';
import { tooFewArguments } from '../runtime/dynamic.ts';
import { startRun } from '../runtime/meter.ts';
import { CompileFault, type ExpressionOf, type FunctionDeclaration, type Program } from '../syntax/tree.ts';
import { BARE } from './conversions.ts';
import { declareBound } from './fields.ts';
import { alwaysReturns, block, functionBody, initialize, step } from './statements.ts';
import { typeNamed, Unit, type Binding } from './unit.ts';

/** Turns whatever a run throws into the error to report. `at` is the offset that the run had reached. */
export type Fail = (error: unknown, at: number) => unknown;

export interface Runner {
  readonly run: (...args: never[]) => unknown;
  /**
   * Runs a script that reads documents on each of `rows`, for as long as each gives one number or, from a filter, a
   * boolean. Returns how many did. `scores` and `values` hold each row's `_score` and `_value`, if it reads them.
   */
  readonly fill: (
    results: Float64Array,
    rows: Int32Array,
    scores?: Float32Array,
    values?: ArrayLike<unknown>,
  ) => number;
}

export interface Generated {
  readonly used: ReadonlySet<string>;
  serves(binding: Binding): boolean;
  bind(binding: Binding, fail: Fail): Runner;
}

/** Makes each text unique, or V8 would share one compilation, and its type feedback, between column layouts. */
let generations = 0;

function lambda(unit: Unit, { parameters, body, at }: ExpressionOf<'lambda'>): string {
  const given = parameters.map(() => ({ code: unit.freshName(), type: 'def' }));
  const inside = functionBody(unit, 'def', () => {
    const declared = parameters.map((each, position) => `let ${initialize(unit, each, given[position])};`);
    return `${step(unit, at)} ${declared.join(' ')} ${block(unit, body, true)}`;
  });
  const head = given.map(({ code }) => `${code} = ${unit.callAt(at, tooFewArguments)}`);
  return `((${head.join(', ')}) => { ${inside} })`;
}

const returnsOf = (declaration: FunctionDeclaration) =>
  declaration.type === 'void' ? 'void' : typeNamed(declaration);

/** All are declared before any is generated, so that they can call each other. */
function userFunctions(unit: Unit, declarations: readonly FunctionDeclaration[]): string[] {
  const names = declarations.map((declaration) => {
    const { name, parameters, at } = declaration;
    const key = `${name}/${parameters.length}`;
    if (unit.functions.has(key)) throw new CompileFault(`the function [${name}] is already defined`, at);
    if (declaration.type !== 'void' && !alwaysReturns(declaration.body)) {
      throw new CompileFault(`the function [${name}] can end without returning a value`, at);
    }
    const code = unit.freshName();
    unit.functions.set(key, { code, returns: returnsOf(declaration), parameters: parameters.map(typeNamed) });
    return code;
  });
  return declarations.map((declaration, position) =>
    unit.scoped(() => {
      const { parameters, body, at } = declaration;
      const head = parameters.map(
        (each) => unit.declare(each, { code: unit.freshName(), type: typeNamed(each) }).code,
      );
      const inside = functionBody(
        unit,
        returnsOf(declaration),
        () => step(unit, at) + block(unit, body, true),
      );
      return `function ${names[position]}(${head.join(', ')}) { ${inside} }`;
    }),
  );
}

/** The script's own statements, which leave what they give in `result`, and the names of its variables. */
function main(unit: Unit, { body }: Program): { head: string[]; code: string } {
  let prologue = '';
  const head = Object.entries(unit.context.variables).map(([name, type]) => {
    const code = unit.freshName();
    if (name !== '_value') return unit.declare({ name, at: 0 }, { code, type, readOnly: true }).code;
    const passed = { code, type: unit.assume(({ valueType }) => valueType) ?? type };
    prologue = `let ${initialize(unit, { name, type, at: 0 }, passed)};`;
    return code;
  });
  declareBound(unit);
  const returns = unit.assume(({ bareNumbers }) => bareNumbers) ? BARE : unit.context.returns;
  const finish = (code: string) => `{ result = ${code}; break main; }`;
  const inside = functionBody(unit, returns, () => prologue + block(unit, body, true), finish);
  return { head, code: `let result; main: { ${unit.metered ? unit.call(startRun) : ''}; ${inside} }` };
}

/**
 * The main statements stand in `loop` as well as in `run`, since V8 would not inline them and so boxed each result.
 * The `try` is outside that function, because around the loop it made it three times as slow.
 */
function assemble(unit: Unit, functions: string[], { head, code }: ReturnType<typeof main>): string {
  const given = (variable: string, array: string) => (unit.used.has(variable) ? `${array}[next]` : '0');
  const perRow = ['rows[next]', given('_score', 'scores'), given('_value', 'values')];
  const hoisted = unit.hoisted.map((_, at) => `const h${at} = hoisted[${at}];`).join(' ');
  return `'use strict';
    const [${[...unit.constants.values()].join(', ')}] = constants;
    return (fail, hoisted) => {
      let at = 0;
      ${hoisted}
      ${functions.join('\n')}
      function run(${head.join(', ')}) {
        try { ${code} return result; } catch (error) { throw fail(error, at); }
      }
      function loop(results, rows, scores, values) {
        ${hoisted}
        for (let next = 0; next < rows.length; next++) {
          ${head.map((name, position) => `const ${name} = ${perRow[position]};`).join(' ')}
          ${code}
          ${unit.context.returns === 'def' ? "if (typeof result !== 'number') return next;" : ''}
          results[next] = result;
        }
        return rows.length;
      }
      function fill(results, rows, scores, values) {
        try { return loop(results, rows, scores, values); } catch (error) { throw fail(error, at); }
      }
      return { run, fill };
    }; // ${generations++}`;
}

/** Checks a script and generates its JavaScript, for this binding and all that are like it. */
export function generate(program: Program, context: Context, binding: Binding): Generated {
  const unit: Unit = new Unit(context, program.reassigned, binding, (node) =>
    unit.scoped(() => lambda(unit, node)),
  );
  const functions = userFunctions(unit, program.functions);
  const source = assemble(
    unit,
    functions,
    unit.scoped(() => main(unit, program)),
  );
  const create = compileFunction(source, ['constants'])([...unit.constants.keys()]) as (
    fail: Fail,
    hoisted: unknown[],
  ) => Runner;
  const { used, assumptions, hoisted } = unit;
  return {
    used,
    serves: (other) => assumptions.every(({ ask, answer }) => ask(other) === answer),
    bind: (other, fail) =>
      create(
        fail,
        hoisted.map((compute) => compute(other)),
      ),
  };
}
