import type * as Chevrotain from 'chevrotain';
import type { IOrAlt, IToken, ParserMethod, TokenType } from 'chevrotain';
import { isTypeName } from '../library/classes.ts';
import { literalOf, PRECEDENCE, simpleName } from './tokens.ts';
import type { Expression, ExpressionOf, Parameter, Statement, Type } from './tree.ts';

export type Rule<Result, Given extends unknown[] = []> = ParserMethod<Given, Result>;

export type Choices<Result> = IOrAlt<Result>[];

/** An operator and what follows it, before precedence is applied. */
type Link = { operator: IToken } & ({ operand: Expression } | { type: Type });

const levelOf = ({ operator }: Link) => PRECEDENCE.findIndex((level) => level.includes(operator.image));

/** Takes from `links` every operator that binds at least as tightly as `level`. */
function climb(first: Expression, links: Link[], level: number): Expression {
  let left = first;
  while (links.length > 0 && levelOf(links[0]) >= level) {
    const [link] = links.splice(0, 1);
    const { image: operator, startOffset: at } = link.operator;
    left =
      'type' in link
        ? { kind: 'instanceof', at, operand: left, type: link.type }
        : { kind: 'binary', at, operator, left, right: climb(link.operand, links, levelOf(link) + 1) };
  }
  return left;
}

/** The class is made by a function so that Chevrotain loads only when a script is first parsed. */
export function expressionGrammar(chevrotain: typeof Chevrotain, tokens: Map<string, TokenType>) {
  abstract class ExpressionGrammar extends chevrotain.EmbeddedActionsParser {
    reassigned = new Set<string>();
    abstract block: Rule<Statement[]>;

    take(name: string): IToken {
      return this.CONSUME(tokens.get(name) as TokenType);
    }

    peek(distance: number): string {
      return this.LA(distance).image;
    }

    /** The distance of the token after the type that starts at `distance`. */
    pastType(distance: number): number {
      let next = distance + 1;
      while (this.peek(next) === '[' && this.peek(next + 1) === ']') next += 2;
      return next;
    }

    isName(distance: number): boolean {
      return this.LA(distance).tokenType.name === 'name';
    }

    startsDeclaration(): boolean {
      return this.isName(1) && this.isName(this.pastType(1));
    }

    startsLambda(): boolean {
      if (this.peek(1) !== '(') return this.peek(2) === '->';
      let next = 2;
      while (this.isName(next) || [',', '[', ']'].includes(this.peek(next))) next++;
      return this.peek(next) === ')' && this.peek(next + 1) === '->';
    }

    startsCast(): boolean {
      return isTypeName(simpleName(this.LA(2))) && this.peek(this.pastType(2)) === ')';
    }

    /** `open`, items with commas between them, and `close`. A rule can hold one such list. */
    enclosed<Item>(open: string, item: Rule<Item>, close: string): Item[] {
      const items: Item[] = [];
      this.take(open);
      this.MANY_SEP({ SEP: tokens.get(',') as TokenType, DEF: () => items.push(this.SUBRULE(item)) });
      this.take(close);
      return items;
    }

    assign(target: Expression, token: IToken, value: Expression): ExpressionOf<'assign'> {
      if (target.kind === 'name') this.reassigned.add(target.name);
      return { kind: 'assign', at: token.startOffset, target, operator: token.image.slice(0, -1), value };
    }

    increment(target: Expression, token: IToken): ExpressionOf<'assign'> {
      return this.assign(target, token, { kind: 'literal', at: token.startOffset, type: 'int', value: 1n });
    }

    type: Rule<Type> = this.RULE('type', (): Type => {
      let type = simpleName(this.take('name'));
      this.MANY(() => (type += this.take('[').image + this.take(']').image));
      return type;
    });

    parameter: Rule<Parameter> = this.RULE('parameter', (): Parameter => {
      const type = this.OPTION({ GATE: () => this.startsDeclaration(), DEF: () => this.SUBRULE(this.type) });
      const { image: name, startOffset: at } = this.take('name');
      return { at, type: type ?? 'def', name };
    });

    parameters = this.RULE('parameters', () => this.enclosed('(', this.parameter, ')'));
    args = this.RULE('args', () => this.enclosed('(', this.expression, ')'));

    expression: Rule<Expression> = this.RULE('expression', (): Expression =>
      this.OR([
        { GATE: () => this.startsLambda(), ALT: () => this.SUBRULE(this.lambda) },
        { ALT: () => this.SUBRULE(this.operation) },
      ]),
    );

    lambda: Rule<Expression> = this.RULE('lambda', (): Expression => {
      const parameters = this.OR<Choices<Parameter[]>>([
        { ALT: () => this.SUBRULE(this.parameters) },
        { ALT: () => [this.SUBRULE(this.parameter)] },
      ]);
      const at = this.take('->').startOffset;
      const body = this.OR1<Choices<Statement[]>>([
        { ALT: () => this.SUBRULE(this.block) },
        { ALT: () => [{ kind: 'return', at, value: this.SUBRULE(this.expression) }] },
      ]);
      return { kind: 'lambda', at, parameters, body };
    });

    operation: Rule<Expression> = this.RULE('operation', (): Expression => {
      const first = this.SUBRULE(this.unary);
      const links: Link[] = [];
      this.MANY(() => links.push(this.SUBRULE(this.link)));
      const left = this.ACTION(() => climb(first, links, 0));
      return this.OPTION(() => this.SUBRULE(this.rightward, { ARGS: [left] })) ?? left;
    });

    link: Rule<Link> = this.RULE('link', (): Link =>
      this.OR<Choices<Link>>([
        { ALT: () => ({ operator: this.take('operator'), operand: this.SUBRULE(this.unary) }) },
        { ALT: () => ({ operator: this.take('instanceof'), type: this.SUBRULE(this.type) }) },
      ]),
    );

    /** The operators that group from the right. */
    rightward: Rule<Expression, [Expression]> = this.RULE('rightward', (left: Expression) => {
      const at = this.ACTION(() => this.LA(1).startOffset);
      const after = (token: string) => (this.take(token), this.SUBRULE(this.expression));
      const assignment = () => {
        const [token, value] = [this.take('assignment'), this.SUBRULE(this.expression)];
        return this.ACTION(() => this.assign(left, token, value));
      };
      return this.OR<Choices<Expression>>([
        { ALT: () => ({ kind: 'conditional', at, test: left, yes: after('?'), no: after(':') }) },
        { ALT: () => ({ kind: 'binary', at, operator: '?:', left, right: after('?:') }) },
        { ALT: assignment },
      ]);
    });

    unary: Rule<Expression> = this.RULE('unary', (): Expression => {
      const at = this.ACTION(() => this.LA(1).startOffset);
      const operand = () => this.SUBRULE(this.unary);
      const increment = () => {
        const [token, target] = [this.take('increment'), operand()];
        return this.ACTION(() => this.increment(target, token));
      };
      const cast = (): Expression => {
        const [, type] = [this.take('('), this.SUBRULE(this.type), this.take(')')];
        return { kind: 'cast', at, type, operand: operand() };
      };
      return this.OR<Choices<Expression>>([
        { ALT: () => ({ kind: 'unary', at, operator: this.take('prefix').image, operand: operand() }) },
        { ALT: increment },
        { GATE: () => this.startsCast(), ALT: cast },
        { ALT: () => this.SUBRULE(this.chain) },
      ]);
    });

    chain: Rule<Expression> = this.RULE('chain', (): Expression => {
      let target = this.SUBRULE(this.primary);
      this.MANY(() => (target = this.SUBRULE(this.suffix, { ARGS: [target] })));
      const increment = this.OPTION(() => this.take('increment'));
      return this.ACTION(() =>
        increment ? { ...this.increment(target, increment), yieldsOld: true } : target,
      );
    });

    suffix: Rule<Expression, [Expression]> = this.RULE('suffix', (target: Expression) => {
      const member = (): Expression => {
        const nullSafe = this.take('dot').image === '?.';
        const { image: name, startOffset: at } = this.take('word');
        const args = this.OPTION(() => this.SUBRULE(this.args));
        const parts = { at, target, name, nullSafe };
        return args ? { kind: 'method', ...parts, args } : { kind: 'member', ...parts };
      };
      const index = (): Expression => {
        const [open, index] = [this.take('['), this.SUBRULE(this.expression), this.take(']')];
        return { kind: 'index', at: open.startOffset, target, index };
      };
      return this.OR([{ ALT: member }, { ALT: index }]);
    });

    primary: Rule<Expression> = this.RULE('primary', (): Expression => {
      const literal = () => {
        const token = this.take('literal');
        return this.ACTION(() => literalOf(token));
      };
      return this.OR([
        { ALT: literal },
        { ALT: () => this.SUBRULE(this.named) },
        { ALT: () => this.SUBRULE(this.parenthesized) },
        { ALT: () => this.SUBRULE(this.collection) },
        { ALT: () => this.SUBRULE(this.creation) },
      ]);
    });

    parenthesized: Rule<Expression> = this.RULE('parenthesized', (): Expression => {
      const [, inner] = [this.take('('), this.SUBRULE(this.expression), this.take(')')];
      return inner;
    });

    named: Rule<Expression> = this.RULE('named', (): Expression => {
      const token = this.take('name');
      const [name, at] = [simpleName(token), token.startOffset];
      return this.OR<Choices<Expression>>([
        { ALT: () => ({ kind: 'call', at, name, args: this.SUBRULE(this.args) }) },
        {
          ALT: () => (this.take('::'), { kind: 'reference', at, owner: name, name: this.take('word').image }),
        },
        { ALT: () => ({ kind: 'name', at, name }) },
      ]);
    });

    /** `[a, b]` or `[a: b]`, which its first item decides. */
    collection: Rule<Expression> = this.RULE('collection', (): Expression => {
      const at = this.take('[').startOffset;
      const items: Expression[] = [];
      const entries: [Expression, Expression][] = [];
      const item = () => {
        const key = this.SUBRULE(this.expression);
        const isEntry = () => entries.length > 0 || (items.length === 0 && this.peek(1) === ':');
        this.OR1([
          { GATE: isEntry, ALT: () => (this.take(':'), entries.push([key, this.SUBRULE(this.expression)])) },
          { GATE: () => !isEntry(), ALT: () => items.push(key) },
        ]);
      };
      const emptyMap = this.OR<Choices<unknown>>([
        { ALT: () => this.take(':') },
        { ALT: () => this.MANY_SEP({ SEP: tokens.get(',') as TokenType, DEF: item }) },
      ]);
      this.take(']');
      return emptyMap || entries.length > 0 ? { kind: 'map', at, entries } : { kind: 'list', at, items };
    });

    creation: Rule<Expression> = this.RULE('creation', (): Expression => {
      const at = this.take('new').startOffset;
      const type = simpleName(this.take('name'));
      const filled = (): Expression => {
        const array = type + this.take('[').image + this.take(']').image;
        return { kind: 'filled-array', at, type: array, items: this.enclosed('{', this.expression, '}') };
      };
      const sized = (): Expression => {
        const sizes: Expression[] = [];
        this.AT_LEAST_ONE(() => (this.take('['), sizes.push(this.SUBRULE(this.expression)), this.take(']')));
        return { kind: 'sized-array', at, type: type + '[]'.repeat(sizes.length), sizes };
      };
      return this.OR<Choices<Expression>>([
        { ALT: () => ({ kind: 'new', at, type, args: this.SUBRULE(this.args) }) },
        { GATE: () => this.peek(2) === ']', ALT: filled },
        { ALT: sized },
      ]);
    });
  }
  return ExpressionGrammar;
}
