import type { Command } from 'commander';
import type { Connection } from '../cluster/connection/connection.ts';
import { readText } from './input.ts';
import type { SessionOptions } from './session.ts';

export interface ClusterFlags extends SessionOptions {
  readonly user?: string;
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly timeout?: string;
  readonly allowHttp?: boolean;
}

/** Secrets come from the environment, because other users of a machine can read a command's arguments. */
export function withClusterFlags(command: Command): Command {
  return command
    .optionsGroup('Reaching a cluster by its address:')
    .option('--user <name>', 'signs in with AGGSCOPE_CLUSTER_PASSWORD; or set AGGSCOPE_CLUSTER_API_KEY')
    .option('--ca <file>', "the PEM certificate of the authority that signed the cluster's")
    .option('--cert <file>', 'a PEM client certificate')
    .option('--key <file>', "that certificate's key")
    .option('--timeout <seconds>', 'how long the cluster may stay silent (default: 60)')
    .option('--allow-http', 'send the password or API key to another machine without TLS')
    .optionsGroup('Options:');
}

async function connect(target: string, flags: ClusterFlags): Promise<Connection> {
  if (!/[:/.]/.test(target)) {
    const { Connections } = await import('../cluster/connection/store.ts');
    return new Connections(flags.dataDir).get(target);
  }
  const { Connection } = await import('../cluster/connection/connection.ts');
  const { parseSettings } = await import('../cluster/connection/settings.ts');
  const [ca, certificate, key] = await Promise.all(
    [flags.ca, flags.cert, flags.key].map(async (path) => path && readText(path)),
  );
  const { AGGSCOPE_CLUSTER_PASSWORD: password, AGGSCOPE_CLUSTER_API_KEY: apiKey } = process.env;
  const { user: username, timeout: timeoutSeconds, allowHttp } = flags;
  const secrets = { password, apiKey, ca, certificate, key };
  return new Connection(parseSettings({ url: target, username, timeoutSeconds, allowHttp, ...secrets }));
}

/** Opens `target`, an address or the name of a saved connection, for the length of `work`. */
export async function withCluster(
  target: string,
  flags: ClusterFlags,
  work: (connection: Connection) => Promise<void>,
): Promise<void> {
  const connection = await connect(target, flags);
  try {
    await connection.identify();
    await work(connection);
  } finally {
    connection.close();
  }
}
