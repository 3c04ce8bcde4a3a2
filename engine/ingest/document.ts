import type { Field } from '../mapping/field.ts';
import type { GrowingMapping } from '../mapping/growing.ts';
import { isMetadata, type Container } from '../mapping/mapping.ts';
import { ancestorsOf } from '../mapping/outline.ts';
import { badRequest, EngineError } from '../protocol/errors.ts';
import { stringifyJson, type Json } from '../protocol/json.ts';
import type { SegmentBuilder } from '../segment/builder.ts';
import { ID, IGNORED, ROUTING } from '../segment/names.ts';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  NULL,
  OPEN_ARRAY,
  OPEN_OBJECT,
  VALUE,
} from '../segment/source-builder.ts';
import { DocumentTape } from './document-tape.ts';
import { ALTERED, APART, leafOf, type Leaf } from './field-writer.ts';
import { STRING } from './fields/writer.ts';
import { ARRAY, kindAt, NULL_TOKEN, OBJECT, slotAfter, SLOTS } from './json/tape.ts';
import type { SourceText } from './source-text.ts';

/** One key under one parent, with what has been learnt of it. It has a leaf, a container or, unmapped, neither. */
interface Place {
  readonly path: string;
  /** The piece for its key. */
  readonly key: number;
  /** For a key with dots that leads into a nested, disabled or flattened field: the path of that field. */
  readonly through: string | undefined;
  leaf: Leaf | undefined;
  container: Container | undefined;
}

/** A row that is being written: the document's, or a nested object's. */
interface Level {
  readonly path: string;
  readonly row: number;
  readonly outer: Level | undefined;
  /** Writes of values that `_source` does not show at their path. They follow the others, so that it can count those. */
  late: (() => void)[] | undefined;
}

const isField = (target: Field | Container): target is Field => 'codec' in target;

/** Writes documents into a segment by Elasticsearch's rules. Several writers, one for each shard, may share a mapping. */
export class DocumentWriter {
  readonly #mapping: GrowingMapping;
  readonly #builder: SegmentBuilder;
  readonly #ignored = new Set<string>();
  readonly #state = {
    id: undefined as string | undefined,
    ignore: (name: string) => void this.#ignored.add(name),
  };
  #document = new DocumentTape();
  /** By the id of their member. */
  #places: (Place | undefined)[] = [];
  readonly #latePlaces = new Map<string, Place>();
  #revision = 0;
  /** Whether what is being written is part of the shape. */
  #shaping = false;
  /** The place of the value being written, for the sake of an error. */
  #path = '';

  constructor(mapping: GrowingMapping, builder: SegmentBuilder) {
    this.#mapping = mapping;
    this.#builder = builder;
  }

  /** A document that does not fit leaves no trace, and is a 400 that names the field and the value. */
  write(source: SourceText, id: string | undefined, routing: string | undefined): void {
    const builder = this.#builder;
    const { rows: row } = builder;
    if (this.#revision !== this.#mapping.revision || this.#document.isCrowded) {
      [this.#revision, this.#document] = [this.#mapping.revision, new DocumentTape()];
      this.#places = [];
      this.#latePlaces.clear();
    }
    this.#document.read(source);
    this.#state.id = id;
    this.#shaping = this.#mapping.root._source.enabled;
    try {
      const level: Level = { path: '', row, outer: undefined, late: undefined };
      this.#members(0, undefined, level);
      this.#endLevel(level);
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

  #members(slot: number, parent: Place | undefined, level: Level): void {
    const { tape } = this.#document;
    this.#push(OPEN_OBJECT);
    for (let next = slot + SLOTS, end = slotAfter(tape, slot); next < end; next = slotAfter(tape, next)) {
      const member = tape[next + 1];
      const place = (this.#places[member] ??= this.#newPlace(
        parent ? `${parent.path}.` : '',
        this.#document.keyOf(member),
      ));
      this.#push(place.key);
      this.#value(next, place, level);
    }
    this.#push(CLOSE_OBJECT);
  }

  #newPlace(prefix: string, key: string): Place {
    const path = (this.#path = prefix + key);
    if (isMetadata(path) && !this.#mapping.find(path))
      throw badRequest('it is metadata, which cannot stand inside a document');
    const through = [...ancestorsOf(path)].findLast((above) => {
      const target = above.length < prefix.length ? undefined : this.#mapping.find(above);
      return (
        target &&
        (isField(target) ? target.type === 'flattened' : target.type === 'nested' || !target.enabled)
      );
    });
    const place = {
      path,
      key: this.#builder.source.key(key),
      through,
      leaf: undefined,
      container: undefined,
    };

    return this.#aim(place, this.#mapping.find(path));
  }

  #placeAt(prefix: string, key: string): Place {
    const name = `${prefix}\0${key}`;
    if (!this.#latePlaces.has(name)) this.#latePlaces.set(name, this.#newPlace(prefix, key));
    return this.#latePlaces.get(name)!;
  }

  #aim(place: Place, target: Field | Container | undefined): Place {
    if (target && isField(target)) place.leaf = leafOf(target, this.#builder, this.#state);
    else place.container = target;
    return place;
  }

  #value(slot: number, place: Place, level: Level): void {
    const { tape, bytes } = this.#document;
    const strings = place.leaf?.strings;
    if (
      strings === undefined ||
      tape[slot] !== STRING ||
      tape[slot + 3] - tape[slot + 2] > strings.longest ||
      place.through
    ) {
      return this.#anyValue(slot, kindAt(tape, slot), place, level);
    }
    strings.column.queue(level.row, bytes, tape[slot + 2], tape[slot + 3]);
    this.#push(VALUE);
  }

  #anyValue(slot: number, kind: number, place: Place, level: Level): void {
    const document = this.#document;
    this.#path = place.path;
    if (place.through !== undefined) {
      (level.late ??= []).push(() => this.#through(slot, place, level));
      return this.#literal(slot, false);
    }
    if (!place.leaf && !place.container && kind !== ARRAY && kind !== NULL_TOKEN) {
      const first = kind === OBJECT ? {} : document.valueAt(slot);
      this.#aim(
        place,
        this.#mapping.find(place.path) ?? this.#mapping.add(place.path, first, document.isDecimal(slot)),
      );
    }
    const { leaf, container } = place;
    if (kind === ARRAY && !leaf?.field.codec.isOneValue?.(document.valueAt(slot) as Json[])) {
      this.#array(slot, place, level);
    } else if (leaf) {
      const value = document.valueAt(slot);
      const piece = this.#leaf(value, place, level, true);
      if (piece < 0) this.#literal(slot, piece === ALTERED);
      else this.#push(piece);
    } else if (container?.enabled && kind === OBJECT) {
      if (container.type === 'object') return this.#members(slot, place, level);
      const inner = this.#child(place.path, level);
      this.#members(slot, place, inner);
      this.#endLevel(inner);
    } else if (kind === NULL_TOKEN) {
      this.#push(NULL);
    } else if (container?.enabled) {
      throw badRequest(
        `it is an object, and [${stringifyJson(document.valueAt(slot)).slice(0, 200)}] is not`,
      );
    } else {
      this.#literal(slot, false);
    }
  }

  #array(slot: number, place: Place, level: Level): void {
    const { tape } = this.#document;
    this.#push(OPEN_ARRAY);
    for (let next = slot + SLOTS, end = slotAfter(tape, slot); next < end; next = slotAfter(tape, next)) {
      this.#value(next, place, level);
    }
    this.#push(CLOSE_ARRAY);
  }

  #child(path: string, outer: Level): Level {
    return { path, row: this.#builder.addChild(path, outer.path, outer.row), outer, late: undefined };
  }

  /** Returns the piece that gives the value back, `ALTERED` or `APART`. */
  #leaf(given: Json, place: Place, level: Level, copies: boolean): number {
    const known = place.leaf!.field;
    const value = given ?? known.options.null_value ?? null;
    if (value === null) return NULL;
    const field = this.#mapping.adapt(known, value);
    const { add, copyTo } = (field === known ? place : this.#aim(place, field)).leaf!;
    const piece = add(level.row, value);
    if (copyTo && copies) for (const path of copyTo) this.#copy(value, path, level);
    return given === null && piece !== APART ? ALTERED : piece;
  }

  /** Writes a dotted key's value as if its dots were objects. */
  #through(slot: number, { path, through = '' }: Place, level: Level): void {
    const [outer, key] = [this.#placeAt(through, ''), path.slice(through.length + 1)];
    if (outer.leaf) {
      this.#leaf({ [key]: this.#document.valueAt(slot) }, outer, level, true);
    } else if (outer.container?.enabled) {
      const inner = this.#child(through, level);
      this.#value(slot, this.#placeAt(`${through}.`, key), inner);
      this.#endLevel(inner);
    }
  }

  /** A copy is not copied on. */
  #copy(value: Json, path: string, from: Level): void {
    const home = ancestorsOf(path).find((above) => this.#mapping.find(above)?.type === 'nested') ?? '';
    let level: Level | undefined = from;
    while (level && level.path !== home) level = level.outer;
    if (!level) throw badRequest(`it cannot be copied into [${path}], which is in another nested field`);
    (level.late ??= []).push(() => {
      const place = this.#placeAt(path, '');
      this.#path = path;
      if (!place.leaf) this.#aim(place, this.#mapping.find(path) ?? this.#mapping.add(path, value, false));
      if (place.container) throw badRequest('it is an object, so nothing can be copied into it');
      if (place.leaf) this.#leaf(value, place, level, false);
    });
  }

  #endLevel(level: Level): void {
    if (!level.late) return;
    const shaping = this.#shaping;
    this.#shaping = false;
    for (const write of level.late) write();
    this.#shaping = shaping;
  }

  #push(piece: number): void {
    if (this.#shaping) this.#builder.source.push(piece);
  }

  #literal(slot: number, inColumn: boolean): void {
    if (this.#shaping)
      this.#builder.source.pushLiteral(this.#builder.rows, this.#document.textAt(slot), inColumn);
  }
}
