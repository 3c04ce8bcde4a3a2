import { HOUR } from '../../mapping/dates/calendar.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** Abbreviations that stand for one offset the world over, in hours. */
const ZONES = new Map(
  Object.entries({
    Z: 0,
    UTC: 0,
    GMT: 0,
    CET: 1,
    CEST: 2,
    EET: 2,
    EEST: 3,
    JST: 9,
    EST: -5,
    EDT: -4,
    MST: -7,
    MDT: -6,
    PST: -8,
    PDT: -7,
  }),
);

// These match a *skeleton*: a value's text with 0 in place of each digit.
const WEEKDAY = String.raw`(?:(?<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*),? )?`;
const NAME = String.raw`(?<name>[a-z]{3,9})\.?`;
const DAY = '(?<day>00?)(?:st|nd|rd|th)?';
const TIME = String.raw`(?<hour>00?):(?<minute>00)(?::(?<second>00)(?:[.,](?<fraction>0{1,9}))?)?(?:(?: |\xe2\x80\xaf)?(?<half>[ap]\.?m\.?))?`;
const ZONE = `(?: ?(?<zone>${[...ZONES.keys()].join('|')}))?(?: ?(?<offset>[+-]00(?::?00)?)(?: [a-z]{3,4})?)?`;
const CLOCK = `(?:(?:T|:|,? +| @ | at )${TIME}${ZONE})?`;

const FORMS = [
  `(?<year>0000)([-/])(?<month>00?)\\3(?<day>00?)${CLOCK}`,
  `(?<year>0000)\\.(?<month>00)\\.(?<day>00)${CLOCK}`,
  `(?<either>00?)([-/]|\\. ?)(?<other>00?)\\3(?<year>0000)${CLOCK}`,
  `(?<either>00?)/(?<other>00?)/(?<year>00)${CLOCK}`,
  `(?<either>00)\\.(?<other>00)\\.(?<year>00)${CLOCK}`,
  `${DAY}(?:[-/ ]|\\. )${NAME}(?:[-/]|,? )(?<year>0000|00)${CLOCK}`,
  `${NAME}[- ]${DAY}(?:-|,? )(?<year>0000)${CLOCK}`,
  `${NAME} +${DAY} ${TIME}${ZONE} (?<year>0000)`,
].map((form) => new RegExp(`^\\[?${WEEKDAY}${form}\\]?$`, 'di'));

const ISO = /^0000-00-00(T00:00(:00(\.0+)?)?(Z|[+-]00:00)?)?$/;

type Groups = Partial<Record<string, string>>;
type Spans = Partial<Record<string, [number, number]>>;

/** Where a run of digits starts and ends within a date. An absent one is empty. */
export interface Digits {
  readonly from: number;
  readonly to: number;
}

const digitsAt = ([from, to] = [0, 0]): Digits => ({ from, to });

/** One way of writing dates, down to the position of each digit and the spelling of each word. */
export class DateLayout {
  readonly length: number;
  /** Whether `day` and `month` may be the other way round. */
  readonly swappable: boolean;
  readonly year: Digits;
  readonly month: Digits;
  readonly day: Digits;
  readonly hour: Digits;
  readonly minute: Digits;
  readonly second: Digits;
  readonly fraction: Digits;
  readonly offsetHours: Digits;
  readonly offsetMinutes: Digits;
  /** The month that it names, or 0. */
  readonly namedMonth: number;
  /** The hour at which its half of the day starts, or -1 on a 24-hour clock. */
  readonly half: number;
  readonly offsetSign: number;
  /** The offset that it names, in milliseconds. */
  readonly namedOffset: number;
  readonly zoned: boolean;
  /** Whether a date field with no `format` takes it. */
  readonly iso: boolean;
  /** For each four bytes: where they lie, the bits that are fixed, those bits, and 6 in the place of each digit. */
  readonly #words: number[] = [];
  readonly #skeleton: string;
  readonly #spans: Spans;

  constructor(skeleton: string, groups: Groups, spans: Spans, namedMonth: number) {
    const { offset } = spans;
    this.length = skeleton.length;
    this.swappable = spans.either !== undefined;
    this.year = digitsAt(spans.year);
    this.month = digitsAt(spans.month ?? spans.other);
    this.day = digitsAt(spans.day ?? spans.either);
    this.hour = digitsAt(spans.hour);
    this.minute = digitsAt(spans.minute);
    this.second = digitsAt(spans.second);
    this.fraction = digitsAt(spans.fraction);
    this.offsetHours = digitsAt(offset && [offset[0] + 1, offset[0] + 3]);
    this.offsetMinutes = digitsAt(offset && [Math.max(offset[0] + 3, offset[1] - 2), offset[1]]);
    this.namedMonth = namedMonth;
    this.half = groups.half === undefined ? -1 : /^p/i.test(groups.half) ? 12 : 0;
    this.offsetSign = groups.offset?.startsWith('-') ? -1 : 1;
    this.namedOffset = (ZONES.get(groups.zone?.toUpperCase() ?? '') ?? 0) * HOUR;
    this.zoned = groups.zone !== undefined || offset !== undefined;
    this.iso = ISO.test(skeleton);
    this.#skeleton = skeleton;
    this.#spans = spans;
    const bytes = Buffer.from(skeleton, 'latin1');
    for (let next = 0; next < bytes.length; next += 4) {
      const at = Math.min(next, bytes.length - 4);
      const word = (digit: number, other: number) =>
        bytes.subarray(at, at + 4).reduceRight((sum, byte) => (sum << 8) | (byte === 48 ? digit : other), 0);
      this.#words.push(at, word(0xf0, 0xff), bytes.readInt32LE(at), word(6, 0));
    }
  }

  /** Whether the `length` bytes at `start` have this skeleton. A digit is 0x3_ both before and after adding 6. */
  matches(view: DataView, start: number): boolean {
    const words = this.#words;
    let differences = 0;
    for (let at = 0; at < words.length; at += 4) {
      const word = view.getInt32(start + words[at], true);
      const fixed = words[at + 2];
      differences |= ((word ^ fixed) | ((word + words[at + 3]) ^ fixed)) & words[at + 1];
    }
    return differences === 0;
  }

  /** The Java pattern that writes this layout. */
  pattern(monthFirst: boolean): string {
    const letters: Groups = { year: 'u', month: 'M', day: 'd', minute: 'm', second: 's', fraction: 'S' };
    [letters.either, letters.other] = monthFirst ? 'Md' : 'dM';
    letters.hour = this.half < 0 ? 'H' : 'h';
    const parts = Object.entries(this.#spans).flatMap(([group, span]) => (span ? [{ group, span }] : []));
    let pattern = '';
    let done = 0;
    for (const { group, span } of parts.sort((a, b) => a.span[0] - b.span[0])) {
      const text = this.#skeleton.slice(...span);
      pattern += quoted(this.#skeleton.slice(done, span[0]));
      pattern += letters[group]?.repeat(text.length) ?? wordPattern(group, text);
      done = span[1];
    }
    return pattern + quoted(this.#skeleton.slice(done));
  }
}

const quoted = (latin1: string) =>
  Buffer.from(latin1, 'latin1')
    .toString()
    .replaceAll(/[a-z[\]]+/gi, "'$&'");

function wordPattern(group: string, text: string): string {
  if (group === 'half') return 'a';
  if (group === 'offset') return text.includes(':') ? 'xxx' : text.length > 3 ? 'xx' : 'x';
  if (group === 'zone') return text === 'Z' ? 'XXX' : ZONES.get(text) === 0 ? quoted(text) : 'z';
  return (group === 'name' ? 'M' : 'E').repeat(text.length > 3 ? 4 : 3);
}

/** The layout of a skeleton that was decoded as Latin-1, or null if no date is written so. */
export function layoutOf(skeleton: string): DateLayout | null {
  for (const form of FORMS) {
    const match = form.exec(skeleton);
    if (!match?.groups) continue;
    const name = (match.groups as Groups).name?.toLowerCase();
    const month = name === undefined ? 0 : MONTHS.findIndex((whole) => whole.startsWith(name)) + 1;
    if (name === undefined || month > 0)
      return new DateLayout(skeleton, match.groups, match.indices!.groups!, month);
  }
  return null;
}
