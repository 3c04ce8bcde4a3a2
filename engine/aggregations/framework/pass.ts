import { checkLimit } from '../../protocol/limits.ts';
import { AnswerSize } from './answer-size.ts';
import type { AggregationNode } from './kind.ts';

/** What nodes learnt in earlier passes, by their paths. It is cloned to every thread. */
export type Memos = ReadonlyMap<string, unknown>;

const keyOf = (node: AggregationNode) => JSON.stringify(node.path);

/**
 * One run over the documents. A node that learns from the merged result how to do better, such as which terms
 * won, asks for another; this one's answer is then dropped, and its top-level aggregation starts afresh.
 */
export class Pass {
  readonly #memos: Memos;
  readonly #next = new Map<string, unknown>();
  readonly #unfinished = new Set<string>();
  readonly #postponed: { depth: number; work: () => void }[] = [];
  #buckets = 0;
  readonly answerSize = new AnswerSize();
  /** Set by a collector whose answer depends on the order of the documents. One thread then takes them all. */
  inOrder = false;

  constructor(memos: Memos = new Map()) {
    this.#memos = memos;
  }

  recall(node: AggregationNode): unknown {
    return this.#memos.get(keyOf(node));
  }

  /** Asks for another pass, in which the node recalls `memo`. */
  revisit(node: AggregationNode, memo: unknown): void {
    this.#next.set(keyOf(node), memo);
    this.#unfinished.add(node.path[1] as string);
  }

  isUnfinished(top: AggregationNode): boolean {
    return this.#unfinished.has(top.name);
  }

  nextMemos(): Memos {
    return new Map([...this.#memos, ...this.#next]);
  }

  /** Has `settle` run some work that needs the merged state. It must do nothing if nothing was added since it last ran. */
  postpone(node: AggregationNode, work: () => void): void {
    this.#postponed.push({ depth: node.path.length, work });
  }

  /** Does the postponed work, parents' first, since it may feed their children. */
  settle(): void {
    for (const { work } of this.#postponed.toSorted((a, b) => a.depth - b.depth)) work();
  }

  /** Counts buckets against the limit on an answer. Call it before making them. */
  countBuckets(count: number): void {
    checkLimit('buckets', (this.#buckets += count));
  }
}
