import { termCount } from '../columns/dictionary.ts';
import type { Codec, Field, Pair } from '../mapping/field.ts';
import type { FieldFamily } from '../protocol/fields.ts';
import type { Segment } from '../segment/segment.ts';
import { pinning, whilePinned } from '../threads/cache.ts';
import type { Batch } from './batch.ts';
import { EntryReader, type Entries } from './entries.ts';
import { extentOf, type Extent, type Grid } from './extent.ts';
import { keyedBy, type Keyed, type Keys } from './keys.ts';
import { Ordinals } from './ordinals.ts';
import { numbersAsTerms, pairOfTerm, type ColumnSource } from './sources.ts';
import type { Term, Values } from './values.ts';

/** Numbers are their own keys while their grid is no more than this many times as large as their count. */
const MOST_SPARSE = 2;
const ALWAYS_NARROW = 2 ** 16;

/** Keys each entry by its point on the grid. */
export function keyedOnGrid(entries: Entries, { origin, step, scale }: Grid): Keyed {
  const factor = scale / entries.encoding.scale;
  return keyedBy(
    entries,
    (entries.encoding.base * factor - origin) / step,
    (entries.encoding.step * factor) / step,
  );
}

/** Values that lie in columns. */
export class FieldValues implements Values {
  readonly family: FieldFamily;
  readonly field: Field | undefined;
  readonly numbers: Values['numbers'];
  readonly extent: Extent;
  readonly source: ColumnSource;
  readonly #codec: Codec;
  readonly #segments: readonly Segment[];
  readonly #reader = new EntryReader();
  readonly #columnOf = whilePinned((segment: Segment) => this.source.column(segment));

  /** `typed` is the field, or one that stands in for it where no index maps it. */
  constructor(source: ColumnSource, segments: readonly Segment[], typed: Field, mapped: boolean) {
    this.family = typed.family;
    this.field = mapped ? typed : undefined;
    this.numbers = typed.codec.storage === 'number' ? typed.codec : undefined;
    // A summary may be a whole column, of which only the numbers outlive the pin.
    this.extent = extentOf(segments.map((segment) => pinning(() => source.summary(segment))));
    this.source = source;
    this.#codec = typed.codec;
    this.#segments = segments;
  }

  entries(batch: Batch): Entries | undefined {
    const column = this.#columnOf(batch.segment);
    return column && this.#reader.read(batch, column);
  }

  keys(): Keys<Term> {
    const codec = this.#codec;
    if (codec.storage === 'term') return this.#ordinalKeys(this.source, (term) => codec.print(term));
    const toTerm = (pair: Pair) => codec.key?.(pair) ?? pair[0];
    const { grid, values } = this.extent;
    // Aggregations take a `date_nanos` by the millisecond, as in Elasticsearch.
    const paired = this.extent.paired && this.family !== 'date';
    if (grid && !paired && grid.points <= Math.max(ALWAYS_NARROW, MOST_SPARSE * values))
      return this.#gridKeys(grid, toTerm);
    return this.#ordinalKeys(numbersAsTerms(this.source, paired), (term) => toTerm(pairOfTerm(term)));
  }

  #gridKeys(grid: Grid, toTerm: (pair: Pair) => Term): Keys<Term> {
    return {
      width: grid.points,
      sorted: grid.points,
      read: (batch) => {
        const entries = this.entries(batch);
        return entries && keyedOnGrid(entries, grid);
      },
      value: (key) => toTerm([(grid.origin + key * grid.step) / grid.scale, 0]),
      compare: (a, b) => a - b,
    };
  }

  #ordinalKeys(source: ColumnSource, toTerm: (term: Buffer) => Term): Keys<Term> {
    const ordinals = new Ordinals(source, this.#segments);
    const columnOf = whilePinned((segment: Segment) => ordinals.column(segment));
    return {
      width: ordinals.size,
      sorted: termCount(ordinals.dictionaries[0]),
      dictionaries: ordinals.dictionaries,
      read: (batch) => {
        const column = columnOf(batch.segment);
        const entries = column && this.#reader.read(batch, column);
        if (!entries) return undefined;
        const keyed = keyedBy(entries, 0, 1);
        return keyed.repeats && !this.numbers ? { ...keyed, repeats: false } : keyed;
      },
      value: (key) => toTerm(ordinals.term(key)),
      compare: (a, b) => ordinals.compare(a, b),
    };
  }
}
