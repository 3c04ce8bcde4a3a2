import { CompileFault, type Expression, type Program } from './tree.ts';

const ARITHMETIC = ['+', '-', '*', '/', '%'];
const MATH_NAMES = new Map([['ln', 'log']]);

/**
 * Lucene's `expression` language is a subset of Painless's syntax in which everything is a double: a test gives 1
 * or 0, a missing value is 0, a bare name is a parameter, and a bare function is one of `Math`.
 */
export function fromExpressionLanguage(program: Program, context: string): Program {
  const [only, extra] = program.body;
  if (only?.kind !== 'expression' || extra || program.functions.length > 0) {
    throw new CompileFault('a script in the [expression] language is one expression', extra?.at ?? 0);
  }
  const value =
    context === 'filter' || context === 'bucket_selector'
      ? asTest(only.expression)
      : asDouble(only.expression);
  return { ...program, body: [{ kind: 'return', at: 0, value }] };
}

const double = (value: number, at: number): Expression => ({ kind: 'literal', at, type: 'double', value });
const name = (text: string, at: number): Expression => ({ kind: 'name', at, name: text });

function asTest(node: Expression): Expression {
  const { at } = node;
  if (node.kind === 'unary' && node.operator === '!') return { ...node, operand: asTest(node.operand) };
  if (node.kind !== 'binary' || ARITHMETIC.includes(node.operator)) {
    return { kind: 'binary', at, operator: '!=', left: asDouble(node), right: double(0, at) };
  }
  const side = node.operator === '&&' || node.operator === '||' ? asTest : asDouble;
  return { ...node, left: side(node.left), right: side(node.right) };
}

function asDouble(node: Expression): Expression {
  const { at } = node;
  const cast = (operand: Expression): Expression => ({ kind: 'cast', at, type: 'double', operand });
  const oneIf = (test: Expression): Expression => ({
    kind: 'conditional',
    at,
    test,
    yes: double(1, at),
    no: double(0, at),
  });
  switch (node.kind) {
    case 'literal':
      return double(Number(node.value), at);
    case 'name':
      if (node.name === '_score' || node.name === '_value') return cast(node);
      return cast({ kind: 'member', at, target: name('params', at), name: node.name, nullSafe: false });
    case 'unary':
      return node.operator === '!' ? oneIf(asTest(node)) : { ...node, operand: asDouble(node.operand) };
    case 'binary':
      if (!ARITHMETIC.includes(node.operator)) return oneIf(asTest(node));
      return { ...node, left: asDouble(node.left), right: asDouble(node.right) };
    case 'conditional':
      return { ...node, test: asTest(node.test), yes: asDouble(node.yes), no: asDouble(node.no) };
    case 'call': {
      const method = { name: MATH_NAMES.get(node.name) ?? node.name, args: node.args.map(asDouble) };
      return cast({ kind: 'method', at, target: name('Math', at), nullSafe: false, ...method });
    }
    case 'index':
      return { kind: 'method', at, target: node, name: 'asDouble', args: [], nullSafe: false };
    case 'member':
      if (node.name === 'value') return asDouble(node.target);
      return node.name === 'empty' ? oneIf(node) : cast(node);
    case 'method':
      return cast(node);
    default:
      throw new CompileFault('this is not part of the [expression] language', at);
  }
}
