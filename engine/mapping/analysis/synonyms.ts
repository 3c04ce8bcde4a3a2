import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import { flag } from '../../protocol/options.ts';
import { strings, type Factory } from './component.ts';
import { lowercase } from './folding.ts';
import type { Analyzer, Token, TokenFilter } from './token.ts';

type Phrase = readonly string[];

/** A node in a trie of phrases: what replaces the phrase that leads to it, if anything. */
class Rule {
  readonly next = new Map<string, Rule>();
  readonly outputs = new Map<string, Phrase>();
  keepsOriginal = false;

  add(input: Phrase, output: Phrase, keepOriginal: boolean): void {
    if (input.length === 0) {
      this.outputs.set(output.join('\0'), output);
      this.keepsOriginal ||= keepOriginal;
      return;
    }
    const child = this.next.get(input[0]) ?? new Rule();
    this.next.set(input[0], child);
    child.add(input.slice(1), output, keepOriginal);
  }
}

/** Reads `a, b => c` and `a, b, c`. Phrases pass through the steps before the filter, as the text will. */
function parseRules(lines: readonly string[], phraseOf: (text: string) => Phrase[], expand: boolean): Rule {
  const root = new Rule();
  for (const line of lines.flatMap((entry) => entry.split('\n'))) {
    if (line.trim() === '' || line.startsWith('#')) continue;
    const sides = line
      .split(/(?<!\\)=>/)
      .map((side) =>
        (side.match(/(?:\\.|[^,])+/g) ?? []).flatMap((text) =>
          phraseOf(text.replaceAll(/\\(.)/g, '$1').trim()),
        ),
      );
    if (sides.length > 2) throw badRequest(`the synonym rule [${line}] has more than one [=>]`);
    const mutual = sides.length === 1 && expand;
    const [inputs, outputs = mutual ? inputs : inputs.slice(0, 1)] = sides;
    for (const input of inputs) {
      for (const output of outputs) if (!mutual || input !== output) root.add(input, output, mutual);
    }
  }
  return root;
}

function analyzePhrase(text: string, upstream: Analyzer | undefined, lenient: boolean): Phrase[] {
  const tokens = upstream?.analyze(text) ?? [];
  if (tokens.length > 0 && tokens.every(({ position }, index) => position === index)) {
    return [tokens.map(({ term }) => term)];
  }
  if (lenient) return [];
  throw badRequest(
    `failed to build synonyms: earlier filters remove or multiply words of [${text}]; ` +
      'move the synonym filter before them, or set [lenient] to skip such entries',
  );
}

interface Match {
  readonly rule: Rule;
  readonly length: number;
}

type FindMatch = (from: number) => Match | undefined;

function longestMatch(root: Rule, terms: readonly string[], from: number): Match | undefined {
  let match: Match | undefined;
  let rule: Rule | undefined = root;
  for (let at = from; at < terms.length && (rule = rule.next.get(terms[at])); at++) {
    if (rule.outputs.size > 0) match = { rule, length: at - from + 1 };
  }
  return match;
}

const synonymOf = (term: string, start: number, end: number): Token => ({
  term,
  position: 0,
  start,
  end,
  type: 'SYNONYM',
});

/** Lays alternatives side by side between two positions, each with inner positions of its own. Returns the end. */
function pushPaths(output: Token[], paths: readonly (readonly Token[])[], from: number): number {
  const to = from + 1 + paths.reduce((inner, path) => inner + path.length - 1, 0);
  const tails: Token[] = [];
  let unused = from + 1;
  for (const path of paths) {
    let position = from;
    for (const [index, token] of path.entries()) {
      const next = index === path.length - 1 ? to : unused++;
      (index === 0 ? output : tails).push({ ...token, position, positionLength: next - position });
      position = next;
    }
  }
  output.push(...tails);
  return to;
}

/** A graph in which every path spells one alternative, so that phrases match exactly. */
function asGraph(tokens: readonly Token[], find: FindMatch): Token[] {
  const output: Token[] = [];
  let shift = 0;
  for (let at = 0; at < tokens.length;) {
    const match = find(at);
    const first = tokens[at];
    if (!match) {
      output.push({ ...first, position: first.position + shift });
      at++;
      continue;
    }
    const original = tokens.slice(at, (at += match.length));
    const last = tokens[at - 1];
    const paths = [...match.rule.outputs.values()].map((phrase) =>
      phrase.map((term) => synonymOf(term, first.start, last.end)),
    );
    if (match.rule.keepsOriginal) paths.push(original);
    shift = pushPaths(output, paths, first.position + shift) - last.position - 1;
  }
  return output;
}

/** The words of each alternative stacked on the words of the text, which is all that postings can hold. */
function asStacks(tokens: readonly Token[], find: FindMatch): Token[] {
  const stacks = tokens.map((token) => [token]);
  for (let at = 0; at < tokens.length;) {
    const { rule, length } = find(at) ?? { length: 1 };
    if (rule && !rule.keepsOriginal) for (let index = at; index < at + length; index++) stacks[index].shift();
    for (const phrase of rule?.outputs.values() ?? []) {
      for (const [index, term] of phrase.entries()) {
        const under = tokens[Math.min(at + index, tokens.length - 1)];
        const token = synonymOf(
          term,
          under.start,
          phrase.length === 1 ? tokens[at + length - 1].end : under.end,
        );
        if (phrase.length === 1 && rule?.keepsOriginal) token.positionLength = length;
        (stacks[at + index] ??= []).push(token);
      }
    }
    at += length;
  }
  let position = -1;
  return stacks.flatMap((stack, index) => {
    const step = index < tokens.length ? tokens[index].position - (tokens[index - 1]?.position ?? -1) : 1;
    if (stack.length > 0) position += step;
    return stack.map((token) => ({ ...token, position }));
  });
}

function synonymFactory(arrange: typeof asGraph): Factory<TokenFilter> {
  return (read, upstream) => {
    const options = read({
      synonyms: strings(),
      expand: flag().default(true),
      lenient: flag().default(false),
      ignore_case: flag().default(false),
      updateable: flag().optional(),
      format: z.literal('solr').optional(),
    });
    const fold = (term: string) => (options.ignore_case ? lowercase(term) : term);
    const phraseOf = (text: string) => analyzePhrase(fold(text), upstream, options.lenient);
    const root = parseRules(options.synonyms, phraseOf, options.expand);
    return {
      apply(tokens) {
        const terms = tokens.map(({ term }) => fold(term));
        if (!terms.some((term) => root.next.has(term))) return tokens;
        return arrange(tokens, (from) => longestMatch(root, terms, from));
      },
    };
  };
}

export const synonym = synonymFactory(asStacks);
export const synonymGraph = synonymFactory(asGraph);
