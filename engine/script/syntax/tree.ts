/** A type as a script spells it: `int`, `def`, `String`, `long[]`. */
export type Type = string;

/** `at` is the offset in the source that an error points to. */
type Node<Kind extends string, Parts = unknown> = Readonly<{ kind: Kind; at: number } & Parts>;

export type Expression =
  | Node<'literal', { type: Type; value: null | boolean | number | bigint | string }>
  | Node<'regex', { pattern: string; flags: string }>
  | Node<'name', { name: string }>
  | Node<'list', { items: Expression[] }>
  | Node<'map', { entries: [key: Expression, value: Expression][] }>
  | Node<'member', { target: Expression; name: string; nullSafe: boolean }>
  | Node<'method', { target: Expression; name: string; nullSafe: boolean; args: Expression[] }>
  | Node<'call', { name: string; args: Expression[] }>
  | Node<'index', { target: Expression; index: Expression }>
  | Node<'new', { type: Type; args: Expression[] }>
  | Node<'sized-array', { type: Type; sizes: Expression[] }>
  | Node<'filled-array', { type: Type; items: Expression[] }>
  | Node<'unary', { operator: string; operand: Expression }>
  | Node<'binary', { operator: string; left: Expression; right: Expression }>
  | Node<'conditional', { test: Expression; yes: Expression; no: Expression }>
  | Node<'instanceof', { operand: Expression; type: Type }>
  | Node<'cast', { operand: Expression; type: Type }>
  /** `x += 1` has the operator `+`, and `x++` is the same with `yieldsOld`. */
  | Node<'assign', { target: Expression; operator: string; value: Expression; yieldsOld?: boolean }>
  | Node<'lambda', { parameters: Parameter[]; body: Statement[] }>
  | Node<'reference', { owner: string; name: string }>;

export type Statement =
  | Node<'expression', { expression: Expression }>
  | Node<'declare', { variables: (Parameter & { initial?: Expression })[] }>
  | Node<'block', { body: Statement[] }>
  | Node<'if', { test: Expression; yes: Statement; no?: Statement }>
  | Node<'for', { start?: Statement; test?: Expression; step?: Expression; body: Statement }>
  | Node<'each', { variable: Parameter; items: Expression; body: Statement }>
  | Node<'do', { body: Statement; test: Expression }>
  | Node<'try', { body: Statement[]; handlers: { variable: Parameter; body: Statement[] }[] }>
  | Node<'throw', { value: Expression }>
  | Node<'return', { value?: Expression }>
  | Node<'break'>
  | Node<'continue'>;

export type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;
export type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;

export interface Parameter {
  readonly at: number;
  readonly type: Type;
  readonly name: string;
}

/** Its `type` is what it returns. */
export interface FunctionDeclaration extends Parameter {
  readonly parameters: Parameter[];
  readonly body: Statement[];
}

export interface Program {
  readonly functions: FunctionDeclaration[];
  readonly body: Statement[];
  /** Names that are assigned to anywhere after their declaration. */
  readonly reassigned: ReadonlySet<string>;
}

/** A script that does not parse or does not check. */
export class CompileFault extends Error {
  readonly at: number;

  constructor(reason: string, at: number) {
    super(reason);
    this.at = at;
  }
}
