import type { Context } from '../contexts.ts';
import type { ScriptDocuments, ScriptField } from '../documents.ts';
import { classNames, resolveType } from '../library/classes.ts';
import { didYouMean } from '../../protocol/suggestions.ts';
import type { JavaMap } from '../runtime/maps.ts';
import type { Value } from '../runtime/values.ts';
import { CompileFault, type ExpressionOf, type Parameter, type Type } from '../syntax/tree.ts';

/** What stays the same over many runs of a script. */
export interface Binding {
  readonly params: JavaMap;
  readonly documents?: ScriptDocuments;
  /** The type in which `_value` is passed, unboxed. By default it is a `def`. */
  readonly valueType?: Type;
  /** Return a number of any type as a bare number or bigint, for a caller that wants only its size. */
  readonly bareNumbers?: boolean;
}

/** Checked code. It holds only names that the generator made up, and numbers: never text from the script. */
export interface Typed {
  readonly code: string;
  readonly type: Type;
  /** Painless calls this a `def`, but its type is known. It is as lenient as a `def`, and as fast as its type. */
  readonly inferred?: boolean;
  readonly readOnly?: boolean;
  /** Its value, when the binding decides it. */
  readonly fixed?: (binding: Binding) => Value;
  /** Set for `doc['name']`, whose values can then be read without making a list. */
  readonly field?: FieldCode;
}

/** The code that reads one field of the current row. */
export interface FieldCode {
  readonly kind: ScriptField['kind'];
  readonly name: string;
  readonly count: string;
  readonly item: (index: string) => string;
}

export interface UserFunction {
  readonly code: string;
  readonly returns: Type;
  readonly parameters: readonly Type[];
}

/** A function or lambda that is being generated. */
export interface Frame {
  readonly returns: Type;
  /** The statement that ends it with a result. */
  readonly finish: (code: string) => string;
  readonly temporaries: string[];
  loops: number;
}

/** Something about the binding that the code relies on. The code serves every binding that agrees. */
export interface Assumption {
  readonly ask: (binding: Binding) => unknown;
  readonly answer: unknown;
}

/** The state of one script's generation. */
export class Unit {
  readonly context: Context;
  readonly reassigned: ReadonlySet<string>;
  /** Generates a lambda. It is passed in because lambdas hold statements, which hold expressions. */
  readonly lambda: (node: ExpressionOf<'lambda'>) => string;
  readonly #binding: Binding;
  readonly constants = new Map<unknown, string>();
  readonly hoisted: ((binding: Binding) => unknown)[] = [];
  readonly assumptions: Assumption[] = [];
  /** By `name/arity`. */
  readonly functions = new Map<string, UserFunction>();
  /** The names of the variables that were read. */
  readonly used = new Set<string>();
  /** Whether a run can take long enough for its steps to be counted. */
  metered = false;
  depth = 0;
  frame: Frame = { returns: 'void', finish: String, temporaries: [], loops: 0 };
  #scopes: Map<string, Typed>[] = [];
  #names = 0;

  constructor(context: Context, reassigned: ReadonlySet<string>, binding: Binding, lambda: Unit['lambda']) {
    this.context = context;
    this.lambda = lambda;
    this.reassigned = reassigned;
    this.#binding = binding;
  }

  /** The name by which the code reaches a string or a function of ours. */
  constant(value: unknown): string {
    if (!this.constants.has(value)) this.constants.set(value, `k${this.constants.size}`);
    return this.constants.get(value) as string;
  }

  /** The name of a value that is computed once for each binding. */
  hoist(compute: (binding: Binding) => unknown): string {
    return `h${this.hoisted.push(compute) - 1}`;
  }

  assume<Answer>(ask: (binding: Binding) => Answer): Answer {
    const answer = ask(this.#binding);
    this.assumptions.push({ ask, answer });
    return answer;
  }

  /** A call that cannot fail. */
  call(callee: unknown, ...args: string[]): string {
    return `${this.constant(callee)}(${args.join(', ')})`;
  }

  /** A call that can fail. It notes its place in the source once its arguments have been evaluated. */
  callAt(at: number, callee: unknown, ...args: string[]): string {
    const last = args.pop();
    if (last === undefined) return `(at = ${at}, ${this.call(callee)})`;
    return this.call(callee, ...args, `(t = ${last}, at = ${at}, t)`);
  }

  freshName(): string {
    return `v${this.#names++}`;
  }

  temporary(): string {
    const name = this.freshName();
    this.frame.temporaries.push(name);
    return name;
  }

  scoped<Result>(work: () => Result): Result {
    this.#scopes.push(new Map());
    const result = work();
    this.#scopes.pop();
    return result;
  }

  find(name: string): Typed | undefined {
    return this.#scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  variableNames(): string[] {
    return this.#scopes.flatMap((scope) => [...scope.keys()]).filter((name) => !name.startsWith('#'));
  }

  declare({ name, at }: Pick<Parameter, 'name' | 'at'>, variable: Typed): Typed {
    if (this.find(name)) throw new CompileFault(`the variable [${name}] is already defined`, at);
    this.#scopes.at(-1)?.set(name, variable);
    return variable;
  }
}

export function typeNamed({ type, at }: Pick<Parameter, 'type' | 'at'>): Type {
  const known = resolveType(type);
  if (known) return known;
  throw new CompileFault(`unknown type [${type}]${didYouMean(type, classNames())}`, at);
}
