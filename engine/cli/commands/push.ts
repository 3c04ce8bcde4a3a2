import { Command, Option } from 'commander';
import { isRemote, type TransferProgress } from '../../protocol/clusters.ts';
import { EngineError } from '../../protocol/errors.ts';
import { withCluster, withClusterFlags, type ClusterFlags } from '../cluster.ts';
import { wholeNumber } from '../numbers.ts';
import { withSession } from '../session.ts';
import { count, printable, startProgressBar } from '../terminal.ts';

interface Flags extends ClusterFlags {
  readonly to: string;
  readonly as?: string;
  readonly shards?: number;
  readonly replace?: boolean;
  readonly resume?: boolean;
  readonly anyway?: boolean;
}

const FLAGS_THAT_HELP = new Map([
  ['resource_already_exists_exception', '--as, --replace or --resume'],
  ['unfit_for_cluster_exception', '--anyway'],
]);

export const pushCommand = withClusterFlags(
  new Command('push')
    .summary('copy an index to a cluster')
    .description(
      'Copy an index to an Elasticsearch or OpenSearch cluster, where the same requests then work.',
    )
    .argument('<index>', 'the local index')
    .requiredOption('--to <url>', "the cluster's address, or the name of a connection saved in the window")
    .option('--as <name>', "the index's name on the cluster (default: the same)")
    .option('--shards <count>', 'how many shards it gets there', wholeNumber(1, 1024))
    .addOption(new Option('--replace', 'delete an index of that name first').conflicts('resume'))
    .option('--resume', 'write into an index of that name, over the documents with the same ids')
    .option('--anyway', 'keep what a cluster cannot index in _source only, rather than stop'),
)
  .addHelpText('after', '\nExample:\n  aggscope push logs --to https://search.example.com:9200 --user ops')
  .action(pushIndex);

async function pushIndex(index: string, flags: Flags): Promise<void> {
  const { localEndpoint } = await import('../../cluster/endpoint.ts');
  const { push } = await import('../../cluster/transfer/push.ts');
  if (isRemote(index)) throw new Error(`[${index}] is on a cluster, and a push starts from a local index`);
  const { as: name = index, shards, anyway } = flags;
  const mode = flags.replace ? 'replace' : flags.resume ? 'resume' : 'create';
  await withCluster(flags.to, flags, (cluster) =>
    withSession(flags, async ({ engine, interrupted: signal }) => {
      const from = { endpoint: localEndpoint((request) => engine.fetch(request)), index };
      const server = await cluster.server();
      const bar = await startProgressBar();
      const onProgress = (event: TransferProgress) => {
        if (event.event === 'progress') bar.update(event.done, event.total, count(event.done, 'document'));
        else console.error(printable(`document [${event.id}] was refused: ${event.reason}`));
      };
      const options = { mode, shards, anyway, server, signal, onProgress } as const;
      const report = await push(from, { endpoint: cluster, index: name }, options)
        .catch(nameTheFlags)
        .finally(() => bar.stop());
      for (const note of report.notes) console.error(printable(note));
      const pushed = `Pushed ${count(report.copied, 'document')} to ${name} on ${cluster.name}`;
      console.log(`${pushed} in ${(report.millis / 1000).toFixed(1)} s (${report.refused} refused).`);
      if (report.refused > 0) process.exitCode = 1;
    }),
  );
}

function nameTheFlags(cause: unknown): never {
  const { type, message } = EngineError.from(cause);
  const flags = FLAGS_THAT_HELP.get(type);
  throw flags ? new Error(`${message} (${flags})`, { cause }) : cause;
}
