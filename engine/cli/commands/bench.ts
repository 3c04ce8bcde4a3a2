import { Command, Option } from 'commander';
import type { Endpoint } from '../../cluster/endpoint.ts';
import type { LoadTest } from '../../cluster/load/load-test.ts';
import { splitAddress } from '../../protocol/clusters.ts';
import { withCluster, withClusterFlags, type ClusterFlags } from '../cluster.ts';
import { readText } from '../input.ts';
import { describeLoad } from '../load-report.ts';
import { seconds, wholeNumber } from '../numbers.ts';
import { withSession } from '../session.ts';

interface Flags extends ClusterFlags {
  readonly url?: string;
  readonly concurrency: number;
  readonly duration?: number;
  readonly repeat: number;
  readonly warmUp?: number;
  readonly caches: 'keep' | 'clear';
  readonly terms?: string;
  readonly sorts?: string;
  readonly seed: number;
  readonly writes?: string;
  readonly writeRate: number;
  readonly writeIndex?: string;
  readonly format: 'table' | 'json';
}

export const benchCommand = withClusterFlags(
  new Command('bench')
    .summary('load-test an index')
    .description('Replay search requests against a local index or a cluster, and report how it held up.')
    .argument('<index>', 'a local index, connection:index, or an index on the cluster at --url')
    .argument('<requests>', 'a file with one request a line, or - for standard input')
    .option('--url <url>', "a cluster's address")
    .option('--concurrency <count>', 'searches under way at once', wholeNumber(1, 1000), 1)
    .addOption(
      new Option('--duration <time>', 'how long to measure, such as 30s')
        .argParser(seconds)
        .conflicts('repeat'),
    )
    .option('--repeat <count>', 'how many passes over the requests to measure', wholeNumber(1), 20)
    .option('--warm-up <time>', 'how long to run before measuring (default: two passes)', seconds)
    .addOption(
      new Option('--caches <policy>', 'whether to clear the caches before each search')
        .choices(['keep', 'clear'])
        .default('keep'),
    )
    .option('--terms <file>', 'one search term a line, drawn at random for each {{term}} in a request')
    .option('--sorts <file>', 'one sort a line, in JSON, drawn at random for each request')
    .option('--seed <number>', 'the seed for drawing terms and sorts', wholeNumber(0, 2 ** 32), 1)
    .option('--writes <file>', 'one document a line, written meanwhile and removed afterwards')
    .option('--write-rate <count>', 'documents a second', wholeNumber(1), 1000)
    .option(
      '--write-index <name>',
      'the index to write to; required on a cluster (default: the one searched)',
    )
    .addOption(new Option('--format <format>', 'how to report').choices(['table', 'json']).default('table')),
)
  .addHelpText('after', '\nExample:\n  aggscope bench logs requests.ndjson --concurrency 8 --duration 30s')
  .action(bench);

async function readInputs(path: string, { terms, sorts, writes }: Flags) {
  const { linesOf, parseLines, parseObjects } = await import('../../cluster/load/workload.ts');
  const workload = {
    requests: parseObjects(await readText(path), path),
    terms: terms ? linesOf(await readText(terms)) : [],
    sorts: sorts ? parseLines(await readText(sorts), sorts) : [],
  };
  return { workload, documents: writes ? parseObjects(await readText(writes), writes) : undefined };
}

async function bench(name: string, path: string, flags: Flags): Promise<void> {
  const { runLoadTest } = await import('../../cluster/load/load-test.ts');
  const { clusterMeter, processMeter } = await import('../../cluster/load/usage.ts');
  const { localEndpoint } = await import('../../cluster/endpoint.ts');
  const { connection = flags.url, index = name } = (flags.url ? undefined : splitAddress(name)) ?? {};
  if (connection && flags.writes && !flags.writeIndex) {
    throw new Error('on a cluster, --writes needs --write-index to name the index that may be written to');
  }
  const { workload, documents } = await readInputs(path, flags);

  async function run(endpoint: Endpoint, meter: LoadTest['meter'], signal: AbortSignal): Promise<void> {
    const { concurrency, duration, repeat, warmUp, seed, writeRate: perSecond, writeIndex = index } = flags;
    const report = await runLoadTest({
      place: { endpoint, index },
      length: duration === undefined ? { passes: repeat } : { seconds: duration },
      warmUp: warmUp === undefined ? { passes: 2 } : { seconds: warmUp },
      clearCaches: flags.caches === 'clear',
      writes: documents && { place: { endpoint, index: writeIndex }, documents, perSecond },
      workload,
      meter,
      concurrency,
      seed,
      signal,
    });
    console.log(flags.format === 'json' ? JSON.stringify(report, undefined, 2) : describeLoad(report));
    if (report.errors > 0) process.exitCode = 1;
  }

  if (connection) {
    return withSession(flags, ({ interrupted }) =>
      withCluster(connection, flags, (cluster) => run(cluster, clusterMeter(cluster), interrupted)),
    );
  }
  const meter = processMeter();
  return withSession(flags, ({ engine, interrupted }) => {
    const endpoint = localEndpoint((request) => engine.fetch(request));
    return run(endpoint, meter, interrupted);
  });
}
