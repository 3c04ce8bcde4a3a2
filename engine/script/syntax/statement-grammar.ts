import type * as Chevrotain from 'chevrotain';
import type { TokenType } from 'chevrotain';
import { expressionGrammar, type Choices, type Rule } from './expression-grammar.ts';
import type { FunctionDeclaration, Program, Statement, StatementOf } from './tree.ts';

export function statementGrammar(chevrotain: typeof Chevrotain, tokens: Map<string, TokenType>) {
  return class StatementGrammar extends expressionGrammar(chevrotain, tokens) {
    constructor() {
      // Gates settle what one token cannot, which validation would report as ambiguity.
      super([...tokens.values()], { maxLookahead: 1, skipValidations: true });
      this.performSelfAnalysis();
    }

    startsFunction(): boolean {
      return this.startsDeclaration() && this.peek(this.pastType(1) + 1) === '(';
    }

    startsEach(): boolean {
      return this.peek(2) === 'in' || (this.startsDeclaration() && this.peek(this.pastType(1) + 1) === ':');
    }

    program: Rule<Program> = this.RULE('program', (): Program => {
      this.reassigned = new Set();
      const functions: FunctionDeclaration[] = [];
      const body: Statement[] = [];
      this.MANY({
        GATE: () => this.startsFunction(),
        DEF: () => functions.push(this.SUBRULE(this.function)),
      });
      this.MANY1(() => body.push(this.SUBRULE(this.statement)));
      return { functions, body, reassigned: this.reassigned };
    });

    function: Rule<FunctionDeclaration> = this.RULE('function', (): FunctionDeclaration => ({
      ...this.SUBRULE(this.parameter),
      parameters: this.SUBRULE(this.parameters),
      body: this.SUBRULE(this.block),
    }));

    block: Rule<Statement[]> = this.RULE('block', (): Statement[] => {
      const body: Statement[] = [];
      this.take('{');
      this.MANY(() => body.push(this.SUBRULE(this.statement)));
      this.take('}');
      return body;
    });

    statement: Rule<Statement> = this.RULE('statement', (): Statement => {
      const at = this.ACTION(() => this.LA(1).startOffset);
      const body = () => this.SUBRULE(this.statement);
      const test = (keyword: string) => (this.take(keyword), this.SUBRULE(this.parenthesized));
      const otherwise = () => this.OPTION(() => (this.take('else'), body()));
      return this.OR<Choices<Statement>>([
        { ALT: () => ({ kind: 'if', at, test: test('if'), yes: body(), no: otherwise() }) },
        { ALT: () => ({ kind: 'for', at, test: test('while'), body: body() }) },
        { ALT: () => this.SUBRULE(this.for) },
        { ALT: () => this.SUBRULE(this.try) },
        { ALT: () => ({ kind: 'block', at, body: this.SUBRULE(this.block) }) },
        { ALT: () => (this.take(';'), { kind: 'block', at, body: [] }) },
        { ALT: () => this.SUBRULE(this.terminated) },
      ]);
    });

    /** A statement that ends in a semicolon, which the last in a block or a script may leave out. */
    terminated: Rule<Statement> = this.RULE('terminated', (): Statement => {
      const at = this.ACTION(() => this.LA(1).startOffset);
      const value = () => this.SUBRULE(this.expression);
      const doWhile = (): Statement => {
        const [, body] = [this.take('do'), this.SUBRULE(this.statement), this.take('while')];
        return { kind: 'do', at, body, test: this.SUBRULE(this.parenthesized) };
      };
      const statement = this.OR<Choices<Statement>>([
        { ALT: () => (this.take('return'), { kind: 'return', at, value: this.OPTION(value) }) },
        { ALT: () => (this.take('throw'), { kind: 'throw', at, value: value() }) },
        { ALT: () => (this.take('break'), { kind: 'break', at }) },
        { ALT: () => (this.take('continue'), { kind: 'continue', at }) },
        { ALT: doWhile },
        { ALT: () => this.SUBRULE(this.simple) },
      ]);
      if (this.RECORDING_PHASE || !['}', ''].includes(this.peek(1))) this.take(';');
      return statement;
    });

    simple: Rule<Statement> = this.RULE('simple', (): Statement => {
      const at = this.ACTION(() => this.LA(1).startOffset);
      const declaration = (): Statement => {
        const type = this.SUBRULE(this.type);
        const variables: StatementOf<'declare'>['variables'] = [];
        const variable = () => {
          const { image: name, startOffset: at } = this.take('name');
          const initial = this.OPTION(() => (this.take('='), this.SUBRULE(this.expression)));
          variables.push({ at, type, name, initial });
        };
        this.AT_LEAST_ONE_SEP({ SEP: tokens.get(',') as TokenType, DEF: variable });
        return { kind: 'declare', at, variables };
      };
      return this.OR<Choices<Statement>>([
        { GATE: () => this.startsDeclaration(), ALT: declaration },
        { ALT: () => ({ kind: 'expression', at, expression: this.SUBRULE(this.expression) }) },
      ]);
    });

    for: Rule<Statement> = this.RULE('for', (): Statement => {
      const [{ startOffset: at }] = [this.take('for'), this.take('(')];
      const value = () => this.SUBRULE(this.expression);
      const body = () => (this.take(')'), this.SUBRULE(this.statement));
      const each = (): Statement => {
        const variable = this.SUBRULE(this.parameter);
        this.OR1([{ ALT: () => this.take('in') }, { ALT: () => this.take(':') }]);
        return { kind: 'each', at, variable, items: value(), body: body() };
      };
      const counted = (): Statement => {
        const [start] = [this.OPTION(() => this.SUBRULE(this.simple)), this.take(';')];
        const [test] = [this.OPTION1(value), this.take(';')];
        return { kind: 'for', at, start, test, step: this.OPTION2(value), body: body() };
      };
      return this.OR([{ GATE: () => this.startsEach(), ALT: each }, { ALT: counted }]);
    });

    try: Rule<Statement> = this.RULE('try', (): Statement => {
      const at = this.take('try').startOffset;
      const body = this.SUBRULE(this.block);
      const handlers: StatementOf<'try'>['handlers'] = [];
      this.AT_LEAST_ONE(() => {
        const [, , variable] = [
          this.take('catch'),
          this.take('('),
          this.SUBRULE(this.parameter),
          this.take(')'),
        ];
        handlers.push({ variable, body: this.SUBRULE(this.block) });
      });
      return { kind: 'try', at, body, handlers };
    });
  };
}
