import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ConnectionSettings, ConnectionSummary } from '../../protocol/clusters.ts';
import { badRequest, EngineError } from '../../protocol/errors.ts';
import { didYouMean } from '../../protocol/suggestions.ts';
import { Connection } from './connection.ts';
import type { Keychain } from './keychain.ts';

/** The address is sealed with the secrets, so that editing the file cannot send them elsewhere. */
type Stored = Omit<ConnectionSummary, 'secrets'> & ({ sealed: string } | { settings: ConnectionSettings });

const FORMAT = 1;
const NAME = /^[a-z\d][a-z\d_-]{0,39}$/;

export function checkConnectionName(name: string): void {
  if (!NAME.test(name)) throw badRequest('a name is up to 40 lower-case letters, digits, - and _', ['name']);
}

function signInOf({ apiKey, username, certificate }: ConnectionSettings): ConnectionSummary['signIn'] {
  if (apiKey) return 'api-key';
  if (username) return 'password';
  return certificate ? 'certificate' : 'none';
}

/** The saved connections, in a file that only the user can read. */
export class Connections {
  readonly #file: string;
  readonly #keychain?: Keychain;
  /** By the stored form, so that one changed by another process is opened anew. */
  readonly #open = new Map<string, Connection>();
  #writing: Promise<unknown> = Promise.resolve();

  constructor(dataDir: string, keychain?: Keychain) {
    this.#file = join(dataDir, 'connections.json');
    this.#keychain = keychain;
  }

  async list(): Promise<ConnectionSummary[]> {
    return (await this.#read()).map((stored) => {
      const { name, url, username, signIn } = stored;
      return { name, url, username, signIn, secrets: 'sealed' in stored ? 'encrypted' : 'private-file' };
    });
  }

  async get(name: string): Promise<Connection> {
    const all = await this.#read();
    const stored = all.find((one) => one.name === name);
    if (!stored) {
      const names = all.map((one) => one.name);
      const reason = `no cluster is connected as [${name}]${didYouMean(name, names)}`;
      throw new EngineError(404, 'no_such_remote_cluster_exception', reason);
    }
    const key = JSON.stringify(stored);
    if (!this.#open.has(key)) {
      const settings = 'sealed' in stored ? await this.#unseal(name, stored.sealed) : stored.settings;
      this.#open.set(key, this.#open.get(key) ?? new Connection(settings, name));
    }
    return this.#open.get(key) as Connection;
  }

  /** Replaces the connection whole: no secret carries over to a new address. */
  async save(name: string, settings: ConnectionSettings): Promise<void> {
    checkConnectionName(name);
    const summary = { name, url: settings.url, username: settings.username, signIn: signInOf(settings) };
    const keychain =
      summary.signIn !== 'none' && (await this.#keychain?.available()) ? this.#keychain : undefined;
    const sealed = (await keychain?.encrypt(JSON.stringify(settings)))?.toString('base64');
    const stored = sealed ? { ...summary, sealed } : { ...summary, settings };
    await this.#update((all) => [...all.filter((one) => one.name !== name), stored]);
  }

  async remove(name: string): Promise<void> {
    await this.#update((all) => all.filter((one) => one.name !== name));
  }

  close(): void {
    for (const connection of this.#open.values()) connection.close();
    this.#open.clear();
  }

  async #unseal(name: string, sealed: string): Promise<ConnectionSettings> {
    const text = await this.#keychain?.decrypt(Buffer.from(sealed, 'base64')).catch(() => undefined);
    if (text) return JSON.parse(text) as ConnectionSettings;
    const reason = this.#keychain
      ? `the system's keychain did not unlock [${name}]; connect it again`
      : `the secrets of [${name}] are in the desktop app's keychain; use it there, or give the cluster's address`;
    throw new EngineError(403, 'security_exception', reason);
  }

  async #read(): Promise<Stored[]> {
    try {
      const file = JSON.parse(await readFile(this.#file, 'utf8')) as {
        format: number;
        connections: Stored[];
      };
      if (file.format === FORMAT) return file.connections;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    }
    // The parser's own message is left out, because it quotes the file.
    const reason = `cannot read the connections in [${this.#file}]: it is damaged, or from a later Aggscope`;
    throw new EngineError(500, 'io_exception', reason);
  }

  #update(change: (all: Stored[]) => Stored[]): Promise<void> {
    const written = this.#writing.then(async () => {
      const connections = change(await this.#read());
      const draft = `${this.#file}.${process.pid}`;
      await mkdir(dirname(draft), { recursive: true, mode: 0o700 });
      await writeFile(draft, JSON.stringify({ format: FORMAT, connections }), { mode: 0o600, flush: true });
      await rename(draft, this.#file);
    });
    this.#writing = written.catch(() => {});
    return written;
  }
}
