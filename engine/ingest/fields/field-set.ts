import { timeZone, type Zone } from '../../mapping/dates/zone.ts';
import type { Mapping } from '../../mapping/mapping.ts';
import { ancestorsOf } from '../../mapping/outline.ts';
import type { ImportOptions } from '../../protocol/imports.ts';
import { stringifyJson, type Json } from '../../protocol/json.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { SegmentBuilder } from '../../segment/builder.ts';
import { APART } from '../field-writer.ts';
import { readingsUnder, WITH_POINT } from '../values/readings.ts';
import { isStale, newFindings, type Findings, type Sighting, type Verdict } from './findings.ts';
import { InferredField } from './inferred.ts';
import { MappedField, readingsOfField } from './mapped.ts';
import { STRING, type FieldWriter, type Pass } from './writer.ts';

/** What the chunks before one have shown, so that it is likely to be read rightly at once. */
export interface Knowledge {
  readonly verdicts: ReadonlyMap<string, Verdict>;
  readonly preferred: number;
}

export interface ReadingPlan extends Knowledge {
  readonly file: string;
  /** Whether the file's numbers are JSON's, whatever decimal mark was chosen. */
  readonly json: boolean;
  readonly options: ImportOptions;
  /** The fields that were mapped by hand. */
  readonly mapping: Mapping;
}

const LONGEST_SHOWN = 200;

/** The fields of one pass over a chunk, and the segment that they write. */
export class FieldSet implements Pass {
  readonly segment = new SegmentBuilder();
  readonly zone: Zone;
  readonly preferred: number;
  readonly plan: ReadingPlan;
  readonly writers = new Map<string, FieldWriter>();
  /** The names that the fields have in the file. */
  readonly originals = new Map<string, string>();
  /** The line of the record that holds a row's value. The reader of the format sets this. */
  lineOf: (row: number) => number = () => 0;
  readonly #earlier: ReadonlyMap<string, FieldWriter>;
  readonly #copies: [path: string, row: number, value: Json][] = [];
  #rejection: string | undefined;

  /** A pass goes on from what the `earlier` pass over the same chunk has found. */
  constructor(plan: ReadingPlan, earlier?: FieldSet) {
    this.plan = plan;
    this.zone = timeZone(plan.options.timeZone);
    this.preferred = plan.preferred;
    this.#earlier = new Map(earlier && [...earlier.#earlier, ...earlier.writers]);
  }

  /** Whether a value has overturned the way in which earlier ones were written. */
  get stale(): boolean {
    return this.writers.values().some(({ storage, findings }) => isStale(storage, findings, this.preferred));
  }

  /** What `dynamic` says of a path: `true` if it is mapped or may be inferred. */
  admission(path: string): 'true' | 'false' | 'strict' {
    const { mapping, verdicts } = this.plan;
    if (mapping.containers.get(path)?.enabled === false) return 'false';
    if (mapping.fields.has(path) || mapping.containers.has(path) || verdicts.has(path)) return 'true';
    const inherited = ancestorsOf(path).map((above) => mapping.containers.get(above)?.dynamic);
    return inherited.find(Boolean) ?? mapping.root.dynamic ?? 'true';
  }

  writer(name: string, original = name): FieldWriter {
    if (!this.writers.has(name)) {
      checkLimit('fields', this.writers.size + 1);
      this.writers.set(name, this.#newWriter(name));
      this.originals.set(name, original);
    }
    return this.writers.get(name)!;
  }

  sight(row: number, bytes: Buffer, start: number, end: number): Sighting {
    const value = bytes.toString('utf8', start, Math.min(end, start + LONGEST_SHOWN));
    return { value, file: this.plan.file, line: this.lineOf(row) };
  }

  reject(reason: string): void {
    this.#rejection ??= reason;
  }

  copy(path: string, row: number, value: Json): void {
    this.#copies.push([path, this.plan.mapping.nestedPathOf(path) === '' ? this.segment.rows : row, value]);
  }

  /** Adds to the shape a value that no column gives back. `piece` is what its writer returned. */
  pushLiteral(json: string, piece: number): void {
    this.segment.source.pushLiteral(this.segment.rows, json, piece !== APART);
  }

  /** Pushes a value that only `_source` keeps, since its path is not admitted. */
  pushUnmapped(path: string, json: string): void {
    if (this.admission(path) === 'strict') this.reject(`the mapping is strict, and has no field [${path}]`);
    this.pushLiteral(json, APART);
  }

  /** Ends the document whose shape was pushed, or drops it and returns the reason. */
  endDocument(): string | undefined {
    const { segment } = this;
    if (this.#copies.length > 0) this.#writeCopies();
    const rejection = this.#rejection;
    this.#rejection = undefined;
    if (rejection !== undefined) segment.dropDocument();
    else {
      segment.source.assign(segment.rows, segment.source.takeShape());
      segment.endDocument();
    }
    return rejection;
  }

  /** A copy is not copied on. */
  #writeCopies(): void {
    for (const [path, row, value] of this.#copies.splice(0)) {
      const bytes = Buffer.from(typeof value === 'string' ? value : stringifyJson(value));
      this.writer(path).add(row, bytes, 0, bytes.length, STRING);
    }
    this.#copies.length = 0;
  }

  #newWriter(name: string): FieldWriter {
    const { mapping, options, json } = this.plan;
    const chosen = readingsUnder(options.decimalMark, options.dateOrder) | (json ? WITH_POINT : 0);
    const field = mapping.fields.get(name);
    if (!field)
      return new InferredField(this, name, mapping.nestedPathOf(name), this.#findings(name, chosen, false));
    const open = chosen & readingsOfField(field);
    const writer = new MappedField(this, field, open, this.#findings(name, open, true));
    writer.widens = field.type === 'long' && mapping.outline.inferred.includes(name);
    return writer;
  }

  #findings(name: string, readings: number, anchored: boolean): Findings {
    const earlier = this.#earlier.get(name)?.findings;
    return newFindings(
      earlier ?? this.plan.verdicts.get(name) ?? { readings, anchored },
      earlier?.narrowings,
    );
  }
}
