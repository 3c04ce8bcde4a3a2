import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Seen {
  method: string;
  path: string;
  headers: http.IncomingHttpHeaders;
  body: Buffer<ArrayBuffer>;
}

/**
 * `drop` closes the connection before the request is passed on. `lose` and `stall` pass it on, so that it takes
 * effect, and then close the connection or keep silent. A response is sent in the server's place.
 */
export type Fault = 'drop' | 'lose' | 'stall' | Response | undefined;

interface Options {
  upstream: (request: Request) => Promise<Response> | Response;
  fault?: (seen: Seen) => Fault | Promise<Fault>;
  tls?: https.ServerOptions;
}

/** Passes requests to the server at `url`. */
export const passTo = (url: string) => async (request: Request) => {
  const { pathname, search } = new URL(request.url);
  const { method, headers } = request;
  return fetch(url + pathname + search, { method, headers, body: request.body && (await request.bytes()) });
};

/** A loopback server in front of `upstream` that adds TLS and faults, and records what it is sent. */
export async function startProxy({ upstream, fault, tls }: Options) {
  const seen: Seen[] = [];
  async function handle(incoming: http.IncomingMessage, outgoing: http.ServerResponse) {
    const { method = 'GET', url: path = '/', headers } = incoming;
    const body = Buffer.from(await buffer(incoming));
    seen.push({ method, path, headers, body });
    const chosen = await fault?.({ method, path, headers, body });
    if (chosen === 'drop') return void outgoing.destroy();
    const init = body.length > 0 && { body, headers: { 'content-type': headers['content-type'] ?? '' } };
    const response =
      chosen instanceof Response
        ? chosen
        : await upstream(new Request(`http://localhost${path}`, { method, ...init }));
    const content = await response.bytes();
    if (chosen === 'lose') return void outgoing.destroy();
    if (chosen === 'stall') return;
    const location = response.headers.get('location');
    outgoing
      .writeHead(response.status, { 'content-type': 'application/json', ...(location && { location }) })
      .end(content);
  }
  const server = tls ? https.createServer(tls) : http.createServer();
  server.on(
    'request',
    (incoming, outgoing) => void handle(incoming, outgoing).catch(() => outgoing.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
