import { hash } from 'node:crypto';
import type { Field } from '../mapping/field.ts';
import { Mapping } from '../mapping/mapping.ts';
import { EMPTY_OUTLINE, type Outline } from '../mapping/outline.ts';
import { badRequest, type RequestPath } from '../protocol/errors.ts';
import { stringifyJson, type JsonObject } from '../protocol/json.ts';
import { parseObject, parseOptions } from '../protocol/options.ts';
import { textOfScript, varies } from '../script/compile.ts';
import { compileDefinition } from '../segment/index-files.ts';
import { IndexReader } from '../segment/reader.ts';
import type { Segment } from '../segment/segment.ts';
import { whilePinned } from '../threads/cache.ts';
import {
  fromComposite,
  fromScript,
  fromSource,
  isRuntime,
  runtimeDefinition,
  type RuntimeDefinition,
  type RuntimeField,
} from './runtime-definitions.ts';
import { RuntimeSegment } from './runtime-segment.ts';
import { scriptDocuments } from './script-documents.ts';
import type { Producer } from './script-runs.ts';
import type { ValuesContext } from './values.ts';

interface Defined {
  readonly name: string;
  readonly definition: RuntimeDefinition;
  readonly path: RequestPath;
}

/** A mapping with runtime fields laid over it. Only searches use one. */
class RuntimeMapping extends Mapping {
  readonly #base: Mapping;
  readonly #version: string;

  /** `version` tells its columns apart in the cache from those of any other definitions. */
  constructor(base: Mapping, definitions: readonly Defined[], version: string) {
    super(base.outline, base.analysis);
    this.#base = base;
    this.#version = version;
    for (const { name, definition, path } of definitions) {
      const scripted = definition.script && fromScript(definition, path);
      if (definition.type !== 'composite') {
        this.#add(name, definition, (field) => scripted ?? fromSource(field));
        continue;
      }
      if (!scripted || !definition.fields)
        throw badRequest('a [composite] needs [script] and [fields]', path);
      for (const [key, part] of Object.entries(definition.fields)) {
        this.#add(`${name}.${key}`, part, (field) => fromComposite(scripted, key, field));
      }
    }
  }

  override storedField(path: string): Field | undefined {
    return this.#base.storedField(path);
  }

  #add(
    name: string,
    { type, format, locale }: Partial<RuntimeDefinition>,
    opener: (field: Field) => RuntimeField['open'],
  ): void {
    const field = this.compile(name, type === 'date' ? { type, format, locale } : { type });
    const column = `runtime/${this.#version}/${name}`;
    const runtime: RuntimeField = { ...field, column, nestedPath: '', open: opener(field) };
    this.fields.set(name, runtime);
  }
}

class RuntimeReader extends IndexReader {
  override readonly mapping: Mapping;
  override readonly segments: readonly Segment[];

  constructor({ snapshot }: IndexReader, mapping: Mapping) {
    super(snapshot);
    this.mapping = mapping;
    this.segments = snapshot.segments.map((entry) => new RuntimeSegment(this, entry));
  }
}

const MAPPED = ['mappings', 'runtime'];

let schema: ReturnType<typeof runtimeDefinition> | undefined;

function parseDefinitions(json: JsonObject, path: RequestPath): Defined[] {
  const given = Object.entries(json).filter(([, definition]) => definition !== null);
  return given.map(([name, definition]) => ({
    name,
    definition: parseOptions((schema ??= runtimeDefinition()), definition, [...path, name]),
    path: [...path, name],
  }));
}

/** Refuses a new mapping whose runtime fields are faulty. Returns it. */
export function checkRuntimeFields(outline: Outline): Outline {
  const { runtime } = outline.root;
  if (runtime !== undefined)
    new RuntimeMapping(
      compileDefinition({ settings: {}, outline: EMPTY_OUTLINE }),
      parseDefinitions(parseObject(runtime, MAPPED), MAPPED),
      '',
    );
  return outline;
}

/** The index with its mapping's runtime fields and then those of a request. `now` is the request's. */
export function withRuntimeFields(
  index: IndexReader,
  requested: JsonObject = {},
  now = Date.now(),
): IndexReader {
  const definitions = [
    ...parseDefinitions(index.mapping.root.runtime ?? {}, MAPPED),
    ...parseDefinitions(requested, ['runtime_mappings']),
  ];
  if (definitions.length === 0) return index;
  const texts = definitions.map(({ definition: { script } }) => (script ? textOfScript(script).source : ''));
  const deleted = index.snapshot.segments.map((entry) => entry.deleted).filter(Boolean);
  const content = [index.snapshot.definition, deleted, definitions, texts, texts.some(varies) && now];
  const version = hash('sha1', stringifyJson(content), 'base64url');
  return new RuntimeReader(index, new RuntimeMapping(index.mapping, definitions, version));
}

/** Lets an aggregation run a runtime field on just the documents that reach it, if it is one in every index. */
export function runtimeValues(
  name: string,
  fields: readonly Field[],
  { indices, nestedPath }: ValuesContext,
): Producer | undefined {
  const fits = (field: Field) => isRuntime(field) && field.family !== 'geo' && field.family !== 'ip';
  if (nestedPath !== '' || fields.length < Math.max(1, indices.length) || !fields.every(fits))
    return undefined;
  const emitFor = whilePinned((segment: Segment) =>
    (segment.index.mapping.field(name) as RuntimeField).open(scriptDocuments(segment)),
  );
  return (batch) => {
    const emit = emitFor(batch.segment);
    return { batch, multi: false, result: (run) => emit(batch.docs[run]) };
  };
}
