import { z } from 'zod';
import { badRequest, type RequestPath } from '../../protocol/errors.ts';
import { getOwn, type JsonObject } from '../../protocol/json.ts';
import { byName, integer, jsonObject, oneOrMany, parseOptions } from '../../protocol/options.ts';
import { ANALYZERS } from './analyzers.ts';
import { CHAR_FILTERS } from './char-filters.ts';
import { build, type Factories } from './component.ts';
import { FILTERS } from './filters.ts';
import { lowercase } from './folding.ts';
import { chain, type Analyzer, type TokenFilter } from './token.ts';
import { keywordTokenizer, TOKENIZERS } from './tokenizers.ts';

export type { Analyzer, Token } from './token.ts';

/** The name of a component or, as `_analyze` allows, its definition. */
type Reference = string | JsonObject;

export interface Steps {
  readonly char_filter: readonly Reference[];
  readonly tokenizer?: Reference;
  readonly filter: readonly Reference[];
}

const reference = z.union([z.string(), jsonObject()]);
export const stepOptions = {
  char_filter: oneOrMany(reference).default([]),
  tokenizer: reference.optional(),
  filter: oneOrMany(reference).default([]),
};

const section = byName(jsonObject()).default({});
const settingsSchema = z.strictObject({
  analyzer: section,
  normalizer: section,
  char_filter: section,
  tokenizer: section,
  filter: section,
});

const custom = z.literal('custom').optional();
const customAnalyzer = z.strictObject({
  type: custom,
  ...stepOptions,
  tokenizer: reference,
  position_increment_gap: integer().optional(),
});
const customNormalizer = z.strictObject({
  type: custom,
  char_filter: stepOptions.char_filter,
  filter: stepOptions.filter,
});

/** Stands for the unknown steps before a filter that no analyzer uses, so that its options are still checked. */
const WHOLE_TEXT = chain([], keywordTokenizer, []);

/** The analyzers and normalizers of one index: the built-in ones, and those of its `analysis` settings. */
export class Analysis {
  readonly #settings: z.output<typeof settingsSchema>;
  readonly #analyzers = new Map<string, Analyzer>();
  readonly #normalizers = new Map<string, (text: string) => string>([['lowercase', lowercase]]);

  /** Every definition is checked now, used or not. */
  constructor(settings: JsonObject | undefined) {
    this.#settings = parseOptions(settingsSchema, settings ?? {}, ['analysis']);
    const { analyzer, normalizer, char_filter, tokenizer, filter } = this.#settings;
    for (const name of Object.keys(char_filter)) this.#component('char_filter', CHAR_FILTERS, name, []);
    for (const name of Object.keys(tokenizer)) this.#component('tokenizer', TOKENIZERS, name, []);
    for (const name of Object.keys(filter)) this.#component('filter', FILTERS, name, [], WHOLE_TEXT);
    for (const [name, definition] of Object.entries(analyzer)) {
      const path = ['analysis', 'analyzer', name];
      const isCustom = (definition.type ?? 'custom') === 'custom';
      this.#analyzers.set(
        name,
        isCustom
          ? this.assemble(parseOptions(customAnalyzer, definition, path), path)
          : build('analyzer', ANALYZERS, definition, path),
      );
    }
    for (const [name, definition] of Object.entries(normalizer)) {
      const path = ['analysis', 'normalizer', name];
      const steps = this.assemble(parseOptions(customNormalizer, definition, path), path);
      this.#normalizers.set(name, (text) => steps.normalize(text));
    }
  }

  /** Whether the settings define this analyzer, as they may `default_search`. */
  defines(name: string): boolean {
    return Object.hasOwn(this.#settings.analyzer, name);
  }

  /** `default` is `standard` unless the settings define it. An unknown name is a 400. */
  analyzer(name: string): Analyzer {
    let analyzer = this.#analyzers.get(name);
    if (!analyzer) {
      analyzer = build('analyzer', ANALYZERS, { type: name === 'default' ? 'standard' : name }, []);
      this.#analyzers.set(name, analyzer);
    }
    return analyzer;
  }

  normalizer(name: string): (text: string) => string {
    const normalizer = this.#normalizers.get(name);
    if (normalizer) return normalizer;
    throw badRequest(`unknown normalizer [${name}]; define it under [settings.analysis.normalizer]`);
  }

  /** Chains the steps. Without a tokenizer they form a normalizer, whose filters must each keep one term. */
  assemble(steps: Steps, path: RequestPath): Analyzer {
    const charFilters = steps.char_filter.map((step) =>
      this.#component('char_filter', CHAR_FILTERS, step, path),
    );
    const tokenizer = this.#component('tokenizer', TOKENIZERS, steps.tokenizer ?? { type: 'keyword' }, path);
    let filters: TokenFilter[] = [];
    for (const step of steps.filter) {
      filters = [
        ...filters,
        this.#component('filter', FILTERS, step, path, chain(charFilters, tokenizer, filters)),
      ];
    }
    const unfit =
      steps.char_filter.find((_, index) => !charFilters[index].normalizes) ??
      steps.filter.find((_, index) => !filters[index].normalize);
    if (steps.tokenizer === undefined && unfit !== undefined) {
      throw badRequest(`a normalizer may not use ${JSON.stringify([unfit])}, which needs a tokenizer`, path);
    }
    return chain(charFilters, tokenizer, filters);
  }

  #component<Component>(
    kind: 'char_filter' | 'tokenizer' | 'filter',
    factories: Factories<Component>,
    step: Reference,
    path: RequestPath,
    upstream?: Analyzer,
  ): Component {
    if (typeof step !== 'string') return build(kind, factories, step, [...path, kind], upstream);
    const defined = getOwn(this.#settings[kind], step);
    return build(
      kind,
      factories,
      defined ?? { type: step },
      defined ? ['analysis', kind, step] : path,
      upstream,
    );
  }
}
