import type { CompiledScript, Value } from '../script/compile.ts';
import type { ContextCalls } from '../script/contexts.ts';
import type { Segment } from '../segment/segment.ts';
import { whilePinned } from '../threads/cache.ts';
import type { Batch } from './batch.ts';
import { NumberDecoder } from './entries.ts';
import type { Listed } from './interned.ts';
import { KeyResolver } from './keys.ts';
import { scriptDocuments, type SegmentDocuments } from './script-documents.ts';
import type { Values, ValuesContext } from './values.ts';

/** A script about to run on a batch. */
export interface Runs {
  /** One entry for each run: for each document, or for each of its values. */
  readonly batch: Batch;
  /** Whether a document may have several runs. */
  readonly multi: boolean;
  /** The result of one run: a value, a list of values, or null. */
  readonly result: (run: number) => Value;
  /** Writes the results of as many runs from the first as give one number each, and counts them. */
  readonly fill?: (numbers: Float64Array) => number;
}

export type Producer = (batch: Batch) => Runs | undefined;

type Run = ContextCalls['value'];

const MOST_REMEMBERED = 2 ** 16;

/** Runs a script once for each distinct `_value`, for as long as it reads nothing else of a document. */
function rememberingValues(run: Run, documents: SegmentDocuments): Run {
  const results = new Map<unknown, Value>();
  return (row, score, value) => {
    if (!documents.unread || results.size > MOST_REMEMBERED) return run(row, score, value);
    return results.get(value) ?? results.set(value, run(row, score, value)).get(value)!;
  };
}

/** Runs an aggregation's script on each document or, given `inner`, on each of its values as a `wanted`. */
export function valueScript(
  script: CompiledScript<'value'>,
  inner: Values | undefined,
  wanted: 'String' | 'long' | 'double',
  context: ValuesContext,
): Producer {
  const valueType = inner && (inner.numbers ? wanted : 'String');
  const runnerFor = whilePinned((segment: Segment) => {
    const documents = scriptDocuments(segment, context.nestedPath);
    const runner = script.runner({ documents, valueType, bareNumbers: wanted !== 'String' });
    const [run, fill] = [runner.run as Run, runner.fill];
    if (script.varies) return { run, fill };
    if (valueType === 'String') return { run: rememberingValues(run, documents), fill };
    return { run: inner ? run : documents.remembering((row) => run(row, 0, null)), fill };
  });
  const list = inner && (valueType === 'String' ? textsOf(inner) : numbersOf(inner, wanted === 'long'));
  return (whole) => {
    const listed = list ? list(whole) : { batch: whole, multi: false, values: undefined };
    if (!listed) return undefined;
    const { batch, multi, values } = listed;
    const { run, fill } = runnerFor(batch.segment);
    const scores = script.uses('_score') ? context.scores(batch) : undefined;
    return {
      batch,
      multi,
      result: (at) => run(batch.docs[at], scores ? scores[at] : 0, values ? values[at] : null),
      fill:
        values || !script.uses('_value') ? (numbers) => fill(numbers, batch.docs, scores, values) : undefined,
    };
  };
}

function numbersOf(values: Values, whole: boolean): (batch: Batch) => Listed<number> | undefined {
  const decoder = new NumberDecoder();
  return (batch) => {
    const entries = values.entries(batch);
    if (!entries) return undefined;
    const numbers = decoder.decode(entries);
    return { batch: entries, multi: entries.multi, values: whole ? numbers.map(Math.trunc) : numbers };
  };
}

function textsOf(values: Values): (batch: Batch) => Listed<string> | undefined {
  const [keys, resolver, texts] = [values.keys(), new KeyResolver(), new Map<number, string>()];
  const textFor = (key: number) => texts.get(key) ?? texts.set(key, String(keys.value(key))).get(key)!;
  return (batch) => {
    const keyed = keys.read(batch);
    const resolved = keyed && resolver.resolve(keyed);
    if (!resolved) return undefined;
    if (texts.size > MOST_REMEMBERED) texts.clear();
    const listed: string[] = [];
    for (const key of resolved.codes) listed.push(textFor(key));
    return { batch: resolved, multi: values.extent?.multi ?? true, values: listed };
  };
}
