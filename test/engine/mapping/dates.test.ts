import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  civilDate,
  DAY,
  dayOfWeek,
  epochDay,
  HOUR,
  weekDate,
} from '../../../engine/mapping/dates/calendar.ts';
import { parseDuration, parseSignedDuration } from '../../../engine/mapping/dates/duration.ts';
import { dateFormat } from '../../../engine/mapping/dates/format.ts';
import { parseDateMath } from '../../../engine/mapping/dates/math.ts';
import { calendarRounding, fixedRounding } from '../../../engine/mapping/dates/rounding.ts';
import { timeZone, UTC } from '../../../engine/mapping/dates/zone.ts';

const seeded = { seed: 7, numRuns: 300 };
const instants = fc.integer({ min: -4e12, max: 5e12 });
const zoneIds = fc.constantFrom(
  'America/New_York',
  'America/Sao_Paulo',
  'Australia/Lord_Howe',
  'Pacific/Apia',
  '+05:45',
);
const at = Date.parse;

describe('the calendar and zones', () => {
  test('days, weekdays and ISO weeks agree with Temporal', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: -2e6, max: 2e6 }), (days) => {
        const date = new Temporal.PlainDate(1970, 1, 1).add({ days });
        expect(civilDate(days)).toEqual({ year: date.year, month: date.month, day: date.day });
        expect(epochDay(date.year, date.month, date.day)).toBe(days);
        expect(dayOfWeek(days)).toBe(date.dayOfWeek);
        expect(weekDate(days)).toEqual({ year: date.yearOfWeek, week: date.weekOfYear });
      }),
      seeded,
    );
  });

  test('offsets and local times agree with Temporal', async () => {
    await fc.assert(
      fc.property(instants, zoneIds, (millis, id) => {
        const instant = Temporal.Instant.fromEpochMilliseconds(millis);
        const onThatClock = instant.toZonedDateTimeISO('UTC').toPlainDateTime().toZonedDateTime(id);
        expect(timeZone(id).offsetAt(millis)).toBe(instant.toZonedDateTimeISO(id).offsetNanoseconds / 1e6);
        expect(timeZone(id).toInstant(millis)).toBe(onThatClock.epochMilliseconds);
      }),
      seeded,
    );
  });

  test('a skipped time moves on, and a repeated time is its first occurrence', () => {
    const paris = timeZone('Europe/Paris');
    expect(paris.toInstant(at('2020-03-29T02:30Z'))).toBe(at('2020-03-29T03:30+02:00'));
    expect(paris.toInstant(at('2020-10-25T02:30Z'))).toBe(at('2020-10-25T02:30+02:00'));
  });

  test('offsets are read in every spelling', () => {
    const hours = ['+01:00', '-0800', '+1', 'Z', 'UTC', 'GMT+2', 'Etc/GMT+3'].map(
      (id) => timeZone(id).fixedOffset,
    );
    expect(hours).toEqual([1, -8, 1, 0, 0, 2, -3].map((count) => count * HOUR));
  });

  test.each(['Mars/Olympus', '+19:00', '', '2020-01-01T00:00Z'])('the zone [%s] is refused', (id) => {
    expect(() => timeZone(id)).toThrow('unknown time zone');
  });
});

describe('date formats', () => {
  test.each([
    [undefined, '2020', '2020-01-01T00:00Z'],
    [undefined, '20200', '1970-01-01T00:00:20.200Z'],
    [undefined, '2020-01-01T10:00:00,5+0130', '2020-01-01T08:30:00.500Z'],
    [undefined, '2020-01-01T10:00:00Europe/Paris', '2020-01-01T09:00Z'],
    ['dateOptionalTime', '2020-1-2T3:04', '2020-01-02T03:04Z'],
    ['epoch_second', '-1.5', '1969-12-31T23:59:58.500Z'],
    ['week_date', '2020-W53-5', '2021-01-01T00:00Z'],
    ['basic_ordinal_date', '2020366', '2020-12-31T00:00Z'],
    ['yyyyMMddHHmmssSSS', '20200301000203040', '2020-03-01T00:02:03.040Z'],
    ['dd/MMM/yyyy:HH:mm:ss Z', '10/Oct/2000:13:55:36 -0700', '2000-10-10T20:55:36Z'],
    ['EEE MMM ppd HH:mm:ss z yyyy', 'Sun Mar  1 12:00:00 PST 2020', '2020-03-01T20:00Z'],
    ['M/d/yy h:mm a', '3/1/20 12:05 AM', '2020-03-01T00:05Z'],
    ['yyyy-MM-dd[ HH:mm]||dd.MM.yyyy', '02.03.2020', '2020-03-02T00:00Z'],
    ['YYYY-MM-dd', '2020-12-30', '2020-12-30T00:00Z'],
  ])('%s reads %s', (pattern, text, expected) => {
    expect(dateFormat(pattern).parse(text)).toBe(at(expected));
  });

  test.each([
    '',
    '2020-1-1',
    '2021-02-29',
    '2021-02-29T00:00:00Z',
    '2020-01-01T24:00',
    '2020-01-01 10:00',
    '1e3',
  ])('the default format does not read [%s]', (text) => expect(dateFormat().parse(text)).toBeUndefined());

  test.each([
    ['strict_date_optional_time', '2021-01-01T01:00:00.000+01:00'],
    ['basic_date_time_no_millis', '20210101T010000+01:00'],
    ['weekyear_week', '2020-W53'],
    ['YYYY-ww', '2021-01'],
    ["EEEE, MMMM d ''yy 'at' h a", "Friday, January 1 '21 at 1 AM"],
    ['QQQ DDD X XX xxx O VV', 'Q1 001 +01 +0100 +01:00 GMT+1 Europe/Paris'],
    ['epoch_second', '1609459200'],
  ])('%s writes %s', (pattern, expected) => {
    expect(dateFormat(pattern).format(at('2021-01-01T00:00Z'), timeZone('Europe/Paris'))).toBe(expected);
  });

  test('the default format writes and reads what Date does', async () => {
    await fc.assert(
      fc.property(instants, (millis) => {
        const text = new Date(millis).toISOString();
        expect(dateFormat().format(millis)).toBe(text);
        expect(dateFormat().parse(text)).toBe(millis);
        expect(dateFormat().parse(text.replace('Z', '+01:00'))).toBe(millis - HOUR);
      }),
      seeded,
    );
  });

  test('the shortcut for whole timestamps reads what the general pattern does', async () => {
    const zone = timeZone('Europe/Paris');
    const texts = fc.stringMatching(
      /^20[02]\d-[01]\d-[0-3]\dT[0-2]\d:[056]\d:[056]\d(\.\d{0,10})?(Z|[+-][01]\d:[036]0)?$/,
    );
    await fc.assert(
      fc.property(texts, (text) => {
        expect(dateFormat().parseNanos(text, { zone })).toBe(
          dateFormat('iso8601').parseNanos(text, { zone }),
        );
      }),
      { ...seeded, numRuns: 2000 },
    );
  });

  test('nanoseconds survive', () => {
    const format = dateFormat('strict_date_optional_time_nanos||epoch_millis');
    expect(format.parseNanos('2020-01-01T00:00:00.123456789Z')).toBe(1_577_836_800_123_456_789n);
    expect(format.parseNanos('1577836800123.4567')).toBe(1_577_836_800_123_456_700n);
    expect(format.formatNanos(1_577_836_800_123_456_700n)).toBe('2020-01-01T00:00:00.1234567Z');
  });

  test('a locale gives the names of months', () => {
    expect(dateFormat('d. MMMM yyyy', 'de').parse('3. März 2020')).toBe(at('2020-03-03T00:00Z'));
  });

  test.each(['yyyy-MM-ddTHH', "yyyy'", 'yyyy]', 'yyyy||', 'strict_nonsense'])(
    'the pattern %s is refused',
    (pattern) => {
      expect(() => dateFormat(pattern)).toThrow('invalid date format');
    },
  );
});

describe('date math and durations', () => {
  const options = { format: dateFormat(), now: at('2020-03-29T12:34:56Z'), zone: timeZone('Europe/Paris') };

  test.each([
    ['now-1d', false, '2020-03-28T13:34:56Z'],
    ['now-24h', false, '2020-03-28T12:34:56Z'],
    ['now/d', true, '2020-03-29T21:59:59.999Z'],
    ['now/w', false, '2020-03-22T23:00Z'],
    ['2020-01-31||+1M', true, '2020-02-28T23:00Z'],
    ['2020-01', true, '2020-01-01T22:59:59.999Z'],
    ['2020-10-25T02:30+01:00||/h', false, '2020-10-25T01:00Z'],
  ])('%s, rounding up %s, is %s', (text, roundUp, expected) => {
    expect(parseDateMath(text, { ...options, roundUp })).toBe(at(expected));
  });

  test.each([
    ['soon', 'failed to parse date field [soon] with format [strict_date_optional_time||epoch_millis]'],
    ['now-1', 'truncated'],
    ['now-1x', 'unit [x]'],
    ['now/2d', 'single unit'],
    ['now+99999999999y', 'out of range'],
  ])('%s is refused', (text, reason) => expect(() => parseDateMath(text, options)).toThrow(reason));

  test('a duration is a whole number of one unit', () => {
    expect(['30s', '500ms', '2H', '1500micros', '-1'].map(parseDuration)).toEqual([
      30_000,
      500,
      2 * HOUR,
      1.5,
      -1,
    ]);
    expect(['-6h', '+1d'].map(parseSignedDuration)).toEqual([-6 * HOUR, DAY]);
    expect(() => parseDuration('1.5h')).toThrow('fractional');
    for (const text of ['1M', '1w', '10', '-5s']) expect(() => parseDuration(text)).toThrow(`[${text}]`);
  });
});

describe('rounding', () => {
  test.each([
    ['America/Sao_Paulo', 'day', '2017-10-14T03:00Z', '2017-10-15T03:00Z', '2017-10-16T02:00Z'],
    ['America/Havana', '1d', '2020-10-31T04:00Z', '2020-11-01T04:00Z', '2020-11-02T05:00Z'],
    ['Pacific/Apia', '1d', '2011-12-29T10:00Z', '2011-12-30T10:00Z', '2011-12-31T10:00Z'],
    ['America/New_York', '1h', '2020-11-01T05:00Z', '2020-11-01T06:00Z', '2020-11-01T07:00Z'],
    ['Australia/Lord_Howe', '1h', '2020-04-04T14:00Z', '2020-04-04T15:30Z', '2020-04-04T16:30Z'],
    ['Z', 'quarter', '1969-10-01T00:00Z', '1970-01-01T00:00Z', '1970-04-01T00:00Z'],
    ['America/New_York', 2 * HOUR, '2020-03-08T05:00Z', '2020-03-08T07:00Z', '2020-03-08T08:00Z'],
  ])('in %s, buckets of %s follow the clock', (id, interval, ...texts) => {
    const zone = timeZone(id);
    const rounding =
      typeof interval === 'number' ? fixedRounding(interval, zone) : calendarRounding(interval, zone);
    const [first, second, third] = texts.map((text) => at(text));
    expect([rounding.next(first), rounding.next(second)]).toEqual([second, third]);
    expect([second - 1, second, third - 1].map((millis) => rounding.round(millis))).toEqual([
      first,
      second,
      second,
    ]);
  });

  test('near a change of offset, buckets still tile time, and a uniform step is never claimed wrongly', async () => {
    const intervals = fc.constantFrom('1h', '1d', '1w', '1M', 0.25 * HOUR, 1.5 * HOUR, 7 * HOUR, DAY);
    const near = fc.integer({ min: -DAY, max: DAY });
    await fc.assert(
      fc.property(
        fc.integer({ min: 1e12, max: 1.5e12 }),
        near,
        zoneIds,
        intervals,
        (from, distance, id, interval) => {
          const zone = timeZone(id);
          const millis = Math.min(zone.spanAt(from).end, 2e12) + distance;
          const rounding = (typeof interval === 'number' ? fixedRounding : calendarRounding)(
            interval,
            zone,
            HOUR,
          );
          const key = rounding.round(millis);
          expect(key <= millis && millis < rounding.next(key)).toBe(true);
          expect([rounding.round(key), rounding.round(rounding.next(key) - 1)]).toEqual([key, key]);
          const uniform = rounding.uniformOver(millis - DAY, millis);
          expect(uniform ? millis - ((millis - uniform.origin) % uniform.step) : key).toBe(key);
        },
      ),
      { ...seeded, numRuns: 2000 },
    );
  });

  test('hours stay uniform under daylight saving, and days do not', () => {
    const year = [at('2020-01-01T00:30Z'), at('2021-01-01T00:00Z')];
    const paris = timeZone('Europe/Paris');
    expect(calendarRounding('hour', paris).uniformOver(...year)).toEqual({
      origin: at('2020-01-01'),
      step: HOUR,
    });
    expect(calendarRounding('day', paris).uniformOver(...year)).toBeUndefined();
  });

  test('a multiple of a calendar unit, and an empty interval, are refused', () => {
    expect(() => calendarRounding('2d', UTC)).toThrow('fixed_interval');
    expect(() => fixedRounding(0, UTC)).toThrow('zero or negative');
  });
});
