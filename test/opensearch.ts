import { describe } from 'vitest';

/** The address of a real OpenSearch that tests may write to. `.ci/opensearch start` prints one. */
export const OPENSEARCH_URL = process.env.OPENSEARCH_URL ?? '';

/** Tests that need that server. Without one they are skipped, and say so. */
export function withOpenSearch(name: string, tests: () => void) {
  if (!OPENSEARCH_URL) process.stderr.write(`Skipped, because OPENSEARCH_URL is not set: ${name}\n`);
  describe.skipIf(!OPENSEARCH_URL)(`${name}, with a real OpenSearch`, () => {
    tests();
  });
}

/** An index name that no other run on the same server uses. */
export const scratchIndex = (name: string) => `${name}-${crypto.randomUUID().slice(0, 8)}`;
