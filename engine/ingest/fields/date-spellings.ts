import { dateFormat } from '../../mapping/dates/format.ts';
import { toNanos } from '../../mapping/dates/layout.ts';
import { formatOffset, timeZone } from '../../mapping/dates/zone.ts';
import { dateSpelling } from '../../mapping/types/dates.ts';
import { VALUE, type SourceBuilder } from '../../segment/source-builder.ts';
import { ALTERED } from '../field-writer.ts';
import type { DateLayout } from '../values/date-layout.ts';
import type { DateReader } from '../values/dates.ts';
import type { Findings } from './findings.ts';
import { CELL } from './writer.ts';

/**
 * Finds the pieces by which `_source` shows one field's dates: a JSON string as it was written, and a table's
 * cell in ISO form. Each layout is worked out once for each offset.
 */
export class DateSpellings {
  /** The one piece that served for all dates so far, or else that of the field's own format. */
  common: number | undefined;
  readonly #source: SourceBuilder;
  readonly #patterns: Findings['patterns'];
  readonly #pieces = new Map<DateLayout, Map<number, number>>();
  #layout: DateLayout | null = null;
  #variant = 0;
  #piece = VALUE;

  constructor(source: SourceBuilder, { patterns }: Findings) {
    this.#source = source;
    this.#patterns = patterns;
  }

  /** For the date that `dates` has just read from these bytes. */
  pieceOf(dates: DateReader, bytes: Buffer, start: number, end: number, token: number): number {
    const layout = dates.layout!;
    const variant = dates.monthFirst ? dates.offset + 1 : dates.offset;
    if (token !== CELL && end - start !== layout.length) return ALTERED;
    if (layout === this.#layout && variant === this.#variant) return this.#piece;
    let pieces = this.#pieces.get(layout);
    if (!pieces) this.#pieces.set(layout, (pieces = new Map()));
    let piece = pieces.get(variant);
    if (piece === undefined) {
      piece =
        token === CELL ? this.#inIsoForm(dates) : this.#asWritten(dates, bytes.toString('utf8', start, end));
      pieces.set(variant, piece);
      this.common = (this.common ?? piece) === piece ? piece : VALUE;
    }
    this.#layout = layout;
    this.#variant = variant;
    return (this.#piece = piece);
  }

  #inIsoForm({ layout, offset }: DateReader): number {
    if (layout!.iso && (layout!.zoned || offset === 0)) {
      return this.#source.spelled(dateSpelling(layout!.pattern(false), formatOffset(offset)));
    }
    return layout!.hour.to === 0 && offset === 0 ? this.#source.spelled(dateSpelling('uuuu-MM-dd')) : VALUE;
  }

  #asWritten(dates: DateReader, text: string): number {
    const layout = dates.layout!;
    if (dateFormat().parse(text) === undefined)
      this.#patterns.set(layout.pattern(false), layout.pattern(true));
    const pattern = layout.pattern(dates.monthFirst);
    // A later date of this layout might name the wrong day of the week.
    if (Number.isNaN(dates.offset) || pattern.includes('EEE')) return ALTERED;
    const zone = formatOffset(dates.offset);
    const spelled = dateFormat(pattern).formatNanos(toNanos(dates), timeZone(zone));
    return spelled === text ? this.#source.spelled(dateSpelling(pattern, zone)) : ALTERED;
  }
}
