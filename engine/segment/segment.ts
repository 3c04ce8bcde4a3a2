import type { Bitset } from '../columns/bitset.ts';
import type { Column, ColumnSummary } from '../columns/column.ts';
import type { Dictionary } from '../columns/dictionary.ts';
import { sortRows } from '../columns/ordering.ts';
import { columnFromBytes, dictionaryFromBytes } from '../columns/stored.ts';
import { holdsTerms, type Field } from '../mapping/field.ts';
import type { Mapping } from '../mapping/mapping.ts';
import { bundleToBytes, viewBundle, type Bundle } from '../threads/bundle.ts';
import { cached } from '../threads/cache.ts';
import { computeColumn } from './computed.ts';
import type { IndexFiles } from './index-files.ts';
import { childrenColumn, codesBlob, dictionaryBlob, liveBlob } from './names.ts';
import type { IndexSnapshot, SegmentEntry } from './snapshot.ts';
import { adjustNumbers, adjustTerms } from './views.ts';

/** What a segment knows of its `IndexReader`. */
export interface SegmentIndex {
  readonly name: string;
  readonly snapshot: IndexSnapshot;
  readonly mapping: Mapping;
  readonly files: IndexFiles;
}

/** Under this many rows, working something out again is as quick as reading it. */
const WORTH_STORING = 10_000;

/**
 * Immutable rows, column by column. Every array that it returns lies in the shared cache,
 * and is valid only until the enclosing `pinning` ends.
 */
export class Segment {
  readonly index: SegmentIndex;
  readonly entry: SegmentEntry;
  readonly rows: number;
  /** Names its content among all indices. */
  readonly key: string;
  #directory?: ReadonlyMap<string, ColumnSummary>;

  constructor(index: SegmentIndex, entry: SegmentEntry) {
    this.index = index;
    this.entry = entry;
    this.rows = entry.rows;
    this.key = `${index.snapshot.uuid}/${entry.id}`;
  }

  /** The rows that are not deleted; undefined when none is. */
  live(): Bitset | undefined {
    const { deleted } = this.entry;
    if (deleted === 0) return undefined;
    return this.#load(liveBlob(deleted), viewBundle<{ live: Bitset }>).live;
  }

  /** How many rows a nested path has; the empty path is the documents'. */
  rowsOf(nestedPath: string): number {
    return nestedPath === '' ? this.rows : (this.directory.get(childrenColumn(nestedPath))?.values ?? 0);
  }

  get directory(): ReadonlyMap<string, ColumnSummary> {
    return (this.#directory ??= this.index.files.directory(this.entry.id));
  }

  /** A column as it was written: in the document's order, with repeats, not rounded or normalised. */
  stored(name: string): Column | undefined {
    return this.directory.has(name) ? this.#load(codesBlob(name), columnFromBytes) : undefined;
  }

  storedDictionary(name: string): Dictionary {
    return this.#load(dictionaryBlob(name), dictionaryFromBytes);
  }

  /** A field as searches see it: each row's values ascending, and its terms distinct. Undefined when it has none. */
  column(field: Field): Column | undefined {
    if (field.computed) return this.rowsOf(field.nestedPath) > 0 ? this.#computed(field) : undefined;
    const summary = this.directory.get(field.column);
    if (!summary) return undefined;
    if (field.codec.adjust) return this.#adjusted(field);
    if (!summary.multi) return this.stored(field.column);
    return this.derived(`sorted/${field.column}`, () =>
      sortRows(this.stored(field.column)!, holdsTerms(field)),
    );
  }

  /** The terms that the codes of `column(field)` stand for. */
  dictionary(field: Field): Dictionary {
    if (field.computed) return this.#computed(field) as Column & Dictionary;
    return field.codec.adjust
      ? (this.#adjusted(field) as Column & Dictionary)
      : this.storedDictionary(field.column);
  }

  /** Describes `column(field)`, usually without loading it. `values` may count repeated terms. */
  summary(field: Field): ColumnSummary | undefined {
    return field.codec.adjust || field.computed ? this.column(field) : this.directory.get(field.column);
  }

  /** Where a runtime field's script failed on some rows: a check that throws its error for any of those. */
  failures(_field: Field): ((row: number) => void) | undefined {
    return undefined;
  }

  /** Something worked out from this segment alone, and cached. `name` must say all that it depends on. */
  derived<Shape extends Bundle<Shape>>(name: string, build: () => Shape): Shape {
    return cached(`${this.key}/${name}`, build);
  }

  /** As `derived`, for what is costly enough to keep on disk too. */
  persisted<Shape extends Bundle<Shape>>(name: string, build: () => Shape): Shape {
    if (this.rows < WORTH_STORING) return this.derived(name, build);
    return this.derived(name, () => {
      const bytes = this.index.files.tryDerived((file) => file.find(this.entry.id, name));
      if (bytes) return viewBundle<Shape>(bytes);
      const bundle = build();
      this.index.files.tryDerived((file) => file.write(this.entry.id, name, bundleToBytes(bundle)));
      return bundle;
    });
  }

  #load<Shape extends Bundle<Shape>>(blob: string, read: (bytes: Uint8Array) => Shape): Shape {
    return this.derived(blob, () => read(this.index.files.read(this.entry.id, blob)));
  }

  #computed(field: Field): Column {
    return this.derived(`computed/${field.name}`, () => {
      const { column, dictionary } = computeColumn(this, field, this.rowsOf(field.nestedPath));
      return { ...column, ...dictionary };
    });
  }

  #adjusted(field: Field): Column {
    return this.derived(`adjusted/${viewName(field)}`, () => {
      const { codec, column } = field;
      const stored = this.stored(column)!;
      if (codec.storage === 'number') return adjustNumbers(stored, codec.adjust!);
      return adjustTerms(stored, this.storedDictionary(column), codec.adjust!);
    });
  }
}

/** Names `segment.column(field)` in a cache key. Of all that shapes it, only `ignore_above` can change. */
export function viewName({ name, column, codec, options }: Field): string {
  return codec.adjust ? `${Number(options.ignore_above ?? -1)}/${name}` : column;
}
