import type { TermBuilder } from '../../columns/builders.ts';
import { badRequest } from '../../protocol/errors.ts';
import { getOwn, parseJson, type Json, type JsonObject } from '../../protocol/json.ts';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  NULL,
  OPEN_ARRAY,
  OPEN_OBJECT,
  VALUE,
  type SourceBuilder,
} from '../../segment/source-builder.ts';
import { ALTERED, APART } from '../field-writer.ts';
import type { FieldSet } from '../fields/field-set.ts';
import type { MappedField } from '../fields/mapped.ts';
import { pushPlace } from '../fields/place.ts';
import { STRING, type FieldWriter } from '../fields/writer.ts';
import type { Member } from './members.ts';
import type { JsonScanner } from './scanner.ts';
import { escapesSurrogate, unescape } from './strings.ts';
import { ARRAY, ESCAPED_STRING, jsonAt, kindAt, NULL_TOKEN, OBJECT, slotAfter, SLOTS } from './tape.ts';

/** Where the values of one member go. */
interface Target {
  readonly path: string;
  /** Its path in the file, before any renaming. */
  readonly original: string;
  readonly keyPiece: number;
  /** Stands for the key and `VALUE` together. */
  readonly usualPiece: number;
  /** The nested path that holds it, or nothing. */
  readonly nestedPath: string;
  /** What the user's mapping makes of it. Only `_source` holds what is `unmapped`. */
  readonly role: 'inferred' | 'mapped' | 'nested' | 'unmapped';
  writer: FieldWriter | undefined;
  /** See `FieldWriter.strings`. */
  strings: TermBuilder | undefined;
}

/** For a target that has its writer. */
function addScalar(
  target: Target,
  row: number,
  bytes: Buffer,
  start: number,
  end: number,
  token: number,
): number {
  if (token === STRING && target.strings !== undefined) {
    target.strings.queue(row, bytes, start, end);
    return VALUE;
  }
  const writer = target.writer!;
  if (token === STRING) target.strings = writer.strings;
  return writer.add(row, bytes, start, end, token);
}

/** Writes the values of the documents that a scanner has put on its tape, and pushes their shapes. */
export class TapeWriter {
  /** The paths at which an array held several objects. */
  readonly objectLists = new Set<string>();
  readonly #fields: FieldSet;
  readonly #source: SourceBuilder;
  readonly #scanner: JsonScanner;
  /** By member id. */
  readonly #targets: (Target | undefined)[] = [undefined];

  constructor(fields: FieldSet, scanner: JsonScanner) {
    this.#fields = fields;
    this.#source = fields.segment.source;
    this.#scanner = scanner;
  }

  /** Writes the object at `slot` as the document under way. */
  write(slot: number): void {
    this.#object(slot, undefined, this.#fields.segment.rows);
  }

  #object(slot: number, parent: Target | undefined, row: number): void {
    const { tape, bytes } = this.#scanner;
    const source = this.#source;
    source.push(OPEN_OBJECT);
    for (let next = slot + SLOTS, end = slotAfter(tape, slot); next < end; next = slotAfter(tape, next)) {
      const id = tape[next + 1];
      const target =
        (id < this.#targets.length && this.#targets[id]) ||
        this.#addTarget(this.#scanner.root.all[id], parent);
      const kind = tape[next];
      if (kind >= ESCAPED_STRING || target.writer === undefined) {
        source.push(target.keyPiece);
        this.#value(next, target, row);
        continue;
      }
      const piece = addScalar(target, row, bytes, tape[next + 2], tape[next + 3], kind);
      source.push(piece === VALUE ? target.usualPiece : target.keyPiece);
      if (piece !== VALUE) this.#pushScalar(piece, bytes, tape[next + 2], tape[next + 3], kind);
    }
    if (parent === undefined) pushPlace(this.#fields);
    source.push(CLOSE_OBJECT);
  }

  #value(slot: number, target: Target, row: number): void {
    const { tape, bytes } = this.#scanner;
    const kind = tape[slot];
    const writer = kind > ESCAPED_STRING ? undefined : (target.writer ?? this.#open(target));
    if (writer === undefined) return this.#other(slot, target, row);
    const start = tape[slot + 2];
    let end = tape[slot + 3];
    if (kind === ESCAPED_STRING) {
      if (escapesSurrogate(bytes, start, end)) return this.#withSurrogates(slot, writer, row);
      end = unescape(bytes, start, end);
    }
    const token = kind === ESCAPED_STRING ? STRING : kind;
    this.#pushScalar(addScalar(target, row, bytes, start, end, token), bytes, start, end, token);
  }

  #pushScalar(piece: number, bytes: Buffer, start: number, end: number, token: number): void {
    if (piece >= 0) return this.#source.push(piece);
    const text = bytes.toString('utf8', start, end);
    this.#fields.pushLiteral(token === STRING ? JSON.stringify(text) : text, piece);
  }

  #withSurrogates(slot: number, writer: FieldWriter, row: number): void {
    const json = this.#json(slot);
    const text = JSON.parse(json) as string;
    const bytes = Buffer.from(text);
    const piece = writer.add(row, bytes, 0, bytes.length, STRING);
    this.#push(piece >= 0 && !text.isWellFormed() ? ALTERED : piece, json);
  }

  /** A null, an object or an array, or a value that no field takes. */
  #other(slot: number, target: Target, row: number): void {
    const { path, role } = target;
    const kind = kindAt(this.#scanner.tape, slot);
    if (role === 'mapped' && this.#mapped(slot, kind, target, row)) return;
    if (kind === NULL_TOKEN) return this.#source.push(NULL);
    if (role === 'unmapped') return this.#fields.pushUnmapped(path, this.#json(slot));
    if (kind === ARRAY) return this.#array(slot, target, row);
    if (kind !== OBJECT)
      return this.#fields.reject(
        `[${path}] is mapped as an object, and ${this.#json(slot).slice(0, 80)} is none`,
      );
    const own = role === 'nested' ? this.#fields.segment.addChild(path, target.nestedPath, row) : row;
    this.#object(slot, target, own);
  }

  /** Gives a field that was mapped by hand what is one value to it. Says whether there was such a value. */
  #mapped(slot: number, kind: number, target: Target, row: number): boolean {
    const writer = (target.writer ?? this.#open(target)) as MappedField;
    const { codec } = this.#fields.plan.mapping.fields.get(target.path)!;
    if (kind === ARRAY && !codec.isOneValue) return false;
    const json = this.#json(slot);
    const value = parseJson(json) as Json[] | JsonObject | null;
    if (kind === ARRAY && !codec.isOneValue!(value!)) return false;
    const piece = value === null ? writer.addNull(row) : writer.addValue(row, value);
    this.#push(value === null && piece === APART ? NULL : piece, json);
    return true;
  }

  #array(slot: number, target: Target, row: number): void {
    const { tape, bytes } = this.#scanner;
    let objects = 0;
    this.#source.push(OPEN_ARRAY);
    for (let next = slot + SLOTS, end = slotAfter(tape, slot); next < end; next = slotAfter(tape, next)) {
      const kind = kindAt(tape, next);
      if (kind === OBJECT) objects++;
      if (kind === STRING && target.strings !== undefined)
        this.#source.push(addScalar(target, row, bytes, tape[next + 2], tape[next + 3], kind));
      else if (kind === OBJECT) this.#other(next, target, row);
      else this.#value(next, target, row);
    }
    this.#source.push(CLOSE_ARRAY);
    if (objects > 1 && target.role === 'inferred') this.objectLists.add(target.path);
  }

  #push(piece: number, json: string): void {
    if (piece >= 0) this.#source.push(piece);
    else this.#fields.pushLiteral(json, piece);
  }

  #json(slot: number): string {
    return jsonAt(this.#scanner.tape, slot, this.#scanner.bytes);
  }

  #open(target: Target): FieldWriter | undefined {
    const takesValues =
      target.role === 'mapped' ||
      (target.role === 'inferred' && !this.#fields.plan.mapping.containers.has(target.path));
    return takesValues ? (target.writer = this.#fields.writer(target.path, target.original)) : undefined;
  }

  #roleOf(path: string): Target['role'] {
    const { mapping } = this.#fields.plan;
    if (this.#fields.admission(path) !== 'true') return 'unmapped';
    if (mapping.isNested(path)) return 'nested';
    return mapping.fields.has(path) ? 'mapped' : 'inferred';
  }

  #addTarget(member: Member, parent: Target | undefined): Target {
    const { mapping, options } = this.#fields.plan;
    const prefix = parent ? `${parent.path}.` : '';
    const original = parent ? `${parent.original}.${member.key}` : member.key;
    const path = getOwn(options.rename ?? {}, original) ?? prefix + member.key;
    if (!path.startsWith(prefix)) {
      throw badRequest(`the new name of [${original}] must start with [${prefix}]`, ['options', 'rename']);
    }
    const nestedPath = mapping.nestedPathOf(path);
    if (nestedPath.length >= Math.max(1, prefix.length)) {
      throw badRequest(
        `the key [${member.key}] leads into a [nested] field by its dots, and must be written as objects`,
      );
    }
    const role = this.#roleOf(path);
    const key = path.slice(prefix.length);
    const [keyPiece, usualPiece] = [this.#source.key(key), this.#source.keyWithValue(key)];
    while (this.#targets.length < member.id) this.#targets.push(undefined);
    return (this.#targets[member.id] = {
      path,
      original,
      keyPiece,
      usualPiece,
      nestedPath,
      role,
      writer: undefined,
      strings: undefined,
    });
  }
}
