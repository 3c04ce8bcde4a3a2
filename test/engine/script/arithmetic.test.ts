import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { narrowInteger } from '../../../engine/protocol/json.ts';
import { execute } from './scripts.ts';

const EXACT = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

/** Small ones, and ones around the sizes at which a double or a long stops being exact. */
const long = fc
  .tuple(
    fc.constantFrom(0n, 2n ** 26n, 2n ** 31n, 2n ** 52n, 2n ** 53n, 2n ** 63n),
    fc.integer({ min: -9, max: 9 }),
    fc.boolean(),
  )
  .map(([size, offset, negative]) => BigInt.asIntN(64, (negative ? -size : size) + BigInt(offset)));

test('arithmetic on longs is exact and wraps, whether their type is known or not', async () => {
  const property = fc.property(
    long,
    long.filter(Boolean),
    fc.constantFrom(...Object.keys(EXACT)),
    (a, b, operator) => {
      const source = `long a = params.a; long b = params.b; def c; c = a; [a ${operator} b, c ${operator} b]`;
      const expected = BigInt.asIntN(64, EXACT[operator](a, b));
      expect(execute(source, { a: narrowInteger(a), b: narrowInteger(b) })).toBe(
        `[${expected}, ${expected}]`,
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
