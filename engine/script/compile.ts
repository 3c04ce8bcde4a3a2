import { EngineError, type RequestPath } from '../protocol/errors.ts';
import { checkLimit } from '../protocol/limits.ts';
import { CONTEXTS, type ContextCalls, type ContextName } from './contexts.ts';
import type { ScriptDocuments } from './documents.ts';
import { explain } from './errors.ts';
import { generate, type Generated, type Runner } from './generate/program.ts';
import type { Binding } from './generate/unit.ts';
import type { Script, StoredScript } from './options.ts';
import { mapFromJson } from './runtime/json.ts';
import { HashMap, type JavaMap } from './runtime/maps.ts';
import { startRun, startWatch } from './runtime/meter.ts';
import { box } from './runtime/values.ts';
import { fromExpressionLanguage } from './syntax/expression-language.ts';
import { parse } from './syntax/parse.ts';
import type { Program } from './syntax/tree.ts';

export type { ScriptDocuments, ScriptField } from './documents.ts';
export { endedInException } from './errors.ts';
export { Emitter } from './library/documents.ts';
export { scriptOption, type Script, type StoredScript } from './options.ts';
export {
  doubleArray,
  fromDocument,
  fromJson,
  itemsOfResult,
  mapFromJson,
  toBareNumber,
  toJson,
  toNumber,
} from './runtime/json.ts';
export { JavaMap } from './runtime/maps.ts';
export { textOf, type Value } from './runtime/values.ts';

/** A source text's tree, and the code that it has needed so far: one variant for each mix of types. */
interface Parsed {
  readonly program: Program;
  readonly variants: Generated[];
}

const CACHED_SCRIPTS = 200;
const CACHED_VARIANTS = 16;
const cache = new Map<string, Parsed>();

let findStored: (id: string) => StoredScript | undefined = () => undefined;

/** Tells this thread where the stored scripts are. */
export function serveStoredScripts(find: typeof findStored): void {
  findStored = find;
}

/** The text that a script gives or names. */
export function textOfScript({ id = '', source, lang = 'painless' }: Script): StoredScript {
  const text = source === undefined ? findStored(id) : { source, lang };
  if (text) return text;
  throw new EngineError(404, 'resource_not_found_exception', `there is no stored script [${id}]`);
}

/** Whether a script's text may give another result each time, as when it reads the clock. */
export const varies = (source: string) => /random|currentTimeMillis|new\s+Date\s*\(\s*\)/i.test(source);

/** Refuses a text that does not parse. The rest cannot be checked until the script has a context. */
export function checkSyntax({ source }: StoredScript): void {
  checkLimit('scriptLength', source.length);
  try {
    parse(source);
  } catch (error) {
    throw explain(error, 'compile', source);
  }
}

/**
 * Checks a script for its context. Its faults, now or when it runs, are 400s that name `path`.
 *
 *     const script = compileScript(options.script, 'bucket_script', path);
 *     const result = toNumber(script.bind()(script.paramsWith({ total: 12, count: 3 })));
 */
export function compileScript<Name extends ContextName>(
  script: Script,
  context: Name,
  path: RequestPath = [],
): CompiledScript<Name> {
  return new CompiledScript(textOfScript(script), script.params, context, path);
}

export class CompiledScript<Name extends ContextName> {
  readonly #source: string;
  readonly #context: Name;
  readonly #path: RequestPath;
  readonly #params: JavaMap;
  readonly #parsed: Parsed;
  readonly #used: ReadonlySet<string>;

  constructor({ source, lang }: StoredScript, params: Script['params'], context: Name, path: RequestPath) {
    checkLimit('scriptLength', source.length);
    this.#source = source;
    this.#context = context;
    this.#path = path;
    startRun();
    startWatch();
    this.#params = this.#compiling(() => mapFromJson(params ?? {}));
    this.#params.readOnly = true;
    const key = `${context} ${lang} ${source}`;
    const read = () => (lang === 'painless' ? parse(source) : fromExpressionLanguage(parse(source), context));
    this.#parsed = cache.get(key) ?? { program: this.#compiling(read), variants: [] };
    this.#used = (this.#parsed.variants.at(0) ?? this.#variant({ params: this.#params })).used;
    cache.set(key, this.#parsed);
    if (cache.size > CACHED_SCRIPTS) cache.delete(cache.keys().next().value ?? key);
  }

  /** Whether its result can depend on anything but `doc`, `params` and `_value`. */
  get varies(): boolean {
    return this.uses('_score') || varies(this.#source);
  }

  /** Whether it reads a variable such as `_score`. */
  uses(variable: string): boolean {
    return this.#used.has(variable);
  }

  /** The script as a function. A context that has `doc` needs `documents`. */
  bind(documents?: ScriptDocuments): ContextCalls[Name] {
    return this.runner({ documents }).run as ContextCalls[Name];
  }

  /** Like `bind`, with the choices that let an aggregation run it on batches with no boxing. */
  runner(choices: Omit<Binding, 'params'>): Runner {
    const binding = { ...choices, params: this.#params };
    return this.#variant(binding).bind(binding, (error, at) =>
      explain(error, 'runtime', this.#source, this.#path, at),
    );
  }

  /** The script's `params` with more numbers in them. */
  paramsWith(
    numbers: Readonly<Record<string, number | null>>,
    type: 'double' | 'long' | 'int' = 'double',
  ): JavaMap {
    const params = new HashMap().putAll(this.#params.entries());
    for (const [name, value] of Object.entries(numbers))
      params.put(name, value === null ? null : box(value, type));
    return params;
  }

  #variant(binding: Binding): Generated {
    const { program, variants } = this.#parsed;
    const known = variants.find((variant) => variant.serves(binding));
    if (known) return known;
    variants.unshift(this.#compiling(() => generate(program, CONTEXTS[this.#context], binding)));
    variants.splice(CACHED_VARIANTS);
    return variants[0];
  }

  #compiling<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw explain(error, 'compile', this.#source, this.#path);
    }
  }
}
