import { EngineError } from './errors.ts';

const MiB = 2 ** 20;

/** Every limit on input, with the words that name it in a refusal and in `docs/limits.md`. */
export const LIMITS = {
  requestBytes: { most: 100 * MiB, of: 'bytes in a request' },
  requestDepth: { most: 1000, of: 'levels in the JSON of a request' },
  bulkActions: { most: 1_000_000, of: 'actions in a bulk request' },
  buckets: { most: 65_536, of: 'buckets in an answer' },
  answerValues: { most: 5_000_000, of: 'values in the aggregations of an answer' },
  resultWindow: { most: 10_000, of: 'hits in from + size' },
  queryDepth: { most: 100, of: 'levels in a query' },
  aggregationDepth: { most: 50, of: 'levels of aggregations' },
  documentDepth: { most: 100, of: 'levels in a document' },
  fields: { most: 20_000, of: 'fields in an index' },
  recordBytes: { most: 64 * MiB, of: 'bytes in one record' },
  clauses: { most: 4096, of: 'clauses in a query' },
  termsInQuery: { most: 65_536, of: 'values in a terms query' },
  searchLength: { most: 100_000, of: 'characters in a search string' },
  patternLength: { most: 1000, of: 'characters in a pattern' },
  analyzedTokens: { most: 10_000, of: 'tokens in an answer from _analyze' },
  scriptLength: { most: 65_535, of: 'characters in a script' },
  scriptDepth: { most: 500, of: 'levels in a script' },
  scriptSteps: { most: 50_000_000, of: 'steps in one run of a script' },
  scriptText: { most: 16 * MiB, of: 'characters in a string that a script makes' },
  scriptDigits: { most: 2000, of: 'digits in a BigDecimal' },
  scriptMemory: { most: 512 * MiB, of: 'bytes of memory for a script' },
  scriptedValues: { most: 8192 * 1000, of: 'values from a script for 8,192 documents' },
  emittedValues: { most: 100, of: 'values from a runtime field for one document' },
  openScrolls: { most: 500, of: 'open scrolls and points in time' },
  queuedSearches: { most: 1000, of: 'searches waiting to run' },
} as const;

/** Those that Elasticsearch has its own name for. Clients wait and try again after a 429. */
const REFUSALS: Partial<Record<keyof typeof LIMITS, [status: number, type: string]>> = {
  buckets: [400, 'too_many_buckets_exception'],
  openScrolls: [429, 'too_many_scroll_contexts_exception'],
  queuedSearches: [429, 'es_rejected_execution_exception'],
};

export class LimitError extends EngineError {}

/** Refuses, by name, an amount that is past its limit. */
export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  const { most, of } = LIMITS[limit];
  if (amount <= most) return;
  const [status, type] = REFUSALS[limit] ?? [400, 'illegal_argument_exception'];
  throw new LimitError(status, type, `the limit is ${most.toLocaleString('en')} ${of}, and this needs more`);
}
