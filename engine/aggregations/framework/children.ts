import { at } from '../../protocol/errors.ts';
import { compileQuery } from '../../query/compile.ts';
import { checkpoint } from '../../threads/cancel.ts';
import type { Batch } from '../../values/batch.ts';
import type { AnswerSize } from './answer-size.ts';
import type { Answers } from './answer.ts';
import type { AggregationContext, AggregationNode, Collector, Surroundings } from './kind.ts';

export interface Child {
  readonly node: AggregationNode;
  readonly collector: Collector;
}

/** Shared by all the buckets that have no children, not even a pipeline that would add to it. */
const NO_ANSWERS: Answers = new Map();

/** The collectors of sibling nodes, driven as one. */
export class Children {
  readonly list: readonly Child[];
  readonly #size: AnswerSize;
  readonly #isLeaf: boolean;

  constructor(nodes: readonly AggregationNode[], surroundings: Surroundings) {
    this.#size = surroundings.pass.answerSize;
    this.#isLeaf = nodes.length === 0 && !surroundings.parent?.node.children.length;
    this.list = nodes.flatMap((node) => {
      checkpoint();
      const context: AggregationContext = {
        ...surroundings,
        node,
        compile: (query, steps) => compileQuery(query, [...node.path, ...steps], surroundings).open,
      };
      const collector = at(node.path, () => node.kind.collector?.(node.options, context));
      return collector ? [{ node, collector }] : [];
    });
  }

  grow(owners: number): void {
    for (const { collector } of this.list) collector.grow(owners);
  }

  collect(batch: Batch): void {
    // One block of documents may pass here thousands of times, or on to thousands of children.
    checkpoint();
    for (const { collector } of this.list) {
      collector.collect(batch);
      checkpoint();
    }
  }

  states(): unknown[] {
    return this.list.map(({ collector }) => collector.state());
  }

  merge(states: readonly unknown[], owners: Int32Array): void {
    for (const [place, { collector }] of this.list.entries()) collector.merge(states[place], owners);
  }

  answers(owner: number): Answers {
    if (this.#isLeaf) return NO_ANSWERS;
    const answers: Answers = new Map();
    for (const { node, collector } of this.list) {
      const {
        body,
        answers: inner,
        buckets,
        keyed,
        typedName = collector.typedName,
      } = collector.result(owner);
      this.#size.add(body);
      answers.set(node.name, {
        node,
        body,
        answers: inner,
        buckets,
        keyed,
        origin: { collector, owner },
        typedName,
      });
    }
    return answers;
  }
}
