import type { IndexReader } from '../segment/reader.ts';
import { pinning } from '../threads/cache.ts';

/** The bytes of each string field's longest value, from the dictionaries alone. Deleted documents count. */
export function longestTerms({ mapping, segments }: IndexReader): Record<string, number> {
  const strings = [...mapping.fields.values()].filter(({ codec }) => codec.storage === 'term');
  const longestIn = (column: string) => {
    let longest = 0;
    for (const segment of segments.filter(({ directory }) => directory.has(column))) {
      pinning(() => {
        const { starts } = segment.storedDictionary(column);
        for (let at = 1; at < starts.length; at++) longest = Math.max(longest, starts[at] - starts[at - 1]);
      });
    }
    return longest;
  };
  return Object.fromEntries(strings.map(({ name, column }) => [name, longestIn(column)]));
}
