import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RawJson } from '../../../engine/cluster/raw-json.ts';

test('the values taken from JSON text are those that a parser finds', async () => {
  const property = fc.property(
    fc.jsonValue(),
    fc.array(fc.jsonValue()),
    fc.nat(2),
    (skipped, items, indent) => {
      const text = JSON.stringify({ skipped, items, last: 1 }, undefined, indent);
      const json = new RawJson(Buffer.from(text));
      const found = { items: [] as unknown[], last: 0 };
      json.members((key) => {
        if (key === 'items') json.items(() => found.items.push(json.parse()));
        if (key === 'last') found.last = json.parse();
      });
      expect(found).toEqual({ items: JSON.parse(text).items, last: 1 });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
