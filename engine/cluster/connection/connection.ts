import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { getCACertificates } from 'node:tls';
import type { ConnectionSettings, Server } from '../../protocol/clusters.ts';
import { EngineError } from '../../protocol/errors.ts';
import { ask, encodeBody, notACluster, type Call, type Endpoint, type Reply } from '../endpoint.ts';
import { networkFailure, silence } from './failures.ts';

const DEFAULT_TIMEOUT_SECONDS = 60;

function authorization({ username, password = '', apiKey }: ConnectionSettings): string | undefined {
  // A cluster shows a key both encoded and as `id:key`.
  if (apiKey) return `ApiKey ${apiKey.includes(':') ? btoa(apiKey) : apiKey}`;
  return username && `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

function agentFor({ url, ca, certificate, key }: ConnectionSettings): http.Agent {
  if (url.startsWith('http:')) return new http.Agent({ keepAlive: true });
  return new https.Agent({
    keepAlive: true,
    // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
    rejectUnauthorized: true,
    ca: ca || [...getCACertificates('default'), ...getCACertificates('system')],
    cert: certificate,
    key,
  });
}

/** One cluster, over HTTP. Redirects are never followed, so secrets go to its address alone. */
export class Connection implements Endpoint {
  readonly name: string;
  readonly #settings: ConnectionSettings;
  readonly #agent: http.Agent;
  #server?: Server;

  /** `settings` come from `parseSettings`. */
  constructor(settings: ConnectionSettings, name = settings.url) {
    this.name = name;
    this.#settings = settings;
    this.#agent = agentFor(settings);
  }

  async send(call: Call): Promise<Reply> {
    try {
      return await this.#exchange(call);
    } catch (error) {
      call.signal?.throwIfAborted();
      throw error instanceof EngineError ? error : networkFailure(this.name, this.#settings.url, error);
    }
  }

  /** Asks the cluster what it is. */
  async identify(signal?: AbortSignal): Promise<Server> {
    type Greeting = { version?: { number?: string; distribution?: string } } | null;
    const greeting = await ask<Greeting>(this, { method: 'GET', path: '/', signal }).catch(
      (error: unknown) => {
        const { status } = EngineError.from(error);
        // A user who may only read indices is refused the greeting, and is signed in all the same.
        if (status === 403) return { version: { number: '', distribution: undefined } };
        throw status === 404 ? notACluster(this, error) : error;
      },
    );
    if (typeof greeting?.version?.number !== 'string') throw notACluster(this);
    const product = greeting.version.distribution === 'opensearch' ? 'OpenSearch' : 'Elasticsearch';
    return (this.#server = { product, version: greeting.version.number });
  }

  async server(signal?: AbortSignal): Promise<Server> {
    return this.#server ?? this.identify(signal);
  }

  close(): void {
    this.#agent.destroy();
  }

  #exchange({ method, path, body, signal }: Call): Promise<Reply> {
    const { url, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = this.#settings;
    const encoded = encodeBody(body);
    const signIn = authorization(this.#settings);
    const headers = {
      accept: 'application/json',
      ...(signIn && { authorization: signIn }),
      ...(encoded && { 'content-type': encoded.type, 'content-length': encoded.bytes.length }),
    };
    const options = { method, headers, signal, agent: this.#agent, timeout: timeoutSeconds * 1000 };
    return new Promise((resolve, reject) => {
      const request = (url.startsWith('http:') ? http : https).request(url + path, options);
      request.on('response', (response) => void this.#read(response).then(resolve, reject));
      request.on('error', reject);
      request.on('timeout', () => {
        reject(silence(this.name, timeoutSeconds, request.socket?.connecting ?? true));
        request.destroy();
      });
      request.end(encoded?.bytes);
    });
  }

  async #read(response: IncomingMessage): Promise<Reply> {
    const { statusCode: status = 502, headers } = response;
    const body = await buffer(response);
    if (status < 300 || status >= 400) return { status, body };
    const elsewhere = URL.parse(headers.location ?? '', this.#settings.url);
    const target = elsewhere ? elsewhere.origin + elsewhere.pathname : 'another address';
    const reason = `${this.name} redirects to ${target}, and redirects are not followed; give the cluster's own address`;
    throw new EngineError(502, 'redirect_exception', reason);
  }
}
