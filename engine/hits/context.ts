import type { Findings } from '../query/query.ts';
import type { Segment, SegmentIndex } from '../segment/segment.ts';
import type { ValuesContext } from '../values/values.ts';

/** What hits are ranked and fetched among: a search's documents, a bucket's, or the inner hits of one hit. */
export interface HitsContext extends ValuesContext {
  /** What the query that found them says about them. */
  readonly findings: (index: SegmentIndex) => Findings;
  /** Whether every match in the segment is known to have the same score. */
  readonly scoresEvenly?: (segment: Segment) => boolean;
  /** A score that no match in the segment passes. */
  readonly bestScore?: (segment: Segment) => number;
}
