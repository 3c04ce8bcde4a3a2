import { describe, expect, test } from 'vitest';
import { arcDistance, parseDistance, planeDistance } from '../../../engine/mapping/geo/distance.ts';
import {
  decodeLatitude,
  decodeLongitude,
  encodeLatitude,
  encodeLongitude,
} from '../../../engine/mapping/geo/encoding.ts';
import { normalizeGeoPoint, parseGeoPoint } from '../../../engine/mapping/geo/point.ts';
import { formatIp, parseCidr, parseIp } from '../../../engine/mapping/ip.ts';
import { murmur3Long, shardOf } from '../../../engine/mapping/murmur3.ts';
import { javaDouble, javaFloat, numberFormat } from '../../../engine/mapping/number-format.ts';
import { geohash, geohashBounds, tileBounds, tileX, tileY } from '../../../engine/protocol/cells.ts';

describe('numbers', () => {
  test.each([
    ['#,##0.00', -1234567.891, '-1,234,567.89'],
    ['0.00', 0.125, '0.12'],
    ['0.00', 0.135, '0.14'],
    ['0.00', 1.005, '1.00'],
    ['0.00', -0.001, '-0.00'],
    ['0', 2.5, '2'],
    ['0', 0.5, '0'],
    ['0.000', 999.9996, '1000.000'],
    ['#.##', 0.5, '0.5'],
    ['#.00', 0.5, '.50'],
    ['000', 7, '007'],
    ['0.0%', 0.125, '12.5%'],
    ['0‰', 0.125, '125‰'],
    ['0.###E0', 0.00125, '1.25E-3'],
    ['##0.#E0', 0.125, '125E-3'],
    ['$#,##0.00;($#)', -1234.5, '($1,234.50)'],
    ["'#'0 o''clock", 5, "#5 o'clock"],
    ['#,###', 9_223_372_036_854_775_807n, '9,223,372,036,854,775,807'],
  ])('%s writes %s as %s', (pattern, value, expected) => {
    expect(numberFormat(pattern).format(value)).toBe(expected);
  });

  test('a format reads what it writes, and nothing else', () => {
    const money = numberFormat('$#,##0.00;($#)');
    expect(['$1,234.50', '($2)', '12', '$'].map((text) => money.parse(text))).toEqual([
      1234.5,
      -2,
      undefined,
      undefined,
    ]);
    expect(numberFormat('0%').parse('-25%')).toBe(-0.25);
  });

  test.each(['0.0.0', '0#', '#,', "'0"])('the pattern %s is refused', (pattern) => {
    expect(() => numberFormat(pattern)).toThrow('invalid number format');
  });

  test('doubles and floats are written as Java writes them', () => {
    const doubles = [50, 1e7, 9_999_999, 0.001, 0.0001, -0, -1.5e300, -Infinity].map(javaDouble);
    expect(doubles.join(' ')).toBe('50.0 1.0E7 9999999.0 0.001 1.0E-4 -0.0 -1.5E300 -Infinity');
    expect([0.1, 1 / 3, 1e10].map(javaFloat)).toEqual(['0.1', '0.33333334', '1.0E10']);
  });
});

describe('addresses', () => {
  test.each([
    ['10.0.255.1', '10.0.255.1'],
    ['::ffff:1.2.3.4', '1.2.3.4'],
    ['::1.2.3.4', '::102:304'],
    ['2001:0DB8:0:0:1:0:0:1', '2001:db8::1:0:0:1'],
    ['1:0:2:3:4:5:6:7', '1:0:2:3:4:5:6:7'],
    ['fe80::1%eth0', 'fe80::1'],
    ['::', '::'],
  ])('%s is written %s', (text, expected) => expect(formatIp(parseIp(text))).toBe(expected));

  test.each([
    '',
    '1.2.3',
    '1.2.3.4.5',
    '1.2.3.256',
    '01.2.3.4',
    '1..2.3',
    ' 1.2.3.4',
    '1::2::3',
    ':::',
    '1:2:3',
    '::12345',
  ])('[%s] is no address', (text) => expect(parseIp(text)).toBeUndefined());

  test('a block runs from its first address to its last', () => {
    const ends = (text) => Object.values(parseCidr(text) ?? {}).map(formatIp);
    expect(ends('10.1.2.3/12')).toEqual(['10.0.0.0', '10.15.255.255']);
    expect(ends('2001:db8::/112')).toEqual(['2001:db8::', '2001:db8::ffff']);
    expect(ends('10.0.0.0/33')).toEqual([]);
  });
});

describe('places', () => {
  test.each([
    [{ lat: 41.12, lon: '-71.34' }],
    ['41.12, -71.34'],
    [[-71.34, 41.12, 30]],
    ['POINT (-71.34 41.12)'],
    [{ type: 'Point', coordinates: [-71.34, 41.12] }],
    ['drm3btev3e86'],
  ])('%j is a point', (value) => {
    expect(parseGeoPoint(value)).toEqual({ lat: expect.closeTo(41.12, 5), lon: expect.closeTo(-71.34, 5) });
  });

  test.each([
    ['91,0'],
    [[181, 0]],
    ['1,'],
    [{ lat: 1 }],
    [{ lat: 1, lon: 2, name: 'x' }],
    ['a place'],
    [true],
  ])('%j is refused', (value) => expect(() => parseGeoPoint(value)).toThrow(/geo_point|illegal/));

  test('a point past a pole comes down the other side', () => {
    expect(normalizeGeoPoint({ lat: 100, lon: 10 })).toEqual({ lat: 80, lon: -170 });
  });

  test('coordinates round down to 32 bits', () => {
    expect(decodeLatitude(encodeLatitude(41.12))).toBe(41.1199999647215);
    expect(decodeLongitude(encodeLongitude(-71.34))).toBe(-71.34000004269183);
    expect([encodeLatitude(90), encodeLongitude(-180)]).toEqual([2 ** 31 - 1, -(2 ** 31)]);
  });

  test('distances are metres', () => {
    expect(['1.5km', '2 mi', '1nmi', '7', 7].map((text) => parseDistance(text))).toEqual([
      1500, 3218.688, 1852, 7, 7,
    ]);
    expect(() => parseDistance('3 parsecs')).toThrow('unknown distance unit');
    expect(arcDistance(0, 0, 90, 0)).toBeCloseTo(10_007_557.18, 1);
    expect(planeDistance(60, 0, 60, 0.01)).toBeCloseTo(arcDistance(60, 0, 60, 0.01), 3);
  });

  test('cells have their well-known names and bounds', () => {
    expect(geohash(57.64911, 10.40744, 11)).toBe('u4pruydqqvj');
    expect(geohashBounds('u')).toEqual({ south: 45, north: 90, west: 0, east: 45 });
    expect([tileX(4.9, 8), tileY(52.37, 8), tileY(90, 8), tileY(-90, 8)]).toEqual([131, 84, 0, 255]);
    expect(tileBounds('1/1/0')).toEqual({ south: 0, north: expect.closeTo(85.0511, 4), west: 0, east: 180 });
    expect(tileBounds('1/2/0')).toBeUndefined();
  });
});

describe('hashes', () => {
  test('documents go to the shards that a cluster chooses', () => {
    expect(['1', '2', '3', 'abc', '東京', 'user-42'].map((id) => shardOf(id, 5))).toEqual([4, 3, 0, 4, 0, 1]);
  });

  test('a murmur3 field holds the first half of the 128-bit hash', () => {
    expect(murmur3Long('hello')).toBe(BigInt.asIntN(64, 0xcbd8a7b341bd9b02n));
  });
});
