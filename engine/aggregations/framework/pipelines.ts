import { at, badRequest } from '../../protocol/errors.ts';
import { AnswerSize } from './answer-size.ts';
import type { Answers, Bucket } from './answer.ts';
import type { AggregationNode, Pipeline } from './kind.ts';

interface Step {
  readonly node: AggregationNode;
  readonly pipeline: Pipeline;
  readonly needs: ReadonlySet<AggregationNode>;
}

/** Runs the pipelines among some sibling nodes, and all below them, on the buckets that hold their answers. */
type Stage = (buckets: Bucket[]) => Bucket[];

export const hasBuckets = ({ kind }: AggregationNode) =>
  kind.role === 'bucket' && kind.shape !== 'single-bucket';

/** Checks every pipeline of a request before anything is searched. The result adds theirs to the merged answers. */
export function planPipelines(nodes: readonly AggregationNode[]): (answers: Answers) => void {
  const stage = planStage(nodes, undefined, new AnswerSize());
  return (answers) => void stage?.([{ body: {}, answers }]);
}

function planStage(
  nodes: readonly AggregationNode[],
  parent: AggregationNode | undefined,
  size: AnswerSize,
): Stage | undefined {
  const below = nodes.flatMap((node) => {
    const stage = planStage(node.children, node, size);
    return stage ? [{ name: node.name, stage }] : [];
  });
  const steps = inOrder(
    nodes.filter(({ kind }) => kind.role.endsWith('pipeline')).map((node) => planStep(node, nodes, parent)),
  );
  if (below.length + steps.length === 0) return undefined;

  return (given) => {
    for (const { name, stage } of below) {
      for (const bucket of given) {
        const answer = bucket.answers.get(name)!;
        if (answer.buckets) answer.buckets = stage(answer.buckets);
        else stage([{ body: answer.body, answers: answer.answers! }]);
      }
    }
    return steps.reduce((buckets, step) => at(step.node.path, () => runStep(step, buckets, size)), given);
  };
}

function planStep(
  node: AggregationNode,
  siblings: readonly AggregationNode[],
  parent: AggregationNode | undefined,
): Step {
  if (node.kind.role === 'parent-pipeline' && !(parent && hasBuckets(parent))) {
    throw badRequest('must stand directly under an aggregation with several buckets', node.path);
  }
  const needs = new Set<AggregationNode>();
  const context = { node, parent, siblings, needs: (sibling: AggregationNode) => needs.add(sibling) };
  return { node, needs, pipeline: at(node.path, () => node.kind.pipeline!(node.options, context)) };
}

/** In the request's order, except that each comes after those that it reads. */
function inOrder(steps: readonly Step[]): Step[] {
  const done = new Set<Step>();
  const visit = (step: Step, waiting: readonly Step[]) => {
    if (waiting.includes(step)) throw badRequest('its [buckets_path] leads back to itself', step.node.path);
    if (done.has(step)) return;
    for (const other of steps) if (step.needs.has(other.node)) visit(other, [...waiting, step]);
    done.add(step);
  };
  for (const step of steps) visit(step, []);
  return [...done];
}

function runStep({ node, pipeline }: Step, given: Bucket[], size: AnswerSize): Bucket[] {
  const buckets = 'onBuckets' in pipeline ? pipeline.onBuckets(given) : given;
  for (const { answers } of buckets) {
    if ('beside' in pipeline) answers.set(node.name, { ...pipeline.beside(answers), node });
    size.add(answers.get(node.name)?.body);
  }
  return buckets;
}
