import type * as Chevrotain from 'chevrotain';
import { lazyLibrary } from '../../mapping/library.ts';
import { statementGrammar } from './statement-grammar.ts';
import { defineTokens } from './tokens.ts';
import { CompileFault, type Program } from './tree.ts';

function build() {
  const chevrotain = lazyLibrary<typeof Chevrotain>('chevrotain')();
  const tokens = defineTokens(chevrotain);
  const options = { positionTracking: 'onlyOffset', recoveryEnabled: false } as const;
  const Grammar = statementGrammar(chevrotain, tokens);
  return { lexer: new chevrotain.Lexer([...tokens.values()], options), parser: new Grammar() };
}

let built: ReturnType<typeof build> | undefined;

export function parse(source: string): Program {
  const { lexer, parser } = (built ??= build());
  const { tokens, errors } = lexer.tokenize(source);
  if (errors.length > 0) {
    const character = source[errors[0].offset];
    const reason = /['"]/.test(character) ? 'this string is never closed' : `unexpected [${character}]`;
    throw new CompileFault(reason, errors[0].offset);
  }
  parser.input = tokens;
  const program = parser.program();
  if (parser.errors.length === 0) return program;
  const [{ token, message }] = parser.errors;
  const expected = /^Expecting token of type --> (\W+) <--/.exec(message)?.[1];
  const hint = expected ? `; expected [${expected}]` : '';
  if (token.image === '') throw new CompileFault(`unexpected end of script${hint}`, source.length);
  throw new CompileFault(`unexpected [${token.image}]${hint}`, token.startOffset);
}
