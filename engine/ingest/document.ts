import type { Field } from '../mapping/field.ts';
import type { GrowingMapping } from '../mapping/growing.ts';
import type { Container } from '../mapping/mapping.ts';
import { ancestorsOf } from '../mapping/outline.ts';
import { badRequest, EngineError } from '../protocol/errors.ts';
import { isJsonObject, stringifyJson, type Json, type JsonObject } from '../protocol/json.ts';
import { checkLimit } from '../protocol/limits.ts';
import type { SegmentBuilder } from '../segment/builder.ts';
import { ID, IGNORED, ROUTING } from '../segment/names.ts';
import { CLOSE_ARRAY, CLOSE_OBJECT, NULL, OPEN_ARRAY, OPEN_OBJECT } from '../segment/source-builder.ts';
import { ALTERED, APART, fieldWriter, type AddValue } from './field-writer.ts';

export interface DocumentOptions {
  readonly id?: string;
  readonly routing?: string;
  /** The document as it was written, which alone tells that a new field's `10.0` is no integer. */
  readonly text?: string;
}

/** One key under one parent, with what has been learnt of it. */
interface Place {
  readonly path: string;
  /** The piece for its key. */
  readonly key: number;
  readonly children: Map<string, Place>;
  /** For a key with dots that leads into a nested, disabled or flattened field: that field. */
  readonly through?: Place;
  /** A copy is not copied on. */
  readonly isCopy?: boolean;
  target?: Field | Container;
  add?: AddValue;
}

/** A row that is being written: the document's, or a nested object's. */
interface Level {
  readonly path: string;
  readonly row: number;
  readonly outer?: Level;
  /** Values that `_source` does not show at their path. They follow the others, so that it can count those. */
  late?: [place: Place, value: Json][];
}

const isField = (target: Field | Container): target is Field => 'codec' in target;

const unshaped = (path: string, isCopy = false): Place => ({
  path,
  key: NULL,
  children: new Map(),
  through: undefined,
  isCopy,
  target: undefined,
  add: undefined,
});

/** For a value that is kept without being walked. */
function checkDepth(value: Json, depth: number): Json {
  if (typeof value !== 'object' || value === null) return value;
  checkLimit('documentDepth', depth + 1);
  for (const inner of Object.values(value)) checkDepth(inner ?? null, depth + 1);
  return value;
}

function keysWithDecimals(text: string): Set<string> {
  const keys = new Set<string>();
  for (const [, key] of text.matchAll(/(?<!\\)"([^"\\]*)"\s*:[\s[]*-?\d+[.eE]/g)) keys.add(key);
  return keys;
}

/** Writes parsed documents into a segment. Several writers, one for each shard, may share a mapping. */
export class DocumentWriter {
  readonly #mapping: GrowingMapping;
  readonly #builder: SegmentBuilder;
  readonly #ignored = new Set<string>();
  readonly #state = {
    id: undefined as string | undefined,
    ignore: (name: string) => void this.#ignored.add(name),
  };
  readonly #top = new Map<string, Place>();
  readonly #copies = new Map<string, Place>();
  #revision: number;
  #text = '';
  #decimals?: Set<string>;
  /** Whether what is being written is part of the shape. */
  #shaping = false;
  /** The place of the value being written, for the sake of an error. */
  #path = '';

  constructor(mapping: GrowingMapping, builder: SegmentBuilder) {
    this.#mapping = mapping;
    this.#builder = builder;
    this.#revision = mapping.revision;
  }

  /** A document that does not fit leaves no trace, and is a 400 that names the field and the value. */
  write(source: JsonObject, { id, routing, text = '' }: DocumentOptions = {}): void {
    const builder = this.#builder;
    const { rows: row } = builder;
    if (this.#revision !== this.#mapping.revision)
      for (const places of [this.#top, this.#copies]) places.clear();
    this.#revision = this.#mapping.revision;
    this.#state.id = id;
    this.#text = text;
    this.#decimals = undefined;
    this.#shaping = this.#mapping.root._source.enabled;
    try {
      const level: Level = { path: '', row };
      this.#members(source, undefined, level, 1);
      this.#endLevel(level, 1);
    } catch (error) {
      builder.dropDocument();
      this.#mapping.revert();
      this.#ignored.clear();
      throw this.#explain(error);
    }
    if (this.#shaping) builder.source.assign(row, builder.source.takeShape());
    if (id !== undefined) builder.terms(ID).addText(row, id);
    if (routing !== undefined) builder.terms(ROUTING).addText(row, routing);
    if (this.#ignored.size > 0) {
      for (const name of [...this.#ignored].sort()) builder.terms(IGNORED).addText(row, name);
      this.#ignored.clear();
    }
    builder.endDocument();
    this.#mapping.keep();
  }

  #explain(error: unknown): unknown {
    if (!(error instanceof EngineError) || error.status !== 400) return error;
    const type =
      error.type === 'strict_dynamic_mapping_exception' ? error.type : 'document_parsing_exception';
    return badRequest(`failed to parse field [${this.#path}]: ${error.message}`, [], type);
  }

  #members(object: JsonObject, parent: Place | undefined, level: Level, depth: number): void {
    const places = parent ? parent.children : this.#top;
    this.#push(OPEN_OBJECT);
    for (const key in object) {
      const value = object[key];
      if (value === undefined) continue;
      let place = places.get(key);
      if (!place) places.set(key, (place = this.#place(parent ? `${parent.path}.` : '', key)));
      this.#push(place.key);
      if (place.through === undefined) {
        this.#value(value, place, level, depth);
      } else {
        this.#literal(checkDepth(value, depth), false);
        (level.late ??= []).push([
          place.through,
          { [place.path.slice(place.through.path.length + 1)]: value },
        ]);
      }
    }
    this.#push(CLOSE_OBJECT);
  }

  #place(prefix: string, key: string): Place {
    const path = (this.#path = prefix + key);
    const through = [...ancestorsOf(path)].findLast((above) => {
      const target = above.length < prefix.length ? undefined : this.#mapping.find(above);
      return (
        target &&
        (isField(target) ? target.type === 'flattened' : target.type === 'nested' || !target.enabled)
      );
    });
    return {
      ...unshaped(path),
      key: this.#builder.source.key(key),
      through: through === undefined ? undefined : unshaped(through),
    };
  }

  #value(value: Json, place: Place, level: Level, depth: number): void {
    this.#path = place.path;
    const target = (place.target ??= this.#mapping.find(place.path) ?? this.#map(value, place));
    if (typeof value === 'object' && value !== null) {
      checkLimit('documentDepth', depth + 1);
      if (Array.isArray(value) && !(target && isField(target) && target.codec.isOneValue?.(value))) {
        this.#push(OPEN_ARRAY);
        for (const item of value) this.#value(item, place, level, depth + 1);
        return this.#push(CLOSE_ARRAY);
      }
    }
    if (target && isField(target)) this.#leaf(value, target, place, level);
    else if (value === null) this.#push(NULL);
    else if (!target?.enabled) this.#literal(checkDepth(value, depth), false);
    else if (isJsonObject(value)) this.#object(value, target, place, level, depth + 1);
    else throw badRequest(`it is an object, and [${stringifyJson(value).slice(0, 200)}] is not`);
  }

  #map(value: Json, { path }: Place): Field | Container | undefined {
    if (value === null || Array.isArray(value)) return undefined;
    const name = path.slice(path.lastIndexOf('.') + 1);
    const isDecimal =
      typeof value === 'number' && (this.#decimals ??= keysWithDecimals(this.#text)).has(name);
    return this.#mapping.add(path, value, isDecimal);
  }

  #object(object: JsonObject, { type }: Container, place: Place, level: Level, depth: number): void {
    if (type === 'object') return this.#members(object, place, level, depth);
    const row = this.#builder.addChild(place.path, level.path, level.row);
    const inner: Level = { path: place.path, row, outer: level };
    this.#members(object, place, inner, depth);
    this.#endLevel(inner, depth);
  }

  #leaf(given: Json, known: Field, place: Place, level: Level): void {
    const value = given ?? known.options.null_value ?? null;
    if (value === null) return this.#push(NULL);
    const field = this.#mapping.adapt(known, value);
    if (field !== known) [place.target, place.add] = [field, undefined];
    const piece = (place.add ??= fieldWriter(field, this.#builder, this.#state))(level.row, value);
    if (piece === APART || piece === ALTERED || given === null) this.#literal(given, piece !== APART);
    else this.#push(piece);
    if (field.options.copy_to && !place.isCopy) this.#copy(value, field.options.copy_to as string[], level);
  }

  #copy(value: Json, paths: readonly string[], from: Level): void {
    for (const path of paths) {
      const home = ancestorsOf(path).find((above) => this.#mapping.find(above)?.type === 'nested') ?? '';
      let level: Level | undefined = from;
      while (level && level.path !== home) level = level.outer;
      if (!level) throw badRequest(`it cannot be copied into [${path}], which is in another nested field`);
      if (!this.#copies.has(path)) this.#copies.set(path, unshaped(path, true));
      (level.late ??= []).push([this.#copies.get(path)!, value]);
    }
  }

  #endLevel(level: Level, depth: number): void {
    if (!level.late) return;
    const shaping = this.#shaping;
    this.#shaping = false;
    for (const [place, value] of level.late) this.#value(value, place, level, depth);
    this.#shaping = shaping;
  }

  #push(piece: number): void {
    if (this.#shaping) this.#builder.source.push(piece);
  }

  #literal(value: Json, inColumn: boolean): void {
    if (this.#shaping) this.#builder.source.pushLiteral(this.#builder.rows, stringifyJson(value), inColumn);
  }
}
