import { javaFloat } from '../mapping/number-format.ts';
import type { JsonObject } from '../protocol/json.ts';
import { idOf, routingOf } from '../segment/identity.ts';
import type { Segment } from '../segment/segment.ts';
import { SourceReader } from '../segment/source.ts';
import { pinning } from '../threads/cache.ts';
import type { RankedDoc } from './top-docs.ts';

/** A 32-bit score with no more digits than it has. */
export const showScore = (score: number) => Number(javaFloat(score));

/** Reads the hits of one page, segment by segment. */
export function fetchHits(
  docs: readonly RankedDoc[],
  segments: readonly Segment[],
  withSource: boolean,
): JsonObject[] {
  const hits: JsonObject[] = [];
  for (const [place, own] of Map.groupBy(docs.entries(), ([, doc]) => doc.segment)) {
    const segment = segments[place];
    pinning(() => {
      const source = withSource ? new SourceReader(segment) : undefined;
      for (const [at, { row, score }] of own) {
        hits[at] = {
          _index: segment.index.name,
          _id: idOf(segment, row),
          _score: showScore(score),
          _routing: routingOf(segment, row),
          _source: source?.read(row),
        };
      }
    });
  }
  return hits;
}
