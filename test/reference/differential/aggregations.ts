import type { Random } from '../../../engine/api/samples/random.ts';
import { KindMaker } from './aggregation-kinds.ts';
import { pipelinesBeside, pipelinesUnder } from './pipelines.ts';

/** The paths to single numbers among some aggregations. */
function pathsOf(aggs): string[] {
  return Object.entries(aggs).flatMap(([name, { aggs: inner = {}, ...node }]) => {
    const [type] = Object.keys(node);
    if (['min', 'max', 'avg', 'sum', 'value_count', 'cardinality'].includes(type)) return [name];
    if (type === 'stats') return [`${name}.sum`, `${name}.count`];
    if (!['filter', 'missing', 'nested', 'reverse_nested'].includes(type)) return [];
    return [`${name}>_count`, ...pathsOf(inner).map((path) => `${name}>${path}`)];
  });
}

/** A random tree of aggregations, with pipelines, as many as `depth` levels of buckets deep. */
export function aggregations(random: Random, depth: number, scope = '', isTop = true) {
  const maker = new KindMaker(random, scope);
  const aggs = {};
  for (const name of ['a', 'b', 'c'].slice(0, isTop ? 1 : random.between(1, 3))) {
    const role = random.oneOf({ metric: isTop ? 1 : 6, single: depth && 2, buckets: depth && 5 });
    if (role === 'metric') {
      aggs[name] = maker.metric();
    } else if (role === 'single') {
      const [node, path] = maker.single(isTop);
      aggs[name] = { ...node, aggs: aggregations(random, depth - 1, path, false) };
    } else {
      const inner = aggregations(random, random.between(0, depth - 1), scope, false);
      const paths = ['_count', ...pathsOf(inner)];
      const criteria = [...paths, '_key'].map((path) => path.replace('>_count', ''));
      const order = criteria.map((by) => ({ [by]: random.pick(['asc', 'desc']) }));
      const node = maker.buckets(order, isTop);
      // OpenSearch cuts the lists in this kind's buckets before it joins them.
      if (node.auto_date_histogram)
        return { [name]: { ...node, aggs: aggregations(random, 0, scope, false) } };
      aggs[name] = { ...node, aggs: { ...inner, ...pipelinesUnder(random, node, paths) } };
      Object.assign(aggs, pipelinesBeside(random, name, node, paths));
    }
  }
  return aggs;
}
