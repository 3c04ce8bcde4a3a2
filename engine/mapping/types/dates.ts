import { z } from 'zod';
import type { Json } from '../../protocol/json.ts';
import { isScalar } from '../../protocol/options.ts';
import { dateFormat, DEFAULT_DATE_FORMAT } from '../dates/format.ts';
import { fromNanos, toNanos } from '../dates/layout.ts';
import { parseDateMath } from '../dates/math.ts';
import { timeZone } from '../dates/zone.ts';
import { defineFieldType, misfit, type NumberCodec, type Pair } from '../field.ts';
import { parsedOptions } from './shared-options.ts';

const DEFAULT_NANOS_FORMAT = 'strict_date_optional_time_nanos||epoch_millis';
const ISO = /^\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(:\d\d)?(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)?)?$/;
/** The ISO dates that a column gives back whole. An offset of minus zero would come back with a plus. */
const WITHIN_MILLIS = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|(?!-00:00)[+-]\d\d:\d\d)?)?$/;
const LAST_NANO = 999_999;

/** The spelling of a date that `_source` shows as a number of milliseconds. */
const AS_MILLIS = '#';

/** The spelling of a date that `_source` shows in a Java pattern. The empty spelling is the field's own format. */
export const dateSpelling = (pattern: string, zone = 'Z') => `${zone} ${pattern}`;

function spellingOf(source: Json): string {
  if (typeof source !== 'string') return AS_MILLIS;
  const parts = ISO.exec(source);
  if (!parts) return '';
  const [, separator, seconds, fraction, zone] = parts;
  if (!separator) return dateSpelling('uuuu-MM-dd');
  const time = `HH:mm${seconds ? ':ss' : ''}${fraction ? `.${'S'.repeat(fraction.length)}` : ''}`;
  return dateSpelling(`uuuu-MM-dd'${separator}'${time}${zone === 'Z' ? 'XXX' : zone ? 'xxx' : ''}`, zone);
}

/** Most documents write their dates as the one before did, which one test of a pattern shows. */
function recentSpelling() {
  let [spelling, layout] = [dateSpelling('uuuu-MM-dd'), /^\d{4}-\d\d-\d\d$/];
  let known: string | undefined;
  const layouts = new Map<string, RegExp>();
  return {
    spellingOf(source: Json): string {
      if (typeof source !== 'string') return AS_MILLIS;
      if (!layout.test(source)) {
        const own = spellingOf(source);
        if (!WITHIN_MILLIS.test(source)) return own;
        const exact = source.replaceAll(/[+-]\d\d:\d\d$|[\d.]/g, (part) =>
          part === '.' || part.length > 1 ? `\\${part}` : '\\d',
        );
        if (!layouts.has(own)) layouts.set(own, new RegExp(`^${exact}$`));
        [spelling, layout] = [own, layouts.get(own)!];
      }
      known = source;
      return spelling;
    },
    survives: (source: Json) => source === known,
  };
}

export function pairOfNanos(epochNanos: bigint): Pair {
  const { millis, nanos } = fromNanos(epochNanos);
  return [millis, nanos];
}

function dateCodec(ownPattern: string, locale: string | undefined, searchesNanos: boolean): NumberCodec {
  const own = dateFormat(ownPattern, locale);
  const printer: NumberCodec['printer'] = ({ format, zone }) => {
    const chosen = format === undefined ? own : dateFormat(format, locale);
    return (millis, nanos) =>
      nanos ? chosen.formatNanos(toNanos({ millis, nanos }), zone) : chosen.format(millis, zone);
  };
  const spellers = new Map([['', printer({})]]);
  return {
    storage: 'number',
    whole: true,
    parse(source) {
      const text = isScalar(source) ? String(source) : '';
      const millis = own.parse(text);
      if (millis === undefined) throw misfit(source, `a date in the format [${ownPattern}]`);
      return searchesNanos ? pairOfNanos(own.parseNanos(text)!) : [millis, 0];
    },
    ...(/^(strict_)?date_optional_time/.test(ownPattern) ? recentSpelling() : { spellingOf }),
    spell([millis, nanos], spelling) {
      if (spelling === AS_MILLIS) return millis;
      if (!spellers.has(spelling)) {
        const space = spelling.indexOf(' ');
        spellers.set(
          spelling,
          printer({ zone: timeZone(spelling.slice(0, space)), format: spelling.slice(space + 1) }),
        );
      }
      return spellers.get(spelling)!(millis, nanos);
    },
    bound(value, { format: pattern, zone, now, roundUp }) {
      if (typeof value === 'number' && pattern === undefined && !ownPattern.includes('epoch_second')) {
        return [Math.floor(value), searchesNanos && roundUp ? LAST_NANO : 0];
      }
      const format = pattern === undefined ? own : dateFormat(pattern, locale);
      const nanos = searchesNanos ? format.parseNanos(String(value), { zone, roundUp }) : undefined;
      if (nanos !== undefined) return pairOfNanos(nanos);
      return [
        parseDateMath(String(value), { format, zone, now, roundUp }),
        searchesNanos && roundUp ? LAST_NANO : 0,
      ];
    },
    printer,
  };
}

const options = parsedOptions.extend({ format: z.string().optional(), locale: z.string().optional() });

export const date = defineFieldType({
  options,
  codec: ({ format = DEFAULT_DATE_FORMAT, locale }) => dateCodec(format, locale, false),
});

export const dateNanos = defineFieldType({
  options,
  codec: ({ format = DEFAULT_NANOS_FORMAT, locale }) => dateCodec(format, locale, true),
});
