import { parseJson, stringifyJson, type JsonObject } from '../../protocol/json.ts';
import type { FieldSet } from '../fields/field-set.ts';
import { BULK_ACTIONS, documentOfFeature, type Envelope } from './envelopes.ts';
import type { JsonScanner, Padded } from './scanner.ts';
import { TapeWriter } from './tape-writer.ts';
import { jsonAt, kindAt, OBJECT, slotAfter, SLOTS } from './tape.ts';

function padded(text: string): Padded {
  const bytes = Buffer.from(`${text}\n${'\0'.repeat(8)}`);
  return {
    bytes,
    view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
    length: bytes.length - 9,
  };
}

/** Takes each valid record out of its envelope, and writes it as a document. */
export class RecordWriter {
  /** The `_bulk` action whose second line comes next. */
  action: string | undefined;
  readonly documents: TapeWriter;
  readonly #fields: FieldSet;
  readonly #scanner: JsonScanner;
  readonly #envelope: Envelope | undefined;

  constructor(fields: FieldSet, scanner: JsonScanner, envelope: Envelope | undefined) {
    this.documents = new TapeWriter(fields, scanner);
    this.#fields = fields;
    this.#scanner = scanner;
    this.#envelope = envelope;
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
      if (name !== undefined) return undefined;
    }
    // Of a repeated key, only the last value counts.
    if (scanner.repeatedKey || envelope === 'feature') {
      const record = parseJson(jsonAt(scanner.tape, 0, scanner.bytes)) as JsonObject;
      scanner.scan(padded(stringifyJson(envelope === 'feature' ? documentOfFeature(record) : record)), 0);
    }
    this.documents.write(envelope === 'hit' ? this.#objectUnder('_source') : 0);
    return this.#fields.endDocument();
  }

  #actionName(): string | undefined {
    const { tape, root } = this.#scanner;
    const hasOneObject =
      slotAfter(tape, 0) > SLOTS &&
      slotAfter(tape, SLOTS) === slotAfter(tape, 0) &&
      kindAt(tape, SLOTS) === OBJECT;
    return hasOneObject ? BULK_ACTIONS.find((name) => name === root.all[tape[SLOTS + 1]].key) : undefined;
  }

  /** The slot of the object that the record holds under `key`, or else of the record itself. */
  #objectUnder(key: string): number {
    const { tape, root } = this.#scanner;
    for (let slot = SLOTS; slot < slotAfter(tape, 0); slot = slotAfter(tape, slot)) {
      if (root.all[tape[slot + 1]].key === key && kindAt(tape, slot) === OBJECT) return slot;
    }
    return 0;
  }
}
