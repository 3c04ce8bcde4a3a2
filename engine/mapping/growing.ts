import { badRequest } from '../protocol/errors.ts';
import type { Json, JsonObject } from '../protocol/json.ts';
import { checkLimit } from '../protocol/limits.ts';
import { defineDynamically } from './dynamic.ts';
import type { Field } from './field.ts';
import { Mapping, type Container } from './mapping.ts';
import { ancestorsOf, isContainer, outlineOf, type Outline } from './outline.ts';

const PLAIN_OBJECT: Container = { type: 'object', enabled: true };

function hasFraction(value: Json): boolean {
  return typeof value === 'number'
    ? !Number.isInteger(value)
    : typeof value === 'string' && Number(value) % 1 !== 0 && Number.isFinite(Number(value));
}

/** A mapping that takes in the new fields of documents, and forgets those of a document that fails. */
export class GrowingMapping {
  /** Changes whenever what `find` returned before may no longer hold. */
  revision = 0;
  #compiled: Mapping;
  readonly #definitions: Map<string, JsonObject>;
  readonly #inferred: Set<string>;
  /** What `#compiled` lacks. Compiling the whole mapping for each new field would be quadratic. */
  readonly #added = new Map<string, Field | Container>();
  /** The definitions that the document under way replaced. */
  readonly #replaced: [path: string, definition: JsonObject | undefined][] = [];
  #grown = false;

  constructor(mapping: Mapping) {
    this.#compiled = mapping;
    this.#definitions = new Map(mapping.outline.fields);
    this.#inferred = new Set(mapping.outline.inferred);
  }

  get root(): Mapping['root'] {
    return this.#compiled.root;
  }

  /** Whether a document has changed it. */
  get grown(): boolean {
    return this.#grown;
  }

  get outline(): Outline {
    return {
      root: this.#compiled.outline.root,
      fields: [...this.#definitions],
      inferred: [...this.#inferred],
    };
  }

  /** What a document's value at `path` goes into. */
  find(path: string): Field | Container | undefined {
    const definition = this.#definitions.get(path);
    if (definition?.type === 'alias') throw badRequest('it is an alias, which cannot be written to');
    const { fields, containers } = this.#compiled;
    return definition && (this.#added.get(path) ?? (isContainer(definition) ? containers : fields).get(path));
  }

  /** Maps a new path by its first value. Undefined where `dynamic` is false. */
  add(path: string, value: Json, isDecimal: boolean): Field | Container | undefined {
    const owner = ancestorsOf(path)
      .map((above) => this.find(above))
      .find((above) => above && 'codec' in above && above.multiFields.some(({ name }) => name === path));
    if (owner || this.#compiled.fields.has(path))
      throw badRequest('another field fills it, so it cannot be written to');
    const inherited = ancestorsOf(path).map((above) => this.#compiled.containers.get(above)?.dynamic);
    const dynamic = inherited.find(Boolean) ?? this.root.dynamic;
    if (dynamic === 'false') return undefined;
    if (dynamic === 'strict') {
      throw badRequest(
        'the mapping is strict, and has no such field',
        [],
        'strict_dynamic_mapping_exception',
      );
    }
    const { definition, inferred } = defineDynamically(path, value, isDecimal, this.root);
    for (const [inner, own] of outlineOf({ properties: { [path]: definition } }).fields)
      this.#define(inner, own);
    if (inferred) this.#inferred.add(path);
    return this.find(path);
  }

  /**
   * The field, changed if need be so that it can take `value`: an inferred integer widens rather than lose a
   * fraction, and a constant with no value takes its first. Neither alters what is stored.
   */
  adapt(field: Field, value: Json): Field {
    const { name, type } = field;
    if (type === 'long' && hasFraction(value) && this.#inferred.has(name))
      return this.#amend(name, { type: 'double' });
    return type === 'constant_keyword' && !field.computed ? this.#amend(name, { value }) : field;
  }

  keep(): void {
    if (this.#replaced.length === 0) return;
    this.#replaced.length = 0;
    this.#grown = true;
  }

  /** Undoes everything since the last `keep`. */
  revert(): void {
    if (this.#replaced.length === 0) return;
    for (const [path, definition] of this.#replaced.splice(0).reverse()) {
      if (definition) this.#definitions.set(path, definition);
      else for (const known of [this.#definitions, this.#inferred]) known.delete(path);
    }
    this.#recompile();
    this.revision++;
  }

  #amend(path: string, options: JsonObject): Field {
    this.#define(path, { ...this.#definitions.get(path), ...options });
    this.revision++;
    return this.find(path) as Field;
  }

  #define(path: string, definition: JsonObject): void {
    this.#replaced.push([path, this.#definitions.get(path)]);
    this.#definitions.set(path, definition);
    checkLimit('fields', this.#definitions.size);
    if (!isContainer(definition)) this.#added.set(path, this.#compiled.compile(path, definition));
    else if (definition.type === 'object' && Object.keys(definition).length === 1)
      this.#added.set(path, PLAIN_OBJECT);
    else this.#recompile();
  }

  #recompile(): void {
    this.#compiled = new Mapping(this.outline, this.#compiled.analysis, this.#compiled.defaults);
    this.#added.clear();
  }
}
