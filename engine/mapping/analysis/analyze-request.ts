import { z } from 'zod';
import { badRequest } from '../../protocol/errors.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { flag, parseOptions } from '../../protocol/options.ts';
import { stepOptions, type Analysis } from './analysis.ts';
import { strings } from './component.ts';
import { normalizing } from './term-filters.ts';
import { chain, type Analyzer, type Token } from './token.ts';
import { keywordTokenizer } from './tokenizers.ts';

const requestSchema = z.strictObject({
  text: strings(),
  analyzer: z.string().optional(),
  normalizer: z.string().optional(),
  field: z.string().optional(),
  ...stepOptions,
  explain: flag().default(false),
});

type AnalyzeRequest = z.output<typeof requestSchema>;
type AnalyzerOfField = (field: string) => Analyzer | undefined;

/** The positions left between the values of a field, so that no phrase spans two of them. */
const POSITION_GAP = 100;

const hasSteps = ({ tokenizer, filter, char_filter }: AnalyzeRequest) =>
  tokenizer !== undefined || filter.length > 0 || char_filter.length > 0;

/** What a keyword field does to a value. */
export const normalizingAnalyzer = (analysis: Analysis, normalizer: string | undefined) =>
  chain([], keywordTokenizer, normalizer === undefined ? [] : [normalizing(analysis.normalizer(normalizer))]);

function chooseAnalyzer(
  request: AnalyzeRequest,
  analysis: Analysis,
  analyzerOfField: AnalyzerOfField,
): Analyzer {
  const { analyzer, normalizer, field } = request;
  if (hasSteps(request)) {
    if ((analyzer ?? normalizer) === undefined) return analysis.assemble(request, []);
    throw badRequest('a named analyzer or normalizer takes no [tokenizer], [filter] or [char_filter]');
  }
  if (analyzer !== undefined) return analysis.analyzer(analyzer);
  if (normalizer !== undefined) return normalizingAnalyzer(analysis, normalizer);
  return (field === undefined ? undefined : analyzerOfField(field)) ?? analysis.analyzer('default');
}

function describe({ term, start, end, type, position, positionLength = 1 }: Token): JsonObject {
  const token = { token: term, start_offset: start, end_offset: end, type, position };
  return positionLength > 1 ? { ...token, positionLength } : token;
}

function tokensOf(analyzer: Analyzer, texts: readonly string[], gap: number): JsonObject[] {
  const described: JsonObject[] = [];
  let offset = 0;
  let position = 0;
  for (const text of texts) {
    const tokens = analyzer.analyze(text);
    checkLimit('analyzedTokens', described.length + tokens.length);
    for (const token of tokens) {
      described.push(
        describe({
          ...token,
          start: token.start + offset,
          end: token.end + offset,
          position: token.position + position,
        }),
      );
    }
    offset += text.length + 1;
    position += (tokens.at(-1)?.position ?? -1) + 1 + gap;
  }
  return described;
}

const nameOf = (step: string | JsonObject) =>
  typeof step === 'string' ? step : `__anonymous__${step.type as string}`;

/** The text after each char filter, and the tokens after each later step. */
function explainSteps(request: AnalyzeRequest, analysis: Analysis): JsonObject {
  const { text, char_filter, tokenizer = 'keyword', filter } = request;
  const tokensAfter = (filters: number) =>
    tokensOf(
      analysis.assemble({ char_filter, tokenizer, filter: filter.slice(0, filters) }, []),
      text,
      POSITION_GAP,
    );
  return {
    custom_analyzer: true,
    charfilters: char_filter.map((step, index) => {
      const whole = analysis.assemble(
        { char_filter: char_filter.slice(0, index + 1), tokenizer: 'keyword', filter: [] },
        [],
      );
      return { name: nameOf(step), filtered_text: text.map((value) => whole.analyze(value)[0].term) };
    }),
    tokenizer: { name: nameOf(tokenizer), tokens: tokensAfter(0) },
    tokenfilters: filter.map((step, index) => ({ name: nameOf(step), tokens: tokensAfter(index + 1) })),
  };
}

/** Answers `_analyze`. */
export function analyzeRequest(
  body: JsonObject,
  analysis: Analysis,
  analyzerOfField: AnalyzerOfField,
): JsonObject {
  const request = parseOptions(requestSchema, body);
  const analyzer = chooseAnalyzer(request, analysis, analyzerOfField);
  if (request.explain && hasSteps(request)) return { detail: explainSteps(request, analysis) };
  const isBuiltIn = !hasSteps(request) && !request.field && !analysis.defines(request.analyzer ?? 'default');
  const tokens = tokensOf(analyzer, request.text, isBuiltIn ? 0 : POSITION_GAP);
  if (!request.explain) return { tokens };
  return { detail: { custom_analyzer: false, analyzer: { name: request.analyzer ?? 'default', tokens } } };
}
