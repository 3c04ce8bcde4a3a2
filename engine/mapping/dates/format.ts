import { badRequest } from '../../protocol/errors.ts';
import { checkLimit } from '../../protocol/limits.ts';
import { fromNanos, toNanos, type Instant, type Layout } from './layout.ts';
import { dateLocale } from './locale.ts';
import { namedLayout } from './named-formats.ts';
import { compileElements, elementLayout, javaLetters } from './pattern.ts';
import { UTC, type Zone } from './zone.ts';

export const DEFAULT_DATE_FORMAT = 'strict_date_optional_time||epoch_millis';

export interface DateParseOptions {
  /** For text that names no zone; UTC by default. */
  readonly zone?: Zone;
  /** Fill the missing parts of the time of day with their last values. */
  readonly roundUp?: boolean;
}

/** Parses with the first alternative that matches, and formats with the first of all. */
export class DateFormat {
  readonly pattern: string;
  readonly #layouts: readonly Layout[];
  readonly #parsed: Instant = { millis: 0, nanos: 0 };

  constructor(pattern: string, layouts: readonly Layout[]) {
    this.pattern = pattern;
    this.#layouts = layouts;
  }

  /** Epoch milliseconds, or undefined when the text does not match. */
  parse(text: string, options?: DateParseOptions): number | undefined {
    return this.#read(text, options) ? this.#parsed.millis : undefined;
  }

  parseNanos(text: string, options?: DateParseOptions): bigint | undefined {
    return this.#read(text, options) ? toNanos(this.#parsed) : undefined;
  }

  format(millis: number, zone: Zone = UTC): string {
    return this.#layouts[0].write({ millis: Math.floor(millis), nanos: 0 }, zone);
  }

  formatNanos(nanos: bigint, zone: Zone = UTC): string {
    return this.#layouts[0].write(fromNanos(nanos), zone);
  }

  #read(text: string, options: DateParseOptions | undefined): boolean {
    if (text === '') return false;
    for (const layout of this.#layouts) {
      if (layout.read(text, options?.zone ?? UTC, options?.roundUp ?? false, this.#parsed)) return true;
    }
    return false;
  }
}

function compile(pattern: string, localeName: string | undefined): DateFormat {
  checkLimit('patternLength', pattern.length);
  const locale = dateLocale(localeName);
  // In Elasticsearch 6, a leading 8 chose Java's letters over Joda's; later releases still drop it.
  const alternatives = pattern.replace(/^8/, '').split('||');
  const layouts = alternatives.map((text) => {
    if (text.trim() === '') throw badRequest(`invalid date format [${pattern}]: an alternative is empty`);
    return (
      namedLayout(text.trim()) ?? elementLayout(compileElements(text, javaLetters(locale)), locale.weeks)
    );
  });
  return new DateFormat(pattern, layouts);
}

const MOST_CACHED = 500;
const formats = new Map<string, DateFormat>();

/** Java patterns and Elasticsearch's named formats, separated by `||`. A faulty pattern is a 400. */
export function dateFormat(pattern = DEFAULT_DATE_FORMAT, locale?: string): DateFormat {
  const key = locale ? `${locale}\0${pattern}` : pattern;
  let format = formats.get(key);
  if (!format) {
    if (formats.size >= MOST_CACHED) formats.clear();
    formats.set(key, (format = compile(pattern, locale)));
  }
  return format;
}
