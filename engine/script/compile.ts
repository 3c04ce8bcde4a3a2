import { badRequest, EngineError, type RequestPath } from '../protocol/errors.ts';
import { getOwn } from '../protocol/json.ts';
import { checkLimit } from '../protocol/limits.ts';
import { didYouMean } from '../protocol/suggestions.ts';
import { CONTEXTS, type ContextCalls, type ContextName } from './contexts.ts';
import type { ScriptDocuments } from './documents.ts';
import { generate, type Generated, type Runner } from './generate/program.ts';
import type { Binding } from './generate/unit.ts';
import type { Script, StoredScript, StoredScripts } from './options.ts';
import { JavaException } from './runtime/exceptions.ts';
import { mapFromJson } from './runtime/json.ts';
import { HashMap, type JavaMap } from './runtime/maps.ts';
import { startRun, startWatch } from './runtime/meter.ts';
import { box } from './runtime/values.ts';
import { fromExpressionLanguage } from './syntax/expression-language.ts';
import { parse } from './syntax/parse.ts';
import { CompileFault, type Program } from './syntax/tree.ts';

export type { ScriptDocuments, ScriptField } from './documents.ts';
export { scriptOption, type Script, type StoredScripts } from './options.ts';
export { doubleArray, fromJson, mapFromJson, toJson, toNumber } from './runtime/json.ts';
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

/**
 * Checks a script for its context. Its faults, now or when it runs, are 400s that name `path`.
 *
 *     const script = compileScript(options.script, 'bucket_script', storedScripts, path);
 *     const result = toNumber(script.bind()(script.paramsWith({ total: 12, count: 3 })));
 */
export function compileScript<Name extends ContextName>(
  script: Script,
  context: Name,
  stored: StoredScripts = {},
  path: RequestPath = [],
): CompiledScript<Name> {
  const { id = '', source, lang = 'painless' } = script;
  const text = source === undefined ? getOwn(stored, id) : { source, lang };
  if (text) return new CompiledScript(text, script.params, context, path);
  const reason = `there is no stored script [${id}]${didYouMean(id, Object.keys(stored))}`;
  throw new EngineError(404, 'resource_not_found_exception', reason, { path });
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
    return this.#variant(binding).bind(binding, (error, at) => this.#failure('runtime', error, at));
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
      throw this.#failure('compile', error, error instanceof CompileFault ? error.at : 0);
    }
  }

  /** Only a fault of the script's is explained. A cancellation, or a fault of ours, passes through. */
  #failure(phase: 'compile' | 'runtime', error: unknown, at: number): unknown {
    let reason;
    if (error instanceof JavaException) reason = String(error);
    else if (error instanceof CompileFault) reason = error.message;
    else if (error instanceof EngineError && error.type === 'illegal_argument_exception')
      reason = error.message;
    else if (error instanceof RangeError && error.message.includes('call stack')) reason = TOO_DEEP[phase];
    else return error;
    return badRequest(
      `${phase} error ${describePlace(this.#source, at)}: ${reason}`,
      this.#path,
      'script_exception',
    );
  }
}

const TOO_DEEP = {
  compile: 'the script is nested too deeply',
  runtime: 'the script recurses too deeply, or a collection holds itself',
};

function describePlace(source: string, at: number): string {
  const lines = source.slice(0, at).split('\n');
  const before = lines[lines.length - 1];
  const [after] = source.slice(at, at + 30).split('\n');
  const excerpt = after ? `at [${after}]` : `after [${before.slice(-30)}]`;
  return `in the script at line ${lines.length}, column ${before.length + 1}, ${excerpt}`;
}
