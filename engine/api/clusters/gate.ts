import type { Keychain } from '../../cluster/connection/keychain.ts';
import type { Canceller } from '../responses.ts';

export type Handler = (request: Request) => Promise<Response>;

/** What the cluster routes need of the thread that hosts them. */
export interface ClusterHost extends Canceller {
  readonly dataDir: string;
}

const CLUSTER_PATH =
  /^\/(?:_app\/(?:connections|push|pull|compare|datasets$)|(?:_app\/datasets\/)?[^/_][^/]*?(?::|%3A))/i;

/**
 * Puts the cluster routes in front of the local ones. They load on first use, so a command that stays on this
 * computer does not pay for them.
 */
export function withClusters(local: Handler, host: ClusterHost, keychain?: Keychain) {
  let clusters: Promise<{ fetch: Handler; close(): void }> | undefined;
  return {
    fetch: async (request: Request): Promise<Response> => {
      const { pathname } = new URL(request.url);
      // A scroll on a cluster is known by its id alone, and can have been opened only once they had loaded.
      if (!CLUSTER_PATH.test(pathname) && !(clusters && pathname === '/_search/scroll'))
        return local(request);
      clusters ??= import('./routes.ts').then(({ openClusters }) => openClusters(local, host, keychain));
      return (await clusters).fetch(request);
    },
    close: async () => (await clusters)?.close(),
  };
}
