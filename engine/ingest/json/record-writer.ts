import { parseJson, type JsonObject } from '../../protocol/json.ts';
import { isScalar } from '../../protocol/options.ts';
import { ID } from '../../segment/names.ts';
import type { FieldSet } from '../fields/field-set.ts';
import { textOfJson } from '../source-text.ts';
import { BULK_ACTIONS, documentOfFeature, type Envelope } from './envelopes.ts';
import type { JsonLayout } from './layout.ts';
import type { JsonScanner } from './scanner.ts';
import { TapeWriter } from './tape-writer.ts';
import { jsonAt, kindAt, OBJECT, slotAfter, SLOTS } from './tape.ts';

/** Takes each valid record out of its envelope, and writes it as a document. */
export class RecordWriter {
  /** The `_bulk` action whose second line comes next. */
  action: string | undefined;
  readonly documents: TapeWriter;
  readonly idHashes: number[] = [];
  readonly #fields: FieldSet;
  readonly #scanner: JsonScanner;
  readonly #envelope: Envelope | undefined;
  readonly #keepsIds: boolean;
  #actionId: string | undefined;

  constructor(fields: FieldSet, scanner: JsonScanner, { envelope, keepsIds }: JsonLayout) {
    this.documents = new TapeWriter(fields, scanner);
    this.#fields = fields;
    this.#scanner = scanner;
    this.#envelope = envelope;
    this.#keepsIds = keepsIds;
  }

  /** Writes the record on the scanner's tape, or returns the reason for skipping it. */
  write(): string | undefined {
    const scanner = this.#scanner;
    const envelope = this.#envelope;
    const { action } = this;
    this.action = undefined;
    if (kindAt(scanner.tape, 0) !== OBJECT) return 'it is not a JSON object';
    if (action === 'update') return 'it belongs to an [update] action, which only _bulk runs';
    if (envelope === 'action' && action === undefined) {
      const name = this.#actionName();
      if (name === 'delete') return 'it is a [delete] action, which only _bulk runs';
      this.action = name;
      this.#actionId = name && this.#idIn(SLOTS);
      if (name !== undefined) return undefined;
    }
    // Of a repeated key, only the last value counts.
    if (scanner.repeatedKey || envelope === 'feature') {
      const record = parseJson(jsonAt(scanner.tape, 0, scanner.bytes)) as JsonObject;
      scanner.scan(textOfJson(envelope === 'feature' ? documentOfFeature(record) : record).text, 0);
    }
    const source = envelope === 'hit' ? this.#under(0, '_source') : 0;
    const id = source > 0 ? this.#idIn(0) : action && this.#actionId;
    this.documents.write(kindAt(scanner.tape, source) === OBJECT ? source : 0);
    const { segment } = this.#fields;
    const rejection = this.#fields.endDocument();
    if (id !== undefined && rejection === undefined) {
      segment.terms(ID).addText(segment.rows - 1, id);
      this.idHashes.push(hashOf(id));
    }
    return rejection;
  }

  #actionName(): string | undefined {
    const { tape, root } = this.#scanner;
    const hasOneObject =
      slotAfter(tape, 0) > SLOTS &&
      slotAfter(tape, SLOTS) === slotAfter(tape, 0) &&
      kindAt(tape, SLOTS) === OBJECT;
    return hasOneObject ? BULK_ACTIONS.find((name) => name === root.all[tape[SLOTS + 1]].key) : undefined;
  }

  /** The slot of the value that the object at `slot` holds under `key`, or 0. */
  #under(slot: number, key: string): number {
    const { tape, root } = this.#scanner;
    for (let next = slot + SLOTS; next < slotAfter(tape, slot); next = slotAfter(tape, next)) {
      if (root.all[tape[next + 1]].key === key) return next;
    }
    return 0;
  }

  #idIn(slot: number): string | undefined {
    const { tape, bytes } = this.#scanner;
    const found = this.#keepsIds ? this.#under(slot, '_id') : 0;
    const id = found > 0 ? parseJson(jsonAt(tape, found, bytes)) : null;
    return isScalar(id) && id !== '' ? String(id) : undefined;
  }
}

/** Has 53 bits, so that equal hashes among millions of ids all but prove a repeat. */
function hashOf(id: string): number {
  let [low, high] = [0x811c9dc5, id.length];
  for (let at = 0; at < id.length; at++) {
    low = Math.imul(low ^ id.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ id.charCodeAt(at), 0x9e3779b1);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
