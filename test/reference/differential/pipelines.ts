import type { Random } from '../../../engine/api/samples/random.ts';
import { some } from './documents.ts';

const GAPS = { gap_policy: ['insert_zeros'] };
const MOVING = [
  'max(values)',
  'sum(values)',
  'unweightedAvg(values)',
  'linearWeightedAvg(values)',
  'ewma(values, 0.3)',
];

function reading(random: Random, paths: string[]) {
  return { buckets_path: random.pick(paths), ...some(random, { ...GAPS, format: ['0.0'] }) };
}

/** Perhaps a pipeline for the buckets of `node`, which reads some of `paths`. */
export function pipelinesUnder(random: Random, node, paths: string[]) {
  const variables = { buckets_path: { x: random.pick(paths), y: random.pick(paths) }, ...some(random, GAPS) };
  const sort = [{ [random.pick(paths)]: random.pick(['asc', 'desc']) }];
  const anywhere = [
    { bucket_script: { ...variables, script: 'params.x * 2 - params.y' } },
    { bucket_selector: { ...variables, script: 'params.x > 2' } },
    { bucket_sort: { sort, ...some(random, GAPS) } },
    { bucket_sort: { size: 2, ...some(random, { from: [1] }) } },
  ];
  const alongSteps = [
    {
      derivative: {
        ...reading(random, paths),
        ...some(random, node.date_histogram && !node.date_histogram.order ? { unit: ['day', '2h'] } : {}),
      },
    },
    { cumulative_sum: { buckets_path: random.pick(paths) } },
    { serial_diff: { ...reading(random, paths), lag: random.between(1, 3) } },
    {
      moving_fn: {
        ...reading(random, paths),
        window: random.between(1, 4),
        script: `MovingFunctions.${random.pick(MOVING)}`,
        ...some(random, { shift: [1, 2] }),
      },
    },
  ];
  const steps = node.histogram ?? node.date_histogram;
  if (steps && !steps.min_doc_count && random.chance(0.7)) return { p: random.pick(alongSteps) };
  return random.chance(0.3) ? { p: random.pick(anywhere) } : {};
}

/** Perhaps a pipeline that sums up the buckets of `node`, whose name is `name`. */
export function pipelinesBeside(random: Random, name: string, node, paths: string[]) {
  if (node.composite || random.chance(0.7)) return {};
  const kind = random.pick(['avg', 'min', 'max', 'sum', 'stats', 'extended_stats', 'percentiles']);
  const options = reading(
    random,
    paths.map((path) => `${name}>${path}`),
  );
  return { [`of_${name}`]: { [`${kind}_bucket`]: options } };
}
