import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TermBuilder } from '../../../engine/columns/builders.ts';
import { termAt, termCount } from '../../../engine/columns/dictionary.ts';

// Zeros, and bytes that read as NaN or as -0, are where comparing by words could go wrong.
const term = fc.tuple(
  fc.constantFrom(0, 7, 8, 11),
  fc.array(fc.constantFrom(0, 0x80, 0xff, 97), { maxLength: 9 }),
);
const terms = fc.array(
  term.map(([shared, rest]) => Buffer.from([...Buffer.alloc(shared), ...rest])),
  { minLength: 1, maxLength: 600, size: 'max' },
);

test('terms that are queued or added one by one come back from a dictionary in byte order', async () => {
  const property = fc.property(terms, (all) => {
    const [source, builder] = [Buffer.concat(all), new TermBuilder()];
    let start = 0;
    for (const [row, { length }] of all.entries())
      builder[row % 200 === 199 ? 'add' : 'queue'](row, source, start, (start += length));
    const { column, dictionary } = builder.finish(all.length);
    const hexAt = (ordinal) => termAt(dictionary, ordinal).toString('hex');
    const expected = all.map((bytes) => bytes.toString('hex'));
    expect(Array.from(column.codes, hexAt)).toEqual(expected);
    expect(Array.from({ length: termCount(dictionary) }, (_, ordinal) => hexAt(ordinal))).toEqual(
      [...new Set(expected)].sort(),
    );
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});
